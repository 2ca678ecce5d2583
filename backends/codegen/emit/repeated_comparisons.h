#pragma once

#include "backends/codegen/machine/function.h"

namespace prism::codegen {

/// Removes each comparison that finds the flags as the same one left them, in its block or on the only way there.
/// Flags then live across the ends of blocks, which nothing that runs afterwards may overlook.
/// `comparisons` are rows that do nothing but set the flags by their integer registers and constants.
void drop_repeated_comparisons(MachineFunction& function, std::span<const RowId> comparisons);

}  // namespace prism::codegen
