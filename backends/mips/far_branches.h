// Branches that cannot reach their targets, 128 KiB away or more.
#pragma once

#include "backends/mips/target.h"

namespace prism::mips {

/// Before the frame is made: whether the function may grow that large. Position-independent code then saves `ra`.
bool may_need_far_branches(const MachineFunction& function);

/// After the delay slots are filled: replaces each such branch by a jump, which the opposite branch skips.
void lengthen_far_branches(MachineFunction& function, const Target& target);

}  // namespace prism::mips
