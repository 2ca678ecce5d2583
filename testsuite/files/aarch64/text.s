// TARGETS: aarch64
// Spellings that the rows are not printed in, and the directives, give the same object as with GNU as.
// RUN: prismcc -c %s -o own.o && %target-as %s -o gnu.o
// RUN: diff <(%target-objdump -sr -j .text own.o | tail -n +4) <(%target-objdump -sr -j .text gnu.o | tail -n +4) && echo same
// CHECK: same
	.arch armv8.2-a+crypto
count	.req w9
start:
	mov	count, 0x10000
	mov	w0, #~(1 << 31)
	mov	x0, -4097
	mov	x1, 0x5555555555555555
	mov	fp, sp
	add	x0, x1, #-8
	add	x0, x1, 3, lsl 12
	add	sp, sp, ip0
	add	x0, x1, w2, sxtw
	cmp	w0, -1
	bic	x0, x1, #15
	ldr	x0, [x1]
	ldr	x0, [x1, -8]
	ldr	w0, [x1, #3]
	ldrb	w0, [x1, w2, uxtw]
	ldrb	w0, [x1, x2, lsl #0]
	ldr	q0, [sp, x2, sxtx 4]
	stp	x29, lr, [sp, -16]!
	ld1	{v31.16b, v0.16b}, [x0], 32
	tbl	v0.16b, {v1.16b - v4.16b}, v5.16b
	mov	x0, v1.2d[1]
	ldxr	x0, [x1, #0]
	fmov	d0, 1.0e+1
	fcmp	s0, #0
	movi	v0.4s, 0xff, msl 8
	mrs	x0, SCTLR_EL1
	msr	s3_6_c15_c0_0, xzr
	msr	DAIFSet, #2
	tlbi	vmalle1is
	dsb	15
	cset	w0, hs
	beq	start
	b.lo	1f
	tbz	w0, 3, 1f
	adr	x0, text
	ldr	x0, =0x1122334455667788
	ldr	w1, =7
	ldr	x2, =outside + 8
1:	adrp	x0, outside
	ldr	w0, [x0, #:lo12:outside]
	adrp	x0, :got:outside
	ldr	x0, [x0, :got_lo12:outside]
	movz	x0, #:abs_g1:outside
	movk	x0, #:abs_g0_nc:0x12345
	add	x0, x0, #:tprel_hi12:variable, lsl #12
	.tlsdesccall variable
	blr	x1
	bl	outside
	.inst	0xd503201f
	.ltorg
text:	.byte	1
	ret
	.xword	start
