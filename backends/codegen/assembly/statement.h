// An `asm` statement on its way through the back end.
//
//   place_operands    In the IR: chooses one code of each constraint, and converts the values to suit it.
//   (legalize)        Splits an operand that is wider than a register into parts.
//   select_assembly   Makes a Generic::Assembly, which the allocator treats like any other instruction.
//   settle_assembly   Once the frame is known: resolves slots, and completes the ways out of an `asm goto`.
//   substitute        Writes the operands into the text, which InlineAssembler then reads.
//
// The machine instruction has two operands for each of the statement's, and then a block for each label:
//
//     register   the register, nothing
//     constant   nothing, the number or symbol
//     memory     the base register or slot (nothing for a bare symbol), the displacement
//
// The old values of `+` operands and the clobbered registers come last.
#pragma once

#include <string_view>

#include "backends/codegen/code_error.h"
#include "backends/codegen/machine/function.h"

namespace prism::codegen {

inline const ir::InlineAssembly& statement_of(const MachineFunction& function, const Instruction& instruction) {
  return function.source.assemblies[function.source[instruction.source].assembly()];
}

/// Such a statement only tells the compiler something.
inline bool is_blank(std::string_view text) { return text.find_first_not_of(" \t\n\r") == std::string_view::npos; }

inline bool has_text(const MachineFunction& function, const Instruction& instruction) {
  return instruction.is(Generic::Assembly) && !is_blank(statement_of(function, instruction).text);
}

void settle_assembly(MachineFunction& function);

}  // namespace prism::codegen
