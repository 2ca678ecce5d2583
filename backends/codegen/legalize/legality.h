// What a target can select, and what is to become of the rest. Each target fills in one Legality:
//
//   Legality legality(facts, {Type::F32, Type::F64});
//   legality.set(Action::Legal, {Opcode::RotateRight, Opcode::CountLeadingZeros}, {Type::I32, Type::I64});
//   legality.set(Action::Expand, {Opcode::RemainderSigned, Opcode::RemainderUnsigned}, {Type::I32, Type::I64});
//   legality.set_conversion(Action::Legal, Opcode::UnsignedToFloat, {Type::I32, Type::I64}, {Type::F32, Type::F64});
//
// The table speaks only of the types that have registers. An integer wider than a word is split into halves, as is a
// double-double; any other float without registers is held in an integer and computed by helpers. For such types
// only Custom can be set, and all else is ignored, so one description serves a family's 32-bit and 64-bit targets.
#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <string_view>
#include <utility>
#include <vector>

#include "middle/ir/builder.h"

namespace prism::codegen {

enum class Action : uint8_t {
  Legal,   ///< The selector has a rule for it.
  Expand,  ///< Becomes simpler operations: a Select becomes a branch, and an atomic operation a compare-exchange loop.
  Widen,   ///< An operation on i32 is done on i64.
  Helper,  ///< Becomes a call to libgcc, libatomic or the C library.
  Custom,  ///< `Legality::custom` decides.
};

/// How atomic operations get their order.
enum class FenceStyle : uint8_t {
  None,  ///< The selector reads each operation's order.
  // With the others it sees only relaxed operations, and Fences around them. They differ for sequential consistency:
  BeforeAccesses,  ///< a full fence precedes each such load and store, as on PowerPC;
  AfterStores,     ///< or it follows each such store, as on ARM and MIPS.
};

class Legality {
 public:
  using Types = std::initializer_list<ir::Type>;

  /// Registers hold integers up to a word, and `float_types`. On these types, all is legal at first but:
  ///  - Expand: high multiplies, RotateRight, counting bits, ByteSwap, UnsignedToFloat and FloatToUnsigned; and, by way
  ///    of memory, LowHalf, HighHalf and JoinHalves, and a Bitcast of f128;
  ///  - Helper: all arithmetic, comparison and conversion of f128 but FloatNegate and FloatAbsolute, which are Expand.
  /// Any other Bitcast may be set to Expand too. SignExtend8 and SignExtend16 expand to shifts, AtomicLoad and
  /// AtomicStore to volatile accesses.
  Legality(const TargetFacts& target, Types float_types);

  /// The type of a comparison or a store is that of its operand; of LowHalf, HighHalf and JoinHalves, the whole one;
  /// of a Bitcast, the float.
  void set(Action action, std::initializer_list<ir::Opcode> opcodes, Types types);
  /// For SignedToFloat, UnsignedToFloat, FloatToSigned, FloatToUnsigned and FloatConvert.
  void set_conversion(Action action, ir::Opcode opcode, Types from, Types to);
  /// The others are made from these by exchanging operands, inverting or combining two. At first all are legal.
  void set_float_predicates(std::initializer_list<ir::Predicate> legal);
  /// Loads and stores of these types with less than this alignment are done in smaller parts.
  void require_alignment(Types types, uint8_t alignment);

  bool has_registers(ir::Type type) const { return register_types_ >> index(type) & 1; }
  Action action(ir::Opcode opcode, ir::Type type) const { return actions_[index(opcode)][index(type)]; }
  bool is_legal(ir::Opcode opcode, ir::Type type) const {
    return has_registers(type) && action(opcode, type) == Action::Legal;
  }
  Action conversion(ir::Opcode opcode, ir::Type from, ir::Type to) const {
    return conversions_[index(opcode) - index(ir::Opcode::SignedToFloat)][index(from)][index(to)];
  }
  bool is_legal(ir::Predicate predicate) const { return predicates_ >> index(predicate) & 1; }
  unsigned required_alignment(ir::Type type) const { return alignments_[index(type)]; }

  /// Builds, at the builder's insertion point, what is to replace `value`, and returns it (for an instruction without
  /// a result, the last one built). What it builds is legalized in turn, and may hold Selects but no new blocks.
  /// Returns `value` itself to keep it as legal, or none to have it expanded.
  ir::ValueId (*custom)(ir::Builder& builder, ir::ValueId value) = nullptr;

  bool halfwords_need_alignment = false;
  uint32_t stack_alignment = 16;  ///< Slots and stack allocations that need more are enlarged, and aligned by masking.

  /// Up to this many loads and stores of a word, or of `copy_type`, stand in for a call of memcpy or memset.
  unsigned inline_copy_limit = 8;
  ir::Type copy_type = ir::Type::Void;  ///< A float wider than a word whose loads and stores keep every bit, if any.

  bool has_jump_tables = true;

  FenceStyle fence_style = FenceStyle::None;
  /// Narrower exchanges and updates become compare-exchange loops on the word that holds them. Operations on two words
  /// become AtomicLoadPair and AtomicCompareExchangePair if the target's `largest_atomic_size` allows, else helpers.
  /// A load or a store of up to a word needs no helper even where that size is smaller.
  unsigned smallest_atomic_update = 1;

  /// Whether libgcc's helpers take and give floats as integers of their size, whatever other functions do.
  bool helpers_pass_floats_as_integers = false;
  /// Whether a remainder's helper gives the quotient first, and the remainder in the result registers after it.
  bool helpers_give_remainders_second = false;
  /// Whether a helper that compares floats gives 1 or 0, where libgcc's gives a number to compare with 0.
  bool helpers_compare_to_booleans = false;
  bool calls_wide_multiply = false;  ///< Whether a helper multiplies integers that are wider than a word.
  bool calls_wide_shifts = false;    ///< Whether one shifts them by a variable amount.
  /// Whether atomic updates of up to a word that the machine lacks go to libgcc's __sync functions, not to libatomic.
  bool has_sync_helpers = false;
  /// libgcc's name, then the target's name for a helper with the same arguments and result.
  std::vector<std::pair<std::string_view, std::string_view>> helper_names;

 private:
  template <class Enumeration>
  static constexpr unsigned index(Enumeration value) {
    return static_cast<unsigned>(value);
  }

  static constexpr unsigned conversion_count = 5;
  using ByType = std::array<Action, ir::type_count>;

  std::array<ByType, ir::opcode_count> actions_{};
  std::array<std::array<ByType, ir::type_count>, conversion_count> conversions_{};
  std::array<uint8_t, ir::type_count> alignments_{};
  uint32_t register_types_ = 0;
  uint32_t predicates_ = UINT32_MAX;
};

}  // namespace prism::codegen
