#pragma once

#include "backends/codegen/allocate/register_pool.h"

namespace prism::codegen {

/// Allocates one block at a time, in linear time. A value that leaves its block goes through a slot of its own.
void allocate_locally(MachineFunction& function, RegisterPool& pool);

}  // namespace prism::codegen
