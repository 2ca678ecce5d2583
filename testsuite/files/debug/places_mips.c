// Variables in a frame slot, in a stack argument and in a spill slot.
// Every argument has room on the stack, even the four that come in registers.
// TARGETS: mipsel
// RUN: prismcc -O2 -g -c %s -o places.o && llvm-dwarfdump-19 --name=slotted --name=stacked --name=spilled places.o
// CHECK: "slotted"
// CHECK: DW_AT_location (DW_OP_fbreg {{-\d+}})
// CHECK: "stacked"
// CHECK: ): DW_OP_fbreg +32)
// CHECK: "spilled"
// CHECK: ): DW_OP_fbreg {{-\d+}}
// CHECK: ): DW_OP_reg{{\d}} V0
#define SAVED_REGISTERS "$16", "$17", "$18", "$19", "$20", "$21", "$22", "$23", "$30"
#include "inputs/places.h"
