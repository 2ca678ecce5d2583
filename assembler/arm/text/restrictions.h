// Rules between the operands of one instruction, which no operand's kind can state alone.
#pragma once

#include <string_view>

#include "assembler/arm/machine.h"

namespace prism::arm {

/// What is wrong with operands that fit their row one by one, or nothing.
std::string_view broken_restriction(const Machine& machine, assembler::RowId row, assembler::Operands operands);

/// Whether the instruction may go elsewhere than to the next one, which only the last of an `it` block may do.
bool changes_flow(assembler::RowId row, assembler::Operands operands);

}  // namespace prism::arm
