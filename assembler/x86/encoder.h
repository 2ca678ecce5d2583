// Turns a row's Form and its operands into bytes.
#pragma once

#include "assembler/x86/machine.h"

namespace prism::x86 {

struct Prefix {
  static constexpr uint8_t es = 0x26, cs = 0x2e, ss = 0x36, ds = 0x3e, fs = 0x64, gs = 0x65;
  static constexpr uint8_t operand_size = 0x66, address_size = 0x67;
  static constexpr uint8_t wait = 0x9b, lock = 0xf0, repeat_while_unequal = 0xf2, repeat = 0xf3, rex = 0x40;
};

/// What assembly text asks for besides the row: a byte of each kind of prefix, or 0.
struct Prefixes {
  uint8_t segment = 0, address_size = 0, operand_size = 0, repeat = 0, lock = 0, rex = 0;
  uint8_t displacement_size = 0;  ///< The least that an address is to have, in bytes.

  bool operator==(const Prefixes&) const = default;
};

/// Appends the instruction. False if the mode cannot express an operand, or no relocation suits a reference.
bool encode_instruction(const Machine& machine, assembler::RowId row, assembler::Operands operands,
                        const Prefixes& prefixes, assembler::Encoding& encoding);

}  // namespace prism::x86
