// The operand kinds that are particular to MIPS.
#pragma once

#include <optional>
#include <span>

#include "assembler/mips/expansions.h"
#include "assembler/mips/instructions.h"
#include "assembler/mips/relocations.h"
#include "assembler/operand_kinds.h"

namespace prism::mips {

/// Reads an expression, unless it starts with a register: `$4` and `($4)` would pass for the name of a symbol.
bool parse_value(assembler::Parser& parser, assembler::Operand& operand);

/// 16 bits: a number, or a relocation operator that gives one.
struct Half {
  bool is_signed;

  std::optional<assembler::Encoded> encode(const assembler::Operand& operand) const;
  static bool parse(assembler::Parser& parser, assembler::Operand& operand) { return parse_value(parser, operand); }
};

/// A symbol, a label or an address, of which a jump holds bits 2 to 27.
struct JumpTarget {
  static std::optional<assembler::Encoded> encode(const assembler::Operand& operand);
  static bool parse(assembler::Parser& parser, assembler::Operand& operand) { return parse_value(parser, operand); }
};

/// An operand of a macro instruction.
struct MacroOperand {
  bool is_constant;

  std::optional<assembler::Encoded> encode(const assembler::Operand& operand) const {
    return is_constant && !operand.is_immediate() ? std::nullopt : std::optional(assembler::Encoded{});
  }
  static bool parse(assembler::Parser& parser, assembler::Operand& operand) { return parse_value(parser, operand); }
};

/// A floating-point number, as its bits.
struct FloatBits : assembler::Anything {
  explicit constexpr FloatBits(FloatFormat chosen) : format(chosen) {}
  bool parse(assembler::Parser& parser, assembler::Operand& operand) const;

  FloatFormat format;
};

/// A position and a size that stay within `width` bits.
struct BitField {
  int64_t width;

  bool fits(assembler::Operands members) const { return members[0].value <= width - members[1].value; }
  static void print(assembler::Printer& printer, assembler::Operands members) {
    printer.operand(members[0]);
    printer.text(", ");
    printer.operand(members[1]);
  }
  static bool parse(assembler::Parser& parser, std::span<assembler::Operand> members);
};

/// The first and the last bit of a field.
struct BitRange {
  static bool fits(assembler::Operands members) { return members[0].value <= members[1].value; }
  static void print(assembler::Printer& printer, assembler::Operands members) {
    printer.number(members[0].value);
    printer.text(", ");
    printer.number(members[1].value - members[0].value + 1);
  }
  static bool parse(assembler::Parser& parser, std::span<assembler::Operand> members);
};

}  // namespace prism::mips
