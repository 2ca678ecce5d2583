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

[[noreturn]] inline void report_out_of_registers(const MachineFunction& function, const Instruction& instruction) {
  if (instruction.is(Generic::Assembly)) throw OutOfRegisters{instruction.source};
  internal_error(concat("no register is left for ", function.set.row_name(instruction.row)));
}

}  // namespace prism::codegen
