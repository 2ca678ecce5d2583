// What only A32 has, and its older spellings.
// TARGETS: arm
// RUN: source $(dirname %s)/inputs/compare.sh; same_as_gnu %s
// CHECK: {{\d\d+}} lines agree
start:
	addeqs r0, r1, r2; ldreqb r0, [r1]; strneh r0, [r1]; ldrgtsh r0, [r1]; ldmeqfd sp!, {r4, pc}^; umulleqs r0, r1, r2, r3
	stmneia r0, {r0-r14}^; ldmib r0!, {r1}; stmda r0, {r1, sp}; swp r0, r1, [r2]; swpeqb r0, r1, [r2]; ldreqd r0, [r2]
	add r0, r1, r2, lsl r3; add r0, r1, lsl r3; rsc r0, r1, #0; rscs r0, r1, r2, ror #1; cmp r0, r1, asr r2; mlas r0, r1, r2, r3
	mov r1, sp, lsr #13; movs pc, lr; subs pc, lr, #4; add pc, pc, r0, lsl #2; ldrls pc, [pc, r0, lsl #2]; mvn r0, r1, lsl r2
	ldr r0, [r1, -r2]; ldr r0, [r1, +r2, asr #3]!; ldr r0, [r1], -r2, lsl #1; ldrh r0, [r1], r2; ldrsb r0, [r1, -r2]!
	ldrbt r0, [r1], #1; strt r0, [r1], r2; ldrd r0, r1, [r2, -r3]; str r0, start; msr cpsr_c, #0xd3; msr cpsr_f, #0xf0000000
	bleq start; bleq elsewhere; bxeq lr; blxne r1; bx pc; nopeq; svcne 0x123456; swi 0x900001; setend be
	push {fp, ip, lr, pc}; pop {pc}; push {r0}; ldr pc, =start; ldreq r0, =0x1234
	.align 4
	.word .Lanchor(tpoff), 0, 0, 0
	.section .tbss, "awT", %nobits
	.set .Lanchor, . + 0
	.space 4
