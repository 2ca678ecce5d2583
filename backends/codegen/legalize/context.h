// What the parts of the legalizer share: a builder that folds the obvious, and the way in which they see a value that
// no register can hold.
//
// Once legalized, such a value is a constant or an instruction outside any block that only names its parts: a
// JoinHalves for a wide integer or a double-double, a Bitcast of an integer for a soft float. Users take the parts.
#pragma once

#include <initializer_list>

#include "backends/codegen/abi/call_expander.h"
#include "backends/codegen/legalize/helpers.h"
#include "middle/ir/rewriter.h"

namespace prism::codegen::legalizer {

using ir::Instruction;
using ir::Opcode;
using ir::Predicate;
using ir::Type;
using ir::ValueId;

struct Halves {
  ValueId low, high;
};

class Context : public ir::Rewriter {
 public:
  Context(ir::Function& function, const Legality& legality, const CallingConvention& convention, const Helpers& helpers)
      : Rewriter(function),
        legality(legality),
        word_type(function.word_type()),
        convention_(convention),
        helpers_(helpers),
        calls_(*this, convention) {}

  const Legality& legality;
  const Type word_type;
  bool optimizes_size = false;

  Type type_of(ValueId value) const { return function_.type_of(value); }
  unsigned size_of(Type type) const { return function_.size_of(type); }
  unsigned bits_of(Type type) const { return function_.bits_of(type); }
  bool is_big_endian() const { return function_.target().is_big_endian(); }
  bool is_constant(ValueId value, int64_t number) const { return function_.as_constant(value) == number; }

  bool is_split(Type type) const {
    return !legality.has_registers(type) && (is_integer(type) || type == Type::DoubleDouble);
  }
  bool is_soft(Type type) const { return !legality.has_registers(type) && !is_split(type); }
  Type half_type(Type type) const {
    return type == Type::DoubleDouble ? Type::F64 : ir::integer_type(size_of(type) / 2);
  }
  Type bits_type(Type type) const { return ir::integer_type(size_of(type)); }

  // These fold constants and identities, so that no code is spent on the half of an extended value that is zero.

  ValueId apply(Opcode opcode, ValueId left, ValueId right);
  ValueId apply(Opcode opcode, ValueId left, int64_t right);
  ValueId test(Predicate predicate, ValueId left, int64_t right) {
    return compare(predicate, left, constant(type_of(left), right));
  }
  ValueId extend_or_truncate(ValueId value, Type type, bool is_signed = false);
  ValueId half(Opcode which, ValueId value);
  Halves halves(ValueId value) { return {half(Opcode::LowHalf, value), half(Opcode::HighHalf, value)}; }
  ValueId join_halves(Type type, ValueId low, ValueId high) {
    return add({Opcode::JoinHalves, type, 0, 0, {low, high}});
  }
  /// A float as an integer.
  ValueId bits(ValueId value);
  ValueId from_bits(Type type, ValueId bits) { return convert(Opcode::Bitcast, type, bits); }

  /// The address of a function's one slot for values that pass through memory. It is aligned as the stack is.
  ValueId scratch();
  /// An address of the word type, `bytes` further on.
  ValueId displace(ValueId address, int64_t bytes) { return apply(Opcode::Add, address, bytes); }

  /// Builds a lowered call. Gives none if `result` is `void`.
  ValueId call_helper(HelperKey key, Type result, std::initializer_list<ValueId> arguments);

 private:
  const CallingConvention& convention_;
  const Helpers& helpers_;
  CallExpander calls_;
  ValueId scratch_;
};

// Each of these builds, at the insertion point, what is to replace an instruction, and returns it. What it builds need
// not be legal, only simpler. They take a copy of the instruction, since building moves the function's own.

/// An operation that takes or gives an integer wider than a word.
ValueId split_integer_operation(Context& context, Instruction instruction);
ValueId expand_integer_operation(Context& context, Instruction instruction);
ValueId widen_integer_operation(Context& context, Instruction instruction);
ValueId call_integer_helper(Context& context, Instruction instruction);

/// Arithmetic or a comparison on floats that the hardware does not compute with.
ValueId expand_float_operation(Context& context, Instruction instruction);
ValueId expand_float_predicate(Context& context, Instruction instruction);
ValueId expand_conversion(Context& context, Instruction instruction, Action action);
/// Bitcast, LowHalf, HighHalf and JoinHalves.
ValueId expand_reinterpretation(Context& context, Instruction instruction);

/// An operation on vectors, lane by lane or on wider lanes.
ValueId expand_vector_operation(Context& context, Instruction instruction);

/// A load or a store that is too wide or not aligned enough.
ValueId split_access(Context& context, Instruction instruction);
void expand_bulk_operation(Context& context, Instruction instruction);
/// If an operand of the `asm` statement fits no register, builds another statement that takes over its Results.
bool simplify_assembly_operand(Context& context, ValueId statement);

// These may add blocks, and replace the instruction themselves. What they build is legalized afterwards.

void expand_switch(Context& context, ValueId value);
void expand_atomic(Context& context, ValueId value);
/// A long copy to the argument area cannot be a call, so it becomes a loop.
void expand_argument_copy(Context& context, ValueId value);
void align_stack_allocation(Context& context, ValueId value);
/// These come first, while addresses are still pointers.
void allocate_huge_slots(Context& context);
void align_slots(Context& context);

// These come last, and build only what is legal.

/// `selects` are in the order of their blocks' instructions.
void turn_selects_into_branches(Context& context, std::span<const ValueId> selects);
void split_debug_records(Context& context);

}  // namespace prism::codegen::legalizer
