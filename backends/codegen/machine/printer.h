// Machine code as text, for -print-after, file tests and the verifier's messages.
#pragma once

#include <string>

#include "backends/codegen/machine/function.h"
#include "middle/ir/module.h"

namespace prism::codegen {

/// Symbols are named if there is a module, which no thread may be changing; otherwise they are numbered.
std::string print(const MachineFunction& function, const ir::Module* module);
std::string print(const MachineFunction& function, const Instruction& instruction, const ir::Module* module = nullptr);

}  // namespace prism::codegen
