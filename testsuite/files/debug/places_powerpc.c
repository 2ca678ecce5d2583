// Variables in a frame slot, in a stack argument and in a spill slot.
// The ninth argument lies past the frame's header and the room for the first eight.
// TARGETS: powerpc64le
// RUN: prismcc -O2 -g -c %s -o places.o && llvm-dwarfdump-19 --name=slotted --name=stacked --name=spilled places.o
// CHECK: "slotted"
// CHECK: DW_AT_location (DW_OP_fbreg {{-\d+}})
// CHECK: "stacked"
// CHECK: ): DW_OP_fbreg +96)
// CHECK: "spilled"
// CHECK: ): DW_OP_fbreg {{-\d+}}
// CHECK: ): DW_OP_reg{{\d}} X3
#define SAVED_REGISTERS "r14", "r15", "r16", "r17", "r18", "r19", "r20", "r21", "r22", \
                        "r23", "r24", "r25", "r26", "r27", "r28", "r29", "r30", "r31"
#include "inputs/places.h"
