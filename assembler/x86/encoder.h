// Turns a row's Form and its operands into bytes.
#pragma once

#include "assembler/machine.h"

namespace prism::x86 {

/// Appends the instruction. False if the mode cannot express an operand, or no relocation suits a reference.
bool encode_instruction(bool is_64_bit, assembler::RowId row, assembler::Operands operands,
                        assembler::Encoding& encoding);

}  // namespace prism::x86
