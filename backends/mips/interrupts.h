// What the frame of an interrupt handler has beyond that of any function. It behaves as gcc's does.
//
// A handler starts with exceptions disabled, and only k0 and k1 to work with. It saves EPC, Status, hi and lo at the
// top of its frame, and then lets in the interrupts that have a higher priority. It switches the FPU off meanwhile, so
// that code which would spoil a float register traps instead.
#pragma once

#include "backends/mips/target.h"

namespace prism::mips {

/// The bytes at the top of the frame that hold what is no general register.
constexpr unsigned interrupted_state_size = 16;

RegisterSet saved_by_handler(const MachineFunction& function);

/// Comes first in the prologue.
void find_interrupted_stack(MachineBuilder& out);
/// For these two, the stack pointer is `depth` bytes below the top of the frame. The second ends the epilogue.
void save_interrupted_state(MachineBuilder& out, const Target& target, int64_t depth);
void resume_interrupted_code(MachineBuilder& out, int64_t depth);

}  // namespace prism::mips
