/* 64-bit division, with the quotient in r0 and r1 and the remainder in r2 and r3. It assembles for ARM and for every
   Thumb, and returns by bx, which ARMv4T needs in order to change state. */
#ifdef __ARM_EABI__
#include "assembly.h"

.macro division name, helper
  function \name
  push {r4, lr}
  sub sp, sp, #16
  add r4, sp, #8
  str r4, [sp]
  bl \helper
  ldr r2, [sp, #8]
  ldr r3, [sp, #12]
  ldr r4, [sp, #20]
  mov lr, r4
  ldr r4, [sp, #16]
  add sp, sp, #24
  bx lr
  .size \name, . - \name
.endm

division __aeabi_uldivmod, __udivmoddi4
division __aeabi_ldivmod, __divmoddi4
#endif

#ifdef __linux__
.section .note.GNU-stack, "", %progbits
#endif
