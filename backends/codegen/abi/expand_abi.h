// Applies a calling convention to a function: its own parameters and result, its calls, `va_start` and `va_arg`.
//
// Afterwards every signature is a lowered one (see middle/ir/signature.h):
//  - What travels in registers is an operand of a Call or a Return, a parameter of the entry block, or a Result. A
//    call's `result_registers` lists all that the callee sets, whether or not a Result still reads them.
//  - What travels on the stack is loaded from an Incoming slot or stored to an Outgoing one. No call stands between
//    such a store and the call that it is for.
//  - A call that keeps flag::Tail is followed only by its Results and a Return of them.
//  - Where arguments need more alignment than the stack has, a StackAllocate moves the stack pointer down to such an
//    address. This relies on StackSave giving the stack pointer itself.
#pragma once

#include "backends/codegen/abi/calling_convention.h"
#include "middle/ir/function.h"

namespace prism::codegen {

/// Returns whether it took aggregates apart or put them together in memory, so that scalar replacement has new work.
/// Unless `is_optimizing`, every aggregate parameter gets a place in the frame, where a debugger always finds it.
bool expand_abi(ir::Function& function, const CallingConvention& convention, bool is_optimizing);

}  // namespace prism::codegen
