#pragma once

#include "backends/arm/target.h"

namespace prism::arm {

/// Replaces the constants and slot addresses of a Thumb-1 function with the shortest code that spares the flags where
/// they are live, and gives its branches the rows that reach as far as they may:
///
///   load_constant r0, 1024      movs r0, #1; lsls r0, r0, #10       or, before a `beq`:   ldr r0, =1024
void finish_thumb1(MachineFunction& function);

/// The row for a jump within the function, whose frame is planned.
RowId local_jump_row(const MachineFunction& function);

}  // namespace prism::arm
