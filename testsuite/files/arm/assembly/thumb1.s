// Thumb-1 in the divided syntax, where the flags are set without an `s`, and then in the unified one.
// TARGETS: arm
// RUN: source $(dirname %s)/inputs/compare.sh; same_as_gnu %s
// CHECK: {{\d\d+}} lines agree
	.cpu cortex-m0
	.fpu softvfp
	.thumb
	.global start
	.thumb_func
start:
	mov r0, #1; mov r0, r1; mov r0, r8; mov r8, r0; add r0, r1; add r0, r1, r2; add r0, #1; add r0, r0, #1; add r0, r1, #1
	add r0, r8; add r8, r8, r0; add sp, #8; sub sp, sp, #8; add r0, sp, #4; add r0, pc, #4; sub r0, #1; sub r0, r1, r2
	add r0, #-1; sub r0, r1, #-2; and r0, r1; orr r0, r0, r1; mvn r0, r1; neg r0, r1; mul r0, r1; mul r0, r1, r0
	lsl r0, r1, #3; lsr r0, #1; asr r0, r1; adc r0, r1; cmp r0, #1; cmp r0, r8; tst r0, r1; ldmia r0!, {r1, r2}; nop
	.syntax unified
	movs r0, r1; mov r0, r1; adds r0, #-1; add r0, r1; rsbs r0, r1, #0; uxtb r0, r1; cpsid i; wfi; dsb; isb sy; svc 0
	mrs r0, PRIMASK; msr control, r0; mrs r0, psr; msr apsr_nzcvq, r0; mrs r0, ipsr; msr msp, r0
	ldr r0, =1; ldr r1, =start; ldr r2, =1; b start; beq 1f; b elsewhere; bl elsewhere; bl 1f
1:	bx lr
	.weak handler
	.thumb_set handler, start
	.pool
	nop
	.align 0
	ldr r0, =elsewhere
	ldr r1, =start
	nop
