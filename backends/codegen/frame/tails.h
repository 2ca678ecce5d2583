#pragma once

#include "backends/codegen/machine/function.h"

namespace prism::codegen {

/// Lets blocks that end alike share their ending. It runs after allocation, when equal instructions do equal things,
/// and before the frame is built, so that returns come to share one epilogue.
///
///   a:  mov r1, #2; bl f; jump c          a:  mov r1, #2
///   b:  mov r1, #3; bl f; jump c          t:  bl f; jump c
///                                         b:  mov r1, #3; jump t
void merge_tails(MachineFunction& function);

}  // namespace prism::codegen
