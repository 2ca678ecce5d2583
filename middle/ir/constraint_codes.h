// What both the front end and the back end have to know of the constraints of `asm`.
#pragma once

#include <algorithm>
#include <string_view>

#include "support/target_facts.h"
#include "support/words.h"

namespace prism::ir {

/// As a clobber, this stands for every register that a call keeps.
inline constexpr std::string_view callee_saved_clobber = "callee-saved";

/// The length of the code for memory that the constraint starts with, or 0.
inline size_t memory_code_length(std::string_view constraint, const TargetFacts& target) {
  size_t longest = constraint.find_first_of("moV<>") == 0 ? 1 : 0;
  for (std::string_view code : split(target.memory_constraints, ' ')) {
    if (constraint.starts_with(code)) longest = std::max(longest, code.size());
  }
  return longest;
}

}  // namespace prism::ir
