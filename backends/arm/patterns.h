// Questions about constants and predicates, which the guards of the selection rules ask.
#pragma once

#include <array>
#include <bit>
#include <optional>

#include "backends/arm/target.h"
#include "backends/codegen/select/arm_conditions.h"
#include "backends/codegen/select/patterns.h"

namespace prism::arm {

using arm_common::condition_for;
using codegen::gap_in_word;
using codegen::inserted_field;
using codegen::is_equality;

inline bool is_amount(int64_t amount) { return amount >= 1 && amount <= 31; }

/// For a power of two above 1.
inline std::optional<int64_t> exponent(int64_t value) {
  const auto word = static_cast<uint32_t>(value);
  return word > 1 && std::has_single_bit(word) ? std::optional(std::countr_zero(word)) : std::nullopt;
}

/// For a mask of the lowest bits.
inline std::optional<int64_t> mask_width(int64_t mask) { return exponent(mask + 1); }

inline Operand field_of(codegen::BitRun run) { return field_operand(run.lowest, run.width); }

}  // namespace prism::arm
