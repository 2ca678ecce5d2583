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

  uint8_t prefix = 0;     ///< The lock prefix, or one that is part of the opcode.
  uint8_t size = 32;      ///< Of the operation, in bits: 16 takes a prefix, and 64 takes REX.W.
  uint16_t opcode = 0;    ///< One byte, or two with the first one high.
  uint8_t plus = absent;  ///< The register or condition that is added to the opcode.
  uint8_t digit = 0;      ///< What ModRM's reg field holds if no operand does.
  uint8_t reg = absent;
  uint8_t rm = absent;    ///< A register or an address. Without it there is no ModRM.
  uint8_t immediate = 0;  ///< The bytes that the last operand takes: a constant, or the distance to a label.

  /// Rows that do the same with one register operand read from memory: the one that is their `rm`.
  std::array<assembler::RowId, 2> in_memory{};
};

}  // namespace prism::x86
