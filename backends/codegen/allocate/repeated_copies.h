#pragma once

#include "backends/codegen/machine/function.h"

namespace prism::codegen {

/// After the greedy allocator, which looks at one web at a time: disarms each move, load or store of an integer whose
/// destination has the value already, and makes a move of a load whose value is in some register.
///
///     slot = r1;  r1 = slot;  r2 = slot        =>        slot = r1;  r1 = r1;  r2 = r1
void shorten_repeated_copies(MachineFunction& function);

}  // namespace prism::codegen
