/* Each error has its place and shows its line, and none stops the others from being found.
// TARGETS: powerpc
// RUN: ! prismcc -mcpu=604 -c %s -o errors.o
// RUN: test ! -e errors.o
*/
	li 3, 70000
# CHECK: errors.s:6:8: error: the operand 70000 is out of range for 'li'
# CHECK-NEXT: li 3, 70000
	ld 3, 0(4)
# CHECK: error: 'ld' needs the feature 'ppc64'
	frobnicate 1
# CHECK: error: unknown instruction 'frobnicate'
	add 3, 4
# CHECK: error: too few operands for 'add'
	.byte 256
# CHECK: error: the value 256 does not fit in 1 byte
	.macro broken value
	slwi 3, 3, \value
	.endm
	broken 32
# CHECK: errors.s:18:{{\d+}}: error: the operand 32 is out of range for 'slwi'
# CHECK: errors.s:20:2: note: in the macro that is called here
twice:
twice:
# CHECK: error: symbol 'twice' is already defined
	.long 1 / 0
# CHECK: error: division by zero
	.frob
# CHECK: error: unknown directive '.frob'
	.balign 4
	beq 1f
	.space 40000
1:	.long twice * 2
	b 7f
	.set step, 1
	.eqv next, step + 1
	.set step, 1
	.set step, 2
# CHECK: errors.s:38:2: error: changing 'step' after an '.eqv' has used it is not supported
	here == . + 4
# CHECK: errors.s:40:10: error: '.' is not supported in an '.eqv'
	.eqv there, $
# CHECK: errors.s:42:14: error: '$' is not supported in an '.eqv'
	.if 1
# CHECK: error: there is no '.endif' for this
# CHECK: errors.s:31:2: error: the target is out of range or misaligned: it is 40004 bytes away
# CHECK: errors.s:33:{{\d+}}: error: the expression is neither a constant nor an address
# CHECK: errors.s:34:2: error: there is no such numeric label after this
