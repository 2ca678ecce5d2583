#pragma once

#include "backends/arm/target.h"

namespace prism::arm {

/// Joins pairs of instructions that only the choice of registers has brought together:
///
///   sub r0, r0, #1;  cmp r0, #0             subs r0, r0, #1
///   cmp r0, #0;  beq ahead                  cbz r0, ahead
///   ldr r0, [r2];  ldr r1, [r2, #4]         ldrd r0, r1, [r2]
///   ldr r0, [r2];  add r2, r2, #4           ldr r0, [r2], #4
///   add r2, r2, #4;  ldr r0, [r2]           ldr r0, [r2, #4]!
void apply_peepholes(MachineFunction& function);

}  // namespace prism::arm
