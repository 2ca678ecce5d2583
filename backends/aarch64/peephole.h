// Makes one instruction of two that are near each other, once registers and offsets are known.
//
//   ldr x0, [x2, #8];  ldr x1, [x2, #16]       ldp x0, x1, [x2, #8]
//   ldr w0, [x2];  add x2, x2, #4              ldr w0, [x2], #4
#pragma once

#include "backends/aarch64/target.h"

namespace prism::aarch64 {

/// Improves the code of one block in place.
void apply_peepholes(MachineFunction& function, std::span<Instruction> code);

}  // namespace prism::aarch64
