// Under -g an assembly file gets a line table, with the lines that it had before it was preprocessed.
// TARGETS: all
// RUN: prismcc -g -c %s -o lines.o && readelf -W --debug-dump=decodedline,info lines.o
// CHECK: lines.S 13 0
// CHECK-NEXT: lines.S 15 0x
// CHECK: DW_TAG_compile_unit
#define NOTHING nop
	.macro twice
	nop
	nop
	.endm
start:
	NOTHING

	twice
