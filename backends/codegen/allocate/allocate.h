// Register allocation: the way in.
#pragma once

#include "backends/codegen/machine/function.h"

namespace prism::codegen {

/// Thrown when one instruction needs more registers at once than there are, which only an `asm` statement can do.
struct OutOfRegisters {
  ValueId statement;
};

/// Replaces each virtual register by a physical one. Spills and reloads are copies to and from new slots, and a copy
/// may be left with the same place on both sides. Under -fverify the result is checked against what was there before.
void allocate_registers(MachineFunction& function);

}  // namespace prism::codegen
