// The instructions that allocate, read and write memory. For each, the lexer stands after its name.
#pragma once

#include "frontend/llvm/body.h"

namespace prism::llvm {

/// `alloca`. In a function's first block, one of a constant size is a slot.
Value read_allocation(Body& body, bool is_in_first_block);
Value read_load(Body& body);
void read_store(Body& body);
/// `cmpxchg`
Value read_compare_exchange(Body& body);
/// `atomicrmw`. An update that the IR has no operation for takes a loop, and so ends the block.
Value read_atomic_update(Body& body);
void read_fence(Body& body);

}  // namespace prism::llvm
