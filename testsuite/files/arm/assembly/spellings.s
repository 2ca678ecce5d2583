// Spellings that both states have, and the choice between narrow and wide forms.
// TARGETS: arm
// RUN: source $(dirname %s)/inputs/compare.sh; same_as_gnu %s -Wa,-mimplicit-it=always
// RUN: source $(dirname %s)/inputs/compare.sh; same_as_gnu %s -Wa,-mimplicit-it=always,-mthumb
// CHECK: {{\d\d+}} lines agree
// CHECK: {{\d\d+}} lines agree
	.syntax unified
	.arch armv7ve
	.fpu neon-vfpv4
count	.req r4
Total	.req ip
	.type start, %function
start:
	mov r0, #-1; mov r0, #0xffffff00; mvn r0, #0xffffff00; mov r0, #0x1234; movs r0, #5; movs r8, #5; movs r1, #-2
	mov r0, $7; mov r0, 7; MOV R0, R1; cpy r0, r1; movs r0, r1; movs r0, r8; mov sp, fp; mov a1, v1; mov sl, sb
	add r0, r1, #-4; sub r0, r1, #-4; adds r0, r0, #-1; subs r0, #-200; add r0, #-1024; add count, Total, #1
	adds r0, r0, #1; adds r0, r1, #7; adds r0, r1, #8; adds r0, #255; adds r0, #256; subs r2, r2, #0; subs r2, r3, #0
	and r0, r1, #~0x3c; bic r0, #0xfffffff0; adc r0, r1, #~0x100; sbcs r0, r1, #0xffffff03; cmp r0, #-2; cmn r0, #-2
	add sp, sp, #8; add sp, #512; sub sp, #508; sub sp, sp, #-8; add r0, sp, #4; add r0, sp, #1; add r8, sp, #4
	add r0, r1; add r0, r0, r1; add r0, r1, r0; add r0, r1, r2; adds r0, r1; adds r0, r1, r0; adds r8, r1; add sp, r1
	add r0, sp; add r0, sp, r0; add r0, pc; sub sp, sp, r3; add sp, sp, r3, lsl #2; subs r0, r1; add r0, pc, #8
	ands r0, r0, r1; ands r0, r1, r0; ands r0, r1; bics r0, r1, r0; bics r0, r0, r1; and r0, r1; orr r0, r0, r1, lsl #3
	eors r1, r2, r1; adcs r1, r2, r1; sbcs r1, r2, r1; rsb r0, #0; rsbs r0, r1, #0; negs r0, r1; neg r0, r1
	muls r0, r1, r0; muls r0, r0, r1; muls r0, r1; mul r0, r1; mul r0, r1, r2; sdiv r0, r1; udiv r0, r1, r2
	mov r0, r1, lsl #2; movs r0, r1, lsr #32; movs r0, r1, ror #3; mov r0, r1, asr r2; movs r0, r0, lsl r2
	mov r0, r1, rrx; rrxs r0, r1; add r0, r1, r2, rrx; add r0, r1, r2, asl #1; add r0, r1, r2, lsl #0
	lsl r0, r1, #0; lsls r0, r1, #0; lsls r0, #3; lsr r0, #32; lsls r0, r0, r1; lsls r0, r1; ror r0, #1; rors r0, r1
	cmp r0, r1; cmp r0, r8; cmp sp, r0; cmp r8, #1; cmp sp, #1; tst r0, #1; teq r0, r1; mvns r0, r1; cmp r0, r1, lsr #1
	uxtb r0, r1; uxtb r0, r1, ror #8; sxth r8, r1; uxtab r0, r1, r2, ror #16; rev r0, r1; rev r8, r1; bfc r0, #3, #4
	ssat r0, #8, r1; usat r0, #8, r1, asr #3; pkhbt r0, r1, r2; pkhtb r0, r1, r2; pkhtb r0, r1, r2, asr #16
	saddsubx r0, r1, r2; bfi r0, r1, #0, #32; ubfx r0, r1, #31, #1
	movw r0, #:lower16:elsewhere; movt r0, #:upper16:elsewhere+4; movw r0, #:lower16:0x12345678; movt r0, #:upper16:0x12345678
	ldr r0, [r1]; ldr r0, [r1, #124]; ldr r0, [r1, #128]; ldr r0, [r1, #-4]; ldr r0, [sp]; ldr r0, [sp, #1024]
	ldr r0, [r1, r2]; ldr r0, [r1, r2, lsl #2]; ldrsh r0, [r1]; strb r0, [r1], #1; strh r0, [r1, #-2]!; ldr r0, [pc, #8]
	ldr r0, [pc, #-8]; ldrb r0, [pc, #3]; ldrt r0, [r1]; ldrd r0, [r2]; strd r2, r3, [sp, #-8]!; ldrd r4, [r0], #8
	ldrex r0, [r1]; strex r2, r0, [r1]; ldrexd r0, r1, [r2]; pld [r0]; pld [r0, #-4]; pld [r0, r1]; pldw [r0, #8]
	push {r4}; push {r8}; push {r4-r7, lr}; push {r4, r8}; pop {r8}; pop {r4-r6, r8}
	ldm r0!, {r1, r2}; ldm r0, {r0, r1}; ldm r0, {r1, r2}; stm r0!, {r1, r2}; stm r0, {r1, r2}; ldmfd sp!, {r4, r5}
	stmfd sp!, {r4, lr}; stmfd sp!, {r8}; ldmia r8!, {r1}; ldmia r8, {r1}; ldmdb r8, {r1}; ldmea r1!, {r2, r3}
	dmb; dmb ish; dsb st; isb; dmb #11; svc 1; swi #2; bkpt; bkpt 0xab; udf #3; wfi; nop; clrex; smc #0; hvc #1
	cpsid if; cpsie a; cpsid fi, #19; cps #16; mrs r0, CPSR; mrs r0, apsr; msr cpsr_c, r0; msr SPSR_cxsf, r0
	msr cpsr, r0; msr APSR_nzcvq, r0; mrs r0, sp_svc; msr elr_hyp, r0; srsdb sp!, #19; srsfd #19; rfefd sp!
	mrc p15, 0, r0, c1, c0, 0; mcr 15, 0, r0, cr7, cr5, 4; mcr p15, 0, r0, c7, c5; mrc p14, 0, APSR_nzcv, c0, c1, 0
	mrrc p15, 1, r0, r1, c14; ldc p14, c5, [r0], #4; stcl p1, cr0, [r0]
	vmov.f32 s0, #1.0; vmov.f64 d0, #-5.0e-1; vmov s0, s1; vmov.f64 d17, d1; vmov d0, d1; vmov q0, q1; vmov r0, s1
	vmov.f32 s0, r0; vmov d0, r0, r1; vmov r0, r1, s2, s3; vmov r0, d0[1]; vmov.32 d0[1], r0; vmov.u8 r0, d0[3]
	vcmp.f32 s0, #0; vcmpe.f64 d0, #0.0; vmrs APSR_nzcv, FPSCR; vmsr fpexc, r0; vadd.f32 s0, s1; vcvt.f32.s32 s0, s0, #16
	vldr d0, [r0]; vldr.64 d0, [r0, #-8]; vstr.32 s0, [sp, #4]; vpush {d8}; vpush.64 {d8, d9}; vpop {s16-s31}; vpush {q4-q7}
	vldm r0, {d16-d31}; vstmdb r0!, {s0-s3}; fmrx r0, fpscr; fmstat; fldmiad r0!, {d0-d7}; fstmiax r0, {d8-d15}
	faddd d0, d1, d2; fcmpezs s0; fconstd d0, #112; fmrrd r0, r1, d0; flds s0, [r0]; ftosizd s0, d0
	vmov.i32 q0, #0; vmov.i32 d0, #0xffffffff; vmov.i32 d0, #-256; vmov.i16 d0, #0x101; vmov.i64 d0, #0xff00ff00ff00ff00
	vmov.i8 q1, #255; vmov.f32 q0, #1.0; vmov.f32 d0, #0.0; vmvn.i32 d0, #1; vorr.i32 d0, #0x100; vbic.i16 q0, #0xff
	vadd.s32 q0, q1, q2; vadd.i64 d0, d1; vand.i32 q0, q1; vceq.u8 q0, q1, q2; vceq.i8 d0, d1, #0; vshr.u64 d0, #32
	vshl.s32 q0, q1, #3; vshl.u32 q0, q1, q2; vdup.i8 q0, r0; vext.8 q0, q1, q2, #15; vtbl.8 d0, {d1-d2}, d3; vzip.32 d0, d1
	vld1.8 {d0}, [r0]; vld1.u8 {q0, q1}, [r0:256]!; vst1.64 {d0-d1}, [r0, :64], r2; vld1.32 {d0[1]}, [r0:32]
	vld1.16 {d0[], d1[]}, [r0]; vld2.8 {d0, d2}, [r0]; vld4.16 {d0-d3}, [r0]!

	ite eq; addeq r0, r1, #1; subsne r0, r1, #1
	ittt hs; movcs r0, #1; andhs r0, r0, r1; lslcs r0, r1, #2
	it lo; bllo start
	it gt; bgt start
	itt ne; mulne r0, r1, r0; bxne lr
	moveq r0, #1; movne r0, #2; addeq r0, r1; vaddeq.f32 s0, s1, s2; moveq r0, r1; movlt r0, r1; blt start; bxlt lr
	movlt r0, r1; mov r0, r1; popmi {r4, pc}

	ldr r0, =1; ldr r0, =-2; ldr r0, =0x1234; ldr r1, =0x12345678; ldr r8, =0x12345678; ldr r0, =start; ldr r0, =elsewhere+4
	vldr s0, =0x3f800000; vldr s0, =0x3f800001
	adr r0, 1f; adr r8, 1f; ldr r0, 1f; ldrh r0, 1f; ldrd r0, r1, 1f; vldr d0, 1f; pld 1f
	b 2f; beq 2f; bl 2f; b elsewhere; bne elsewhere; bl elsewhere(PLT); blx elsewhere; blx r3; bx lr
	.ltorg
1:	.word 1, elsewhere(GOT), elsewhere(GOTOFF), elsewhere(target1), elsewhere(target2)
	.word _GLOBAL_OFFSET_TABLE_ - (2f + 4), elsewhere(GOT_PREL) + (. - 2f), elsewhere - 2f
2:	adr r0, 1b; ldr r0, 1b
	.unreq count
	.inst 0xf7f0a000
	.align
