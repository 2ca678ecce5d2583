// Questions that the selection rules of several families ask.
#pragma once

#include <bit>
#include <optional>

#include "backends/codegen/select/selector.h"

namespace prism::codegen {

constexpr bool is_equality(ir::Predicate predicate) {
  return predicate == ir::Predicate::Equal || predicate == ir::Predicate::NotEqual;
}

constexpr bool is_one_bit(int64_t value, unsigned width = 64) { return std::has_single_bit(zero_extend(value, width)); }
constexpr int lowest_bit(int64_t value) { return std::countr_zero(static_cast<uint64_t>(value)); }

/// How many ones a mask of `width` bits has, if they are its lowest bits; else 0.
constexpr int64_t low_ones(int64_t mask, unsigned width) {
  const uint64_t bits = zero_extend(mask, width);
  return (bits & (bits + 1)) == 0 ? std::countr_one(bits) : 0;
}

/// Bits that stand together.
struct BitRun {
  int lowest, width;

  constexpr int highest() const { return lowest + width - 1; }
};

constexpr std::optional<BitRun> run_of_ones(uint64_t bits) {
  const BitRun run{std::countr_zero(bits), std::popcount(bits)};
  return bits != 0 && bits >> run.lowest == low_mask(run.width) ? std::optional(run) : std::nullopt;
}

/// The zeros of a 32-bit mask.
constexpr std::optional<BitRun> gap_in_word(int64_t mask) { return run_of_ones(zero_extend(~mask, 32)); }

/// The low bits of `value`, moved to `run`.
struct InsertedField {
  ValueId value;
  BitRun run;
};

/// Matches an i32 that just fills the gap in the mask `kept`. It is `y & field`, `(y << lowest) & field`,
/// `(y & ones) << lowest`, or `y << lowest` for the topmost field.
inline std::optional<InsertedField> inserted_field(const ir::Function& function, int64_t kept, ValueId value) {
  const std::optional<BitRun> gap = gap_in_word(kept);
  if (!gap) return std::nullopt;
  const auto peel = [&](ir::Opcode opcode) {
    const ir::Instruction& outer = function[value];
    const std::optional<int64_t> constant = outer.is(opcode) ? function.as_constant(outer.operands[1]) : std::nullopt;
    if (constant) value = outer.operands[0];
    return constant;
  };
  uint64_t filled = peel(ir::Opcode::And).value_or(-1);
  if (gap->lowest != 0) {
    if (peel(ir::Opcode::ShiftLeft) != gap->lowest) return std::nullopt;
    filled &= static_cast<uint64_t>(peel(ir::Opcode::And).value_or(-1)) << gap->lowest;
  }
  return zero_extend(filled, 32) == zero_extend(~kept, 32) ? std::optional(InsertedField{value, *gap}) : std::nullopt;
}

/// The amount of a shift of `width` bits, less a mask that the instruction applies itself.
inline ValueId unmasked_amount(const ir::Function& function, ValueId amount, int64_t width) {
  const ir::Instruction& masking = function[amount];
  if (!masking.is(ir::Opcode::And)) return amount;
  return (~function.as_constant(masking.operands[1]).value_or(0) & (width - 1)) == 0 ? masking.operands[0] : amount;
}

/// Whether the callee may lie beyond the reach of a branch. Its attributes overrule -mlong-calls.
inline bool is_long_call(const SymbolReference& callee, bool has_long_calls) {
  return callee.has(ir::flag::LongCall) || (has_long_calls && !callee.has(ir::flag::ShortCall));
}

}  // namespace prism::codegen
