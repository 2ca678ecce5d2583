// What the generated data of a family needs in order to call its operand kinds.
#pragma once

#include <optional>

#include "assembler/instruction_set.h"

namespace prism::assembler {

/// A group has no bits of its own; it may only refuse a combination of its members.
template <class Group>
std::optional<Encoded> encode_group(const Group& group, Operands members) {
  if constexpr (requires { group.fits(members); }) {
    if (!group.fits(members)) return std::nullopt;
  }
  return Encoded{};
}

}  // namespace prism::assembler
