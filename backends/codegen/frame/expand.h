#pragma once

#include "backends/codegen/machine/function.h"

namespace prism::codegen {

/// Once the frame is laid out: adds the prologue and the epilogues, and has the target turn copies, slots and
/// pseudo-instructions into real instructions. What copies and definitions meant is kept in notes.
void expand(MachineFunction& function);

}  // namespace prism::codegen
