# What cannot be encoded is refused, with its reason.
# TARGETS: mips
# RUN: ! prismcc -march=mips32 -msoft-float -c %s -o test.o
# CHECK: error: 'ext' needs {{.*}}release2
	ext $2, $3, 1, 2
# CHECK: error: 'add.s' needs {{.*}}fpu
	add.s $f0, $f2, $f4
# CHECK: error: 'daddu' needs {{.*}}mips64
	daddu $2, $3, $4
# CHECK: error: the operand 32 is out of range
	sll $2, $3, 32
# CHECK: error: the operand 65536 is out of range
	addiu $2, $3, 0x10000
# CHECK: error: the number has more than 32 bits
	li $2, 0x100000000
	.set noat
# CHECK: error: this macro needs $at
	blt $2, $3, .
# CHECK: error: '.set mips16' is not supported
	.set mips16
# CHECK: error: '.set pop' without '.set push'
	.set pop
