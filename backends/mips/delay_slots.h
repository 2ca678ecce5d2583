#pragma once

#include "backends/mips/liveness.h"

namespace prism::mips {

/// Puts an instruction after each branch, jump and call.
void fill_delay_slots(MachineFunction& function, const Liveness& liveness);

}  // namespace prism::mips
