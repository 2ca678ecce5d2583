// The condition that stands for a predicate on ARM and on AArch64, whose comparisons set the flags alike.
#pragma once

#include <array>

#include "assembler/arm_common.h"
#include "middle/ir/opcode.h"

namespace prism::arm_common {

/// After a comparison with a NaN, only the carry and the overflow flags are set. No one condition is "less or greater".
inline Condition condition_for(ir::Predicate predicate) {
  using enum Condition;
  // A predicate and its inverse are neighbours, as are conditions.
  constexpr std::array<Condition, ir::predicate_count / 2> of_pair = {
      Equal, Less, Greater, CarryClear, Higher, Equal, Minus, LowerOrSame, Greater, GreaterEqual, Always, NoOverflow};
  const auto number = static_cast<unsigned>(predicate);
  PRISM_CHECK(of_pair[number / 2] != Always);
  return number % 2 == 0 ? of_pair[number / 2] : inverse(of_pair[number / 2]);
}

}  // namespace prism::arm_common
