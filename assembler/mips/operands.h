// The operand kinds that are particular to MIPS.
#pragma once

#include <optional>

#include "assembler/mips/instructions.h"
#include "assembler/mips/relocations.h"
#include "assembler/operand_kinds.h"

namespace prism::mips {

/// A signed 16-bit offset, or a relocation operator that gives one.
struct LowHalf {
  static std::optional<assembler::Encoded> encode(const assembler::Operand& operand) {
    if (operand.is_immediate()) return assembler::Signed{16}.encode(operand);
    return encode_reference(operand, {{Modifier::lo, Reloc::Low},
                                      {Modifier::got, Reloc::Got},
                                      {Modifier::call16, Reloc::Call},
                                      {Modifier::got_disp, Reloc::GotEntry},
                                      {Modifier::got_page, Reloc::GotPage},
                                      {Modifier::got_ofst, Reloc::GotOffset},
                                      {Modifier::gp_lo, Reloc::ToGpLow},
                                      {Modifier::tlsgd, Reloc::TlsGlobalDynamic},
                                      {Modifier::gottprel, Reloc::TlsGotThreadOffset},
                                      {Modifier::tprel_lo, Reloc::TlsThreadOffsetLow}});
  }
  static void print(assembler::Printer& printer, const assembler::Operand& operand) { printer.operand(operand); }
};

/// The operand of `lui`.
struct HighHalf {
  static std::optional<assembler::Encoded> encode(const assembler::Operand& operand) {
    if (operand.is_immediate()) return assembler::Unsigned{16}.encode(operand);
    return encode_reference(operand, {{Modifier::hi, Reloc::High},
                                      {Modifier::gp_hi, Reloc::ToGpHigh},
                                      {Modifier::tprel_hi, Reloc::TlsThreadOffsetHigh}});
  }
  static void print(assembler::Printer& printer, const assembler::Operand& operand) { printer.operand(operand); }
};

/// A position and a size that stay within `width` bits.
struct BitField {
  int64_t width;

  bool fits(assembler::Operands members) const { return members[0].value + members[1].value <= width; }
  static void print(assembler::Printer& printer, assembler::Operands members) {
    printer.operand(members[0]);
    printer.text(", ");
    printer.operand(members[1]);
  }
};

/// The first and the last bit of a field.
struct BitRange {
  static bool fits(assembler::Operands members) { return members[0].value <= members[1].value; }
  static void print(assembler::Printer& printer, assembler::Operands members) {
    printer.number(members[0].value);
    printer.text(", ");
    printer.number(members[1].value - members[0].value + 1);
  }
};

}  // namespace prism::mips
