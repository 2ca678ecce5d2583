#pragma once

#include "backends/codegen/allocate/register_pool.h"

namespace prism::codegen {

/// Allocates for the speed of the code. Returns false, with nothing changed, if so much is live at once that it would
/// take more than linear time.
bool allocate_greedily(MachineFunction& function, RegisterPool& pool);

}  // namespace prism::codegen
