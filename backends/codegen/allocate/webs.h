#pragma once

#include "backends/codegen/allocate/allocation.h"
#include "backends/codegen/machine/liveness.h"

namespace prism::codegen {

/// Finds where each register is live, and coalesces the virtual ones. Fills in the webs, their mentions, and what the
/// physical registers and the calls occupy.
void build_webs(Allocation& allocation, const Liveness& liveness);

}  // namespace prism::codegen
