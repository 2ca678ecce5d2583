// Shrink-wrapping: a path from the entry to a return on which nothing needs the stack frame does not build one.
//
//     entry:  if (cached) goto done              Outside
//     miss:   PROLOGUE; fill(); EPILOGUE         Opens
//     done:   return value                       Outside
//
// What needs the frame is known only after allocation, but the allocator would put a parameter that outlives `fill()`
// into a callee-saved register at the entry. So the blocks are marked twice: as a forecast, by which the allocator
// gives such a value another register outside, and then for good.
#pragma once

#include "backends/codegen/machine/function.h"

namespace prism::codegen {

/// Before allocation: sets `MachineBlock::framing` by the calls and the slots. Nothing's correctness rests on it.
void forecast_framing(MachineFunction& function);

/// Once the frame is planned: sets it anew, by the saved registers too.
void shrink_wrap(MachineFunction& function);

/// The share of the function's runs that build the frame.
float framed_share(const MachineFunction& function);

}  // namespace prism::codegen
