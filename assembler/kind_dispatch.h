// What the generated data of a family needs in order to call its operand kinds.
#pragma once

#include <optional>
#include <span>

#include "assembler/instruction_set.h"
#include "assembler/printer.h"
#include "assembler/text/parser.h"

namespace prism::assembler {

/// A group has no bits of its own; it may only refuse a combination of its members.
template <class Group>
std::optional<Encoded> encode_group(const Group& group, Operands members) {
  if constexpr (requires { group.fits(members); }) {
    if (!group.fits(members)) return std::nullopt;
  }
  return Encoded{};
}

template <class Kind>
void print_operand(const Kind& kind, const Operand& operand, Printer& printer) {
  if constexpr (requires { kind.print(printer, operand); }) {
    kind.print(printer, operand);
  } else {
    printer.operand(operand);
  }
}

template <class Kind>
bool parse_operand(const Kind& kind, KindId id, Operand& operand, Parser& parser) {
  if constexpr (requires { kind.parse(parser, operand); }) {
    return kind.parse(parser, operand);
  } else {
    return parser.plain_operand(id, operand);
  }
}

/// A group that cannot parse itself is not for assembly text.
template <class Group>
bool parse_group(const Group& group, [[maybe_unused]] std::span<Operand> members, [[maybe_unused]] Parser& parser) {
  if constexpr (requires { group.parse(parser, members); }) {
    return group.parse(parser, members);
  } else {
    return false;
  }
}

}  // namespace prism::assembler
