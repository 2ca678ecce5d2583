/* What every family has in common gives the same sections, symbols and relocations as with GNU as.
// TARGETS: all
// RUN: prismcc -c -Wa,-I$(dirname %s)/inputs -Wa,--defsym,GIVEN=5 %s -o own.o
// RUN: %target-as -W -I $(dirname %s)/inputs --defsym GIVEN=5 %s -o gnu.o
// RUN: show() { %target-objdump -srj .a -j .b -j .c -j .grouped $1 | tail -n +4; %target-nm -S $1 | grep -vF '$'; }; \
//   diff <(show own.o) <(show gnu.o) && echo same
// RUN: readelf -gW own.o
// CHECK: same
// CHECK: COMDAT group section {{.*}} [signature] contains 2 sections
*/
	.section .a, "aw"
	.include "included.s"
start:	pair 1
	pair second=2, first=INCLUDED
	pair GIVEN 1 + 1
	.byte 2 + 3 * 4, 1 | 2 + 4, 7 / 2, -7 % 4, 1 << 3, 1 < 2, 1 == 2, !0, ~1, 'a, '\n', 010, 0b11, 0x1f, 1 && 2
	.ascii "a;b\"\101\x42\n", "c"
	.asciz "/* d */"
	.balign 4, 0xee
	.2byte 0x1234; .4byte -2; .8byte 0x123456789abcdef0
	.balign 16
	.octa 0x0102030405060708090a0b0c0d0e0f10
	.float 1.5, -0.1
	.fill 3, 2, 0x0102
	.space 2, 7

	.macro count from, to, rest:vararg
	.if \from <= \to
step\@:	.byte \from
	count "(\from + 1)", \to, \rest
	.elseif \from == 99
	.error "not reached"
	.else
	.ifnb \rest
	.byte \rest
	.exitm
	.endif
	.byte 0xff
	.endif
	.endm
	count 1, 3, 8, 9
	.irp size, 2, 4
	.irpc digit, 12
	.\size\()byte \digit
	.endr
	.endr
	n = 0
	.rept 3
	.byte n
	.set n, n + 2
	.endr
	.ifdef start; .byte 1; .endif
	.ifndef missing; .byte 2; .endif
	.ifc one, one; .byte 3; .endif
	.ifnes "one", "one"; .byte 4; .endif
	.balign 16

	/* Sizes and values that later statements decide. */
	.section .b, "a"
1:	.uleb128 2f - 1b, 300
	.sleb128 1b - 2f
	.space LATER
	.byte (2f - 1b) / 4, LATER
	.org 200, 1
2:	.balign 8
	.4byte 2b - 1b
	.dc.a 2b, start + 4, external - 8, alias
	.balign 16
	LATER = 130

	.section .c, "aw"
	.byte 1
	.subsection 1
	.byte 4
	.pushsection .grouped, "awG", %progbits, signature, comdat
	.weak signature
signature:
	.dc.a start
	.size signature, . - signature
	.popsection
	.byte 5
	.space 14
	.subsection 0
	.byte 2
	.section .a
	.previous
	.byte 3

	.globl start, wanted
	.weak alias
	.set alias, start
	.comm shared, 24, 8
	.local private
	.comm private, 16, 8
	.symver start, start@VERSION
	.weakref other_name, optional
	.balign 8
	.dc.a other_name
	.balign 16
