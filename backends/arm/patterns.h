// Questions about constants and predicates, which the guards of the selection rules ask.
#pragma once

#include <array>
#include <bit>
#include <optional>

#include "backends/arm/target.h"

namespace prism::arm {

inline bool is_amount(int64_t amount) { return amount >= 1 && amount <= 31; }
inline bool is_equality(ir::Predicate predicate) {
  return predicate == ir::Predicate::Equal || predicate == ir::Predicate::NotEqual;
}

/// For a power of two above 1.
inline std::optional<int64_t> exponent(int64_t value) {
  const auto word = static_cast<uint32_t>(value);
  return word > 1 && std::has_single_bit(word) ? std::optional(std::countr_zero(word)) : std::nullopt;
}

/// For a mask of the lowest bits.
inline std::optional<int64_t> mask_width(int64_t mask) { return exponent(mask + 1); }

/// The field of a mask whose ones stand together.
inline std::optional<Operand> run_of_ones(int64_t mask) {
  const auto word = static_cast<uint32_t>(mask);
  const int lowest = std::countr_zero(word), width = std::popcount(word);
  if (word == 0 || lowest + width + std::countl_zero(word) != 32) return std::nullopt;
  return field_operand(lowest, width);
}

/// After a float comparison, "unordered" sets C and V.
inline Condition condition(ir::Predicate predicate) {
  using enum Condition;
  // A predicate and its inverse are neighbours, as are conditions.
  constexpr std::array<Condition, ir::predicate_count / 2> of_pair = {
      Equal, Less, Greater, CarryClear, Higher, Equal, Minus, LowerOrSame, Greater, GreaterEqual, Always, NoOverflow};
  const auto number = static_cast<unsigned>(predicate);
  PRISM_CHECK(of_pair[number / 2] != Always);
  return number % 2 == 0 ? of_pair[number / 2] : inverse(of_pair[number / 2]);
}

}  // namespace prism::arm
