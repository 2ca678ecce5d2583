// Small questions about machine instructions that the allocators and their checker share.
#pragma once

#include "backends/codegen/machine/function.h"

namespace prism::codegen {

inline constexpr RegisterId no_register = UINT8_MAX;

/// Makes the operand a physical register, and keeps its role.
inline void set_register(Operand& operand, RegisterId reg) {
  operand.kind = OperandKind::Register;
  operand.id = reg;
}

/// Whether it is an `asm` statement that may jump to any successor of its block.
inline bool is_assembly_goto(const MachineFunction& function, const Instruction& instruction) {
  return instruction.is(Generic::Assembly) &&
         !function.source.assemblies[function.source[instruction.source].assembly()].labels.empty();
}

}  // namespace prism::codegen
