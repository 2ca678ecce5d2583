// What the frame of an interrupt handler has beyond that of any function.
//
// An interrupt handler saves every register that it or its callees may write. Where an ordinary function has its return
// address, it has what the processor pushed, perhaps with an error code below. On i686 that may lie at any address, so
// the handler first builds such a place on an aligned stack:
//
//             | eflags, cs, eip    | <- the handler's first argument
//             | (error code)       |
//             | %eax               | <- old %esp
//      CFA -> +--------------------+
//             | a copy of eip      |
//             | old %esp           |
#pragma once

#include "backends/x86/target.h"

namespace prism::x86 {

bool has_error_code(const MachineFunction& function);
RegisterSet saved_by_handler(const Target& target, const MachineFunction& function);

/// Comes first in the prologue on i686. Leaves the old stack pointer in %eax.
void align_handler_stack(const Target& target, MachineBuilder& out);
/// These end the prologue and the epilogue.
void receive_handler_arguments(const Target& target, MachineBuilder& out);
void leave_handler(const Target& target, MachineBuilder& out);

}  // namespace prism::x86
