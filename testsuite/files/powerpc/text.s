/* Handwritten text gives the same code, relocations and frame rules as with GNU as.
// TARGETS: powerpc powerpc64le
// RUN: word=$([ %target = powerpc-linux-gnu ] && echo 4 || echo 8); \
//   prismcc -c -Wa,--defsym,WORD=$word %s -o own.o && %target-as --defsym WORD=$word %s -o gnu.o
// RUN: show() { %target-objdump -dr $1 | tail -n +4; readelf --debug-dump=frames-interp $1 | grep -E '^[0-9a-f]+ r'; }; \
//   diff <(show own.o) <(show gnu.o) && echo same
// CHECK: same
*/
	.if WORD == 8
	.machine power8
	.else
	.machine ppc
	.endif
	.set sp, 1
	.globl entry
	.type entry, @function
entry:	.cfi_startproc
	.if WORD == 8
0:	addis 2, 12, .TOC. - 0b@ha
	addi 2, 2, .TOC. - 0b@l
	.localentry entry, . - entry
	addis 9, 2, value@toc@ha
	ld 9, value@toc@l(9)
	lis 3, external@highest
	ld 3, counter@got@tprel(2)
	.else
	lwz 3, external@got(30)
	lwz 3, counter@got@tprel(30)
	bl external + 32768@plt
	bl entry@local
	bl __tls_get_addr+32768(counter@tlsgd)@plt
	.endif
	lwzx 4, 3, counter@tls
	bl __tls_get_addr(counter@tlsgd)
	stwu sp, -32(sp)
	.cfi_adjust_cfa_offset 32
	.cfi_rel_offset 31, 24
	lis %r3, 0x8765abcd@h
	ori %r3, %r3, 0x8765abcd@l
	lis 4, (value + 8)@ha
	lwz 4, value + 8@l(4)
	li 5, (last - entry) / 4
	li 6, LATER
	lwz 7, 0(0)
1:	cmpwi cr7, 5, -1
	beq+ cr7, 1b
	bne- 2f
	bc+ 12, 4 * cr7 + eq, 2f
	bdnz+ 1b
	crclr 4 * cr1 + eq
	bclr+ 4, 2
	bcl 20, 31, $ + 4
	rlwinm. 3, 4, 0, 0xff0000ff
	.p2align 6
2:	bl local
	bl entry
	beq external
local:	blr
last:	.cfi_endproc
	LATER = 0x1234

	.data
value:	.long 0, 0, 0
