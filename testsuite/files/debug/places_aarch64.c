// Variables in a frame slot, in a stack argument and in a spill slot.
// Eight arguments come in registers, so the ninth is the first on the stack.
// TARGETS: aarch64
// RUN: prismcc -O2 -g -c %s -o places.o && llvm-dwarfdump-19 --name=slotted --name=stacked --name=spilled places.o
// CHECK: "slotted"
// CHECK: DW_AT_location (DW_OP_fbreg {{-\d+}})
// CHECK: "stacked"
// CHECK: ): DW_OP_fbreg +0)
// CHECK: "spilled"
// CHECK: ): DW_OP_fbreg {{-\d+}}
// CHECK: ): DW_OP_reg{{\d}} W0
#define SAVED_REGISTERS "x19", "x20", "x21", "x22", "x23", "x24", "x25", "x26", "x27", "x28", "x29"
#include "inputs/places.h"
