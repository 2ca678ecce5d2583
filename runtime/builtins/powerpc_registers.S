/* The shared prologues and epilogues of gcc's small 32-bit code. Each saves or restores the registers from the one in
   its name up to 31, below the address in r11. Those that end in _x also leave the caller's frame and return. */
#if defined __powerpc__ && !defined __powerpc64__
#include "assembly.h"

.macro register name, number, ending, operation, size
  entry \name\()_\number\ending
  \operation \number, (\number - 32) * \size(11)
.endm

.macro registers name, ending, operation, size
  .irp number, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31
  register \name, \number, \ending, \operation, \size
  .endr
.endm

.macro family kind, store, load, size
  registers _save\kind, , \store, \size
  blr
  registers _rest\kind, , \load, \size
  blr
  registers _rest\kind, _x, \load, \size
  lwz 0, 4(11)
  mtlr 0
  mr 1, 11
  blr
.endm

  .text
  .balign 4
  family gpr, stw, lwz, 4
#ifndef _SOFT_FLOAT
  family fpr, stfd, lfd, 8
#endif
#endif

#ifdef __linux__
.section .note.GNU-stack, "", %progbits
#endif
