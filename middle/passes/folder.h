// Finds the simplest form of pure instructions, for a walk in dominator order.
//
// Each rule looks at one instruction whose operands are already as simple as they get, and answers with the value that
// is to stand for it, or with none. What a rule builds passes through the rules again, and is shared with an equal
// instruction that dominates it. The canonical form has constants on the right and constant offsets outermost.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <optional>

#include "middle/analysis/analyses.h"
#include "middle/analysis/known_bits.h"
#include "middle/analysis/use_counts.h"
#include "middle/ir/module.h"
#include "middle/ir/rewriter.h"
#include "middle/passes/known_conditions.h"

namespace prism::ir {

class Folder {
 public:
  Folder(Function& function, const Dominators& dominators, const Module* module);

  KnownBits bits;
  KnownConditions conditions;

  /// What is built from now on goes before `value`.
  void work_at(ValueId value) { rewriter_.insert_before(value); }
  /// The value that is to stand for the pure instruction or constant call that is being worked at; perhaps itself.
  ValueId simplify(ValueId value);
  void replace(ValueId value, ValueId replacement);
  /// A value that agrees with `value` in the bits of `mask`, without steps that only change the others.
  ValueId strip(ValueId value, uint64_t mask) const;

  ValueId make(Instruction instruction);
  ValueId convert(Opcode opcode, Type type, ValueId operand) { return make({opcode, type, 0, 0, {operand}}); }
  ValueId unary(Opcode opcode, ValueId operand) { return convert(opcode, type_of(operand), operand); }
  ValueId binary(Opcode opcode, ValueId left, ValueId right, uint8_t flags = 0) {
    return make({opcode, type_of(left), flags, 0, {left, right}});
  }
  ValueId binary(Opcode opcode, ValueId left, uint64_t right, uint8_t flags = 0);

 private:
  /// An operation with a constant on its right.
  struct WithConstant {
    ValueId operand;
    uint64_t constant = 0;  ///< Extended by its sign.
    uint8_t flags = 0;
    explicit operator bool() const { return bool(operand); }
  };

  struct Hash {
    size_t operator()(const Instruction& instruction) const {
      const auto [low, high] = std::bit_cast<std::array<uint64_t, 2>>(instruction);
      return low * 0x9e3779b97f4a7c15 + high;
    }
  };

  Instruction at(ValueId value) const { return function_[value]; }
  Type type_of(ValueId value) const { return function_.type_of(value); }
  unsigned size_of(ValueId value) const { return function_.bits_of(type_of(value)); }
  ValueId number(Type type, uint64_t value) { return function_.constant(type, static_cast<int64_t>(value)); }
  std::optional<uint64_t> constant(ValueId value) const { return function_.as_constant(value); }
  bool is_number(ValueId value, int64_t wanted) const { return function_.as_constant(value) == wanted; }
  /// Counts are from the start of the walk, and only guide choices.
  bool has_one_use(ValueId value) const { return !uses_.contains(value) || uses_[value] <= 1; }
  WithConstant match(ValueId value, Opcode opcode) const;
  /// The operand, if `value` is that operation.
  ValueId operand_of(ValueId value, Opcode opcode) const {
    return function_[value].is(opcode) ? function_[value].operands[0] : ValueId();
  }

  // folder.cpp
  void put_constant_right(Instruction& instruction) const;
  ValueId fold(const Instruction& instruction);
  ValueId fold_integer(const Instruction& instruction);
  ValueId& twin_of(Instruction key);
  ValueId share(ValueId twin, const Instruction& instruction);
  ValueId simplify_call(ValueId call);

  // fold_arithmetic.cpp
  ValueId fold_add(const Instruction& add);
  ValueId fold_add_constant(const Instruction& add, uint64_t addend);
  ValueId fold_subtract(const Instruction& subtract);
  ValueId fold_pointer_difference(ValueId left, ValueId right);
  ValueId fold_negate(const Instruction& negate);
  ValueId fold_multiply(const Instruction& multiply);
  ValueId fold_divide(const Instruction& divide);
  ValueId fold_pointer_add(const Instruction& add);
  WithConstant split_offset(ValueId index, unsigned depth);

  // fold_bits.cpp
  ValueId fold_and(const Instruction& conjunction);
  ValueId fold_mask(ValueId value, uint64_t mask);
  ValueId fold_or(const Instruction& disjunction);
  ValueId fold_xor(const Instruction& difference);
  ValueId fold_rotation(const Instruction& combination);
  ValueId fold_shift(const Instruction& shift);
  ValueId fold_constant_shift(const Instruction& shift, unsigned amount);
  ValueId fold_narrow_extension(const Instruction& extension);
  ValueId fold_extension(const Instruction& extension);
  ValueId fold_truncate(const Instruction& truncate);
  ValueId reload(ValueId load, Opcode opcode);

  // fold_comparisons.cpp
  ValueId compare(Predicate predicate, ValueId left, ValueId right);
  ValueId truth_of(ValueId condition, bool wanted);
  ValueId fold_compare(const Instruction& comparison);
  ValueId fold_compare_with_constant(Predicate predicate, ValueId left, int64_t right);
  ValueId fold_equality_with_constant(Predicate predicate, ValueId left, int64_t right);
  ValueId fold_compare_of_extensions(Predicate predicate, ValueId left, ValueId right);
  ValueId fold_compare_of_pointers(Predicate predicate, ValueId left, ValueId right);
  ValueId fold_select(const Instruction& select);

  // fold_floats.cpp
  ValueId fold_float(const Instruction& instruction);
  ValueId fold_float_by_constant(const Instruction& instruction);
  ValueId fold_float_convert(const Instruction& conversion);
  ValueId narrowed(ValueId value, Type type);

  // fold_vectors.cpp
  ValueId fold_vector(const Instruction& instruction);
  ValueId fold_extract(const Instruction& extract);
  ValueId fold_insert(const Instruction& insert);
  ValueId fold_shuffle(const Instruction& shuffle);
  ValueId shuffle(ValueId left, ValueId right, Uint128 mask);

  Function& function_;
  const Dominators& dominators_;
  const Module* module_;
  Rewriter rewriter_;
  UseCounts uses_;
  boost::unordered_flat_map<Instruction, ValueId, Hash> twins_;
  unsigned depth_ = 0;  ///< Of rules within rules.
};

}  // namespace prism::ir
