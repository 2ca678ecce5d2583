/* The comparisons that answer in the flags and keep r0 to r3: Z says equal, and a clear C says less. */
#ifdef __ARM_EABI__
#include "assembly.h"

.macro swap first, second
  movs r4, \first
  movs \first, \second
  movs \second, r4
.endm

/* `helper` gives -1 for less, 0 for equal, and more for anything else. */
.macro finish helper
  bl \helper
  ldr r4, [sp, #20]
  mov lr, r4
  adds r0, r0, #1
  cmp r0, #1
  pop {r0-r4}
  add sp, sp, #4
  bx lr
.endm

function __aeabi_cfcmple
entry __aeabi_cfcmpeq
  push {r0-r4, lr}
  finish __lesf2

function __aeabi_cfrcmple
  push {r0-r4, lr}
  swap r0, r1
  finish __lesf2

function __aeabi_cdcmple
entry __aeabi_cdcmpeq
  push {r0-r4, lr}
  finish __ledf2

function __aeabi_cdrcmple
  push {r0-r4, lr}
  swap r0, r2
  swap r1, r3
  finish __ledf2
#endif

#ifdef __linux__
.section .note.GNU-stack, "", %progbits
#endif
