// How a row of the x86 tables is encoded. An instruction is
//
//   prefixes  REX  opcode  ModRM  SIB  displacement  immediate
//
// and its form says which operands go where. The manual's "REX.W 03 /r" for `add r64, r/m64`, with the operands
// (d, a, m), is `{.size = 64, .opcode = 0x03, .reg = 0, .rm = 2}`.
#pragma once

#include <array>
#include <cstdint>

#include "assembler/instruction_set.h"

namespace prism::x86 {

struct Form {
  static constexpr uint8_t absent = UINT8_MAX;
  static constexpr uint8_t no_vex_operand = absent - 1;

  uint8_t prefix = 0;  ///< The lock prefix, `fwait`, or one that is part of the opcode.
  uint8_t size = 0;    ///< Of the operation in bits, if it has one: 64 takes REX.W, and 16 or 32 may take a prefix.
  uint8_t address_size = 0;  ///< Of the address or the counter that it implies, if that is not the mode's.
  uint32_t opcode = 0;       ///< Up to three bytes, with the first one highest.
  uint8_t plus = absent;     ///< The register or condition that is added to the opcode.
  uint8_t digit = 0;         ///< What ModRM's reg field holds if no operand does.
  uint8_t reg = absent;
  uint8_t rm = absent;          ///< A register or an address. Without it there is no ModRM.
  uint8_t vex = absent;         ///< The register in the VEX prefix, which then stands for `prefix`, REX and escapes.
  uint8_t first_immediate = 0;  ///< The bytes that the last operand but one takes.
  uint8_t immediate = 0;        ///< The bytes that the last operand takes: a constant, or the distance to a label.
  /// A shorter opcode with no ModRM, for where the only register is the accumulator.
  uint8_t on_accumulator = 0;

  /// Rows that do the same with one register operand read from memory: the one that is their `rm`.
  std::array<assembler::RowId, 2> in_memory{};
};

}  // namespace prism::x86
