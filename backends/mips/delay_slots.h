#pragma once

#include "backends/mips/liveness.h"

namespace prism::mips {

/// Puts an instruction after each branch, jump and call.
void fill_delay_slots(MachineFunction& function, const Liveness& liveness);

/// Fills the slots that are left with copies from the targets, once it is settled which branches reach them.
void copy_into_delay_slots(MachineFunction& function, const Liveness& liveness);

}  // namespace prism::mips
