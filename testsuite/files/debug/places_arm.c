// Variables in a frame slot, in a stack argument and in a spill slot.
// Four arguments come in registers, so the ninth is the fifth on the stack.
// TARGETS: arm
// RUN: prismcc -O2 -g -c %s -o places.o && llvm-dwarfdump-19 --name=slotted --name=stacked --name=spilled places.o
// CHECK: "slotted"
// CHECK: DW_AT_location (DW_OP_fbreg {{-\d+}})
// CHECK: "stacked"
// CHECK: ): DW_OP_fbreg +16)
// CHECK: "spilled"
// CHECK: ): DW_OP_fbreg {{-\d+}}
// CHECK: ): DW_OP_reg{{\d}} R0
#define SAVED_REGISTERS "r4", "r5", "r6", "r7", "r8", "r9", "r10", "r11"
#include "inputs/places.h"
