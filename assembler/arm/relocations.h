// The relocations of "ELF for the Arm Architecture" that prismcc uses, and the fields that need none in the file.
#pragma once

#include <cstdint>

#include "assembler/instruction_set.h"
#include "support/target_facts.h"

namespace prism::arm {

// NOLINTBEGIN(readability-identifier-naming): these are the names of the specification.
enum : assembler::RelocationType {
  R_ARM_NONE = 0,
  R_ARM_ABS32 = 2,
  R_ARM_REL32 = 3,
  R_ARM_ABS16 = 5,
  R_ARM_ABS8 = 8,
  R_ARM_SBREL32 = 9,
  R_ARM_THM_CALL = 10,
  R_ARM_GOTOFF32 = 24,
  R_ARM_BASE_PREL = 25,
  R_ARM_GOT_BREL = 26,
  R_ARM_CALL = 28,
  R_ARM_JUMP24 = 29,
  R_ARM_THM_JUMP24 = 30,
  R_ARM_TARGET1 = 38,
  R_ARM_TARGET2 = 41,
  R_ARM_PREL31 = 42,
  R_ARM_MOVW_ABS_NC = 43,
  R_ARM_MOVT_ABS = 44,
  R_ARM_MOVW_PREL_NC = 45,
  R_ARM_MOVT_PREL = 46,
  R_ARM_THM_MOVW_ABS_NC = 47,
  R_ARM_THM_MOVT_ABS = 48,
  R_ARM_THM_MOVW_PREL_NC = 49,
  R_ARM_THM_MOVT_PREL = 50,
  R_ARM_THM_JUMP19 = 51,
  R_ARM_THM_ALU_PREL_11_0 = 53,
  R_ARM_GOT_PREL = 96,
  R_ARM_THM_JUMP11 = 102,
  R_ARM_THM_JUMP8 = 103,
  R_ARM_TLS_GD32 = 104,
  R_ARM_TLS_LDM32 = 105,
  R_ARM_TLS_LDO32 = 106,
  R_ARM_TLS_IE32 = 107,
  R_ARM_TLS_LE32 = 108,

  literal12 = assembler::first_private_relocation,
  literal8,
  float_literal,
  address,
  long_address,  ///< In two instructions.
  exchange,      ///< Of `blx`, which has the relocation of `bl` in the file.
  thumb_jump6,
  thumb_jump8,
  thumb_jump11,
  // The rest count from the program counter rounded down to a multiple of four.
  thumb_literal8,
  thumb_literal12,
  thumb_float_literal,
  thumb_address8,
  thumb_address,
  thumb_exchange,
};
// NOLINTEND(readability-identifier-naming)

/// Puts `value` in the field of the instruction at `bytes`, whose address is `place`. False if it does not fit.
bool patch_field(assembler::RelocationType type, uint8_t* bytes, int64_t value, uint64_t place, ByteOrder order);

}  // namespace prism::arm
