# Each macro instruction, with the operands at which its expansion changes.
	.text
	.globl global
	.ent start
start:	.frame $sp, 32, $ra
	.mask 0x80000000, -4
	.set noreorder
	.cpload $25
	.set reorder
	.cprestore 16
	.cpsetup $25, 8, start
	.cpreturn
	.cpsetup $25, $3, start
	.cpreturn
	.cpadd $4

	.irp n, 0, 1, -1, 2, 0x7fff, 0x8000, -0x8000, -0x8001, 0xffff, 0x10000, 0x12345678, 0x7fffffff, -0x80000000
	li $2, \n
	.irp op, add, addu, sub, subu, and, or, xor, nor, slt, sltu, seq, sne, sge, sgeu, sgt, sgtu, sle, sleu, mul, mulo, mulou, rol, ror
	\op $2, $3, \n
	.endr
	.irp op, beq, bne, blt, bltu, bge, bgeu, bgt, ble, beql, bltl, bgeul, bgtl
	\op $2, \n, start
	.endr
	.if \n != -1
	bgtu $2, \n, start
	bleu $2, \n, start
	.endif
	teq $2, \n
	la $2, \n
	la $2, \n($2)
	.irp op, lw, sb, lwl, ld, sd, ulw, usw, ulh, ulhu, ush
	\op $4, \n($3)
	\op $4, \n($4)
	.endr
	l.d $f2, \n($3)
	cache 1, \n($3)
	.endr

	.irp n, 1, -1, 7, 0x12345
	.irp op, div, divu, rem, remu
	\op $2, $3, \n
	.endr
	.endr
	.irp op, div, divu, rem, remu, mulo, mulou, rol, ror, seq, sne, sge, sgtu, sle, sll, addu, mul
	\op $2, $3, $4
	\op $2, $3
	.endr
	div $zero, $3, $4
	.irp op, blt, bltu, bge, bgeu, bgt, bgtu, ble, bleu, bltl, bgtul
	\op $2, $3, 1f
	\op $2, $0, 1f
	\op $0, $3, 1f
	.endr
1:	abs $2, $3
	abs $2
	not $2
	negu $2, $3
	li.s $f2, 1.5
	li.s $2, 0.1
	li.d $4, 1.5

	.irp x, global, local, external, local + 8, external + 8, later
	la $2, \x
	la $25, \x
	la $2, \x($3)
	la $2, \x($2)
	lw $2, \x
	lw $2, \x($2)
	sw $2, \x($3)
	l.s $f2, \x
	ld $4, \x($3)
	.endr
	jal external
	jal local
	jal later
	jal $25
	j local
	j $ra

	# Delay slots
	addu $2, $3, $4
	beqz $5, start
	addu $2, $3, $4
	beqz $2, start
	lw $2, %lo(external)($4)
	jr $ra
	move $2, $ra
	bal start
	c.eq.d $f0, $f2
	bc1t start
	addu $2, $3, $4
2:	b 2b
	addu $2, $3, $4
	beqzl $5, start
	sync
	b start
	.set push
	.set noreorder
	.set at=$26
	addu $2, $3, 0x12345
	.set pop
	addu $2, $3, $4
	b start

	lui $t0, %hi(0x12348765)
	ori $t0, %lo(0x12348765)
	addiu $t0, 0xffff
	addiu $a0, $a1, 2f - 2b
	lw $s8, ($sp)
	mtc1 $2, $f4
	mfc0 $k0, $15, 1
2:	ins $2, $3, 4, 28

	.set mips64r2
	.irp n, 0xffffffff, 0x80000000, 0x100000000, 0xffff00000000, 0x00ffffffffffff00, 0xffffffffff, 0x123456789abcdef0, 0x1234567800009abc, -0x123456789
	dli $2, \n
	daddu $2, $3, \n
	and $2, $3, \n
	blt $2, \n, start
	.endr
	.irp op, ddiv, dremu, dmul, dmulo, drol, dror
	\op $2, $3, $4
	\op $2, $3, 40
	.endr
	dins $2, $3, 30, 10
	dext $2, $3, 40, 10
	dsll $2, 33
	uld $2, 1($3)
	.set mips32
	rol $2, $3, $4
	ror $2, $3, 5
	.set mips0
local:
global:
later:	nop
	.end start

	.data
	.byte 1
aligned: .word aligned
	.byte 2
	.half 3
	.gpword local
	.dword 5
	.align 0
	.byte 6
	.word 7
