// The ARM frame, from the top down:
//
//   room for r0 to r3       sub   sp, #16          where they must adjoin the stack arguments
//   integer registers       push  {r4, r5, lr}     with one more if that alone aligns the stack
//   r8 to r11 in Thumb-1    mov   r4, r8; push {r4}
//   float status            vmrs  r12, fpscr; push {r12}     in a handler that computes with floats
//   float registers         vpush {d8, d9}
//   locals, arguments       sub   sp, #40
//                           mov   r7, sp           if there is a frame pointer
//
// The frame pointer marks the bottom, since Thumb's negative offsets are short. It is r11 in A32.
//
// A Cortex-M saves the scratch registers itself before it enters a handler, which is therefore a plain function; but
// some of ARMv7-M do not align the stack, so there `interrupt` does. In the other profiles a handler saves whatever it
// may change, and returns with an instruction that restores the status register.
#pragma once

#include "backends/arm/target.h"

namespace prism::arm {

/// A register's bit in a list of integer registers.
constexpr uint16_t list_bit(RegisterId id) { return 1U << id; }

/// The largest frame that Thumb-1 makes by subtracting constants. A larger one needs one of r4 to r7 to be saved.
inline constexpr int64_t largest_stepped_frame = 3 * int64_t{508};

/// The parts of a planned frame.
struct FrameParts {
  explicit FrameParts(const MachineFunction& function);

  bool realigns = false;  ///< The stack is aligned first, and r0 is pushed with the old stack pointer in it.
  int64_t reserved_size = 0;
  uint16_t integers = 0;       ///< A bit for each of r0 to r15.
  uint16_t high_integers = 0;  ///< Those that Thumb-1 cannot push.
  bool saves_float_status = false;
  uint16_t doubles = 0;  ///< A bit for each of d0 to d15.
  int64_t locals_size = 0;
};

/// Whether it is a handler that must save scratch registers and return in the special way.
bool is_classic_handler(const MachineFunction& function);

/// Those of r0 to r3 in which a return or a tail call hands on nothing.
uint16_t free_at(const MachineFunction& function, const Instruction& exit);

}  // namespace prism::arm
