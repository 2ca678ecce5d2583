#pragma once

#include "backends/powerpc/target.h"

namespace prism::powerpc {

/// Joins pairs of instructions that only the choice of registers has brought together:
///
///   and r3, r3, r4;  cmpdi r3, 0            and. r3, r3, r4
///   addi r4, r4, 8;  ld r3, 0(r4)           ldu r3, 8(r4)
///   ld r3, 8(r4);  addi r4, r4, 8           ldu r3, 8(r4)
void apply_peepholes(MachineFunction& function);

}  // namespace prism::powerpc
