// Branches grow as far as they must, and calls between the states are left to the linker.
// TARGETS: arm
// RUN: source $(dirname %s)/inputs/compare.sh; same_as_gnu %s
// CHECK: {{\d\d+}} lines agree
	.syntax unified
	.thumb
	.global visible, hidden
	.hidden hidden
	.weak weak
	.type start, %function
start:
	b near; beq near; b.w near; beq.w near; b.n near; b middle; beq middle; b far; bne far; bl far; cbz r0, near
	b visible; b hidden; b weak; bl visible; bl hidden; beq visible; b other_state; ldr r0, middle; ldr r0, far; ldr.w r0, near
	adr r0, middle; adr r0, far; adr.w r0, near; nop.w; adds.w r0, r0, #1; mov.w r0, r1; ldr.n r0, near
	tbb [pc, r0]
1:	.byte (near - 1b) / 2, (middle - 1b) / 2 - 100
	.p2align 2
near:	.space 300
middle:	.space 2000
	.p2align 2
far:	nop
	.word start - (near + 4), visible - (far + 4)
	.p2align 4
	.thumb_func
visible: nop
	.thumb_func
hidden:	nop
	.thumb_func
weak:	.inst.n 0xbf00
	.inst.w 0xf3af8000
	.arm
	.type other_state, %function
other_state:
	b start; bl other_state; bl visible
	.word start, other_state
