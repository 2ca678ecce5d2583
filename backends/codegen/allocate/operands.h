// Small questions about machine instructions that the allocators and their checker share.
#pragma once

#include "backends/codegen/allocate/allocate.h"
#include "backends/codegen/machine/function.h"
#include "support/text.h"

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

inline bool may_leave_block(const MachineFunction& function, const Instruction& instruction) {
  return function.has(instruction, Property::Branch) || is_assembly_goto(function, instruction);
}

[[noreturn]] inline void report_out_of_registers(const MachineFunction& function, const Instruction& instruction) {
  if (instruction.is(Generic::Assembly)) throw OutOfRegisters{instruction.source};
  internal_error(concat("no register is left for ", function.set.row_name(instruction.row)));
}

}  // namespace prism::codegen
