/* For the helpers whose conventions C cannot express. */

/* Starts a function in a section of its own, so that the linker can drop it. */
.macro function name
  .section .text.\name, "ax", %progbits
  .balign 4
  entry \name
.endm

.macro entry name
  .global \name
  .hidden \name
  .type \name, %function
\name:
.endm

#ifdef __arm__
  .syntax unified
  /* These keep the stack aligned, and suit either convention for floats. */
  .eabi_attribute 25, 1
#ifdef __thumb__
  .thumb
#else
  .arm
#endif
#endif
