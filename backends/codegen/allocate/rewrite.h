#pragma once

#include "backends/codegen/allocate/allocation.h"

namespace prism::codegen {

/// Puts the instructions back in their blocks, with physical registers and with the copies that join the pieces.
void rewrite(Allocation& allocation);

}  // namespace prism::codegen
