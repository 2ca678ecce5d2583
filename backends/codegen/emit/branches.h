#pragma once

#include "backends/codegen/machine/function.h"

namespace prism::codegen {

/// Settles the control flow of expanded code. Branches go past the blocks that allocation left empty, a jump to a short
/// exit or to the dispatch of a computed goto becomes a copy of it, and each block falls through where it can.
/// The jumps that remain are the machine's own.
void settle_branches(MachineFunction& function);

}  // namespace prism::codegen
