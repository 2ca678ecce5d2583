#pragma once

#include <string>

#include "assembler/printer.h"
#include "backends/codegen/assembly/dialect.h"

namespace prism::codegen {

/// The text of a Generic::Assembly, with its operands written in. A label is a block to the namer. `%=` gives `number`.
/// Throws a CodeError.
std::string substitute(const MachineFunction& function, const Instruction& instruction, const Dialect& dialect,
                       const assembler::Printer::Namer& namer, uint64_t number);

}  // namespace prism::codegen
