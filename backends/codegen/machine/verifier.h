// Checks that machine code is well formed.
#pragma once

#include "backends/codegen/machine/function.h"

namespace prism::codegen {

enum class Stage {
  Selected,   ///< As machine/function.h describes it.
  Allocated,  ///< No virtual register is left, and tied operands are one register.
  Expanded,   ///< Nor is any slot or Copy. Blocks may fall through, and their lists of edges are stale.
};

/// Throws an InternalError that shows the first fault.
void verify(const MachineFunction& function, Stage stage);

}  // namespace prism::codegen
