// The ARM frame, from the top down:
//
//   room for r0 to r3       sub   sp, #16          where they must adjoin the stack arguments
//   integer registers       push  {r4, r5, lr}     with one more if that alone aligns the stack
//   float registers         vpush {d8, d9}
//   locals, arguments       sub   sp, #40
//                           mov   r7, sp           if there is a frame pointer
//
// The frame pointer marks the bottom, since Thumb's negative offsets are short. It is r11 in A32.
#pragma once

#include "backends/arm/family.h"

namespace prism::arm {

/// The parts of a planned frame.
struct FrameParts {
  explicit FrameParts(const codegen::Frame& frame);

  int64_t reserved_size = 0;
  uint16_t integers = 0;  ///< A bit for each of r0 to r15.
  uint16_t doubles = 0;   ///< A bit for each of d0 to d15.
  int64_t locals_size = 0;
};

}  // namespace prism::arm
