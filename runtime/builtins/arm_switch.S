/* How gcc's small Thumb-1 code jumps through a table, which follows the call. r0 is the index, and only lr and the
   flags may change. An entry of one or two bytes counts halfwords from the table's start; one of four counts bytes. */
#if defined __thumb__ && !defined __thumb2__
#include "assembly.h"

.macro small_entries name, load, size
  function \name
  push {r1}
  mov r1, lr
  subs r1, #1
  .if \size == 2
  adds r1, r1, r0
  .endif
  \load r1, [r1, r0]
  lsls r1, r1, #1
  add lr, lr, r1
  pop {r1}
  bx lr
.endm

small_entries __gnu_thumb1_case_uqi, ldrb, 1
small_entries __gnu_thumb1_case_sqi, ldrsb, 1
small_entries __gnu_thumb1_case_uhi, ldrh, 2
small_entries __gnu_thumb1_case_shi, ldrsh, 2

function __gnu_thumb1_case_si
  push {r1, r2}
  /* The table is aligned to a word, and lr has its Thumb bit. */
  mov r1, lr
  adds r1, #2
  lsrs r1, r1, #2
  lsls r1, r1, #2
  lsls r2, r0, #2
  ldr r2, [r1, r2]
  adds r1, r1, r2
  mov lr, r1
  pop {r1, r2}
  mov pc, lr
#endif

#ifdef __linux__
.section .note.GNU-stack, "", %progbits
#endif
