#pragma once

#include "backends/arm/target.h"

namespace prism::arm {

/// Turns general rows into Thumb code: gives each instruction its 16-bit form where one fits, and puts an `it` before
/// each run of conditional ones.
///
/// Most 16-bit forms set the flags, so `add r0, r1, #1` becomes `adds` where nothing reads them before they are set
/// again.
void narrow_instructions(MachineFunction& function);

}  // namespace prism::arm
