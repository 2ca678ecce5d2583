// Variables in a frame slot, in a stack argument and in a spill slot.
// Six arguments come in registers, so the ninth is the third on the stack.
// TARGETS: x86_64
// RUN: prismcc -O2 -g -c %s -o places.o && llvm-dwarfdump-19 --name=slotted --name=stacked --name=spilled places.o
// CHECK: "slotted"
// CHECK: DW_AT_location (DW_OP_fbreg {{-\d+}})
// CHECK: "stacked"
// CHECK: ): DW_OP_fbreg +16)
// CHECK: "spilled"
// CHECK: ): DW_OP_fbreg {{-\d+}}
// CHECK: ): DW_OP_reg{{\d}} RAX
#define SAVED_REGISTERS "rbx", "rbp", "r12", "r13", "r14", "r15"
#include "inputs/places.h"
