// Questions that the selection rules of several families ask.
#pragma once

#include <bit>

#include "backends/codegen/select/selector.h"

namespace prism::codegen {

constexpr bool is_equality(ir::Predicate predicate) {
  return predicate == ir::Predicate::Equal || predicate == ir::Predicate::NotEqual;
}

constexpr bool is_one_bit(int64_t value, unsigned width = 64) { return std::has_single_bit(zero_extend(value, width)); }
constexpr int lowest_bit(int64_t value) { return std::countr_zero(static_cast<uint64_t>(value)); }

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
