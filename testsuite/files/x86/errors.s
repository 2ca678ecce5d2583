# RUN: ! prismcc -c %s
# CHECK: error: unknown instruction 'frobnicate'
        frobnicate %eax
# CHECK: error: invalid operands for 'movl'
        movl %ax, %ebx
# CHECK: error: an operand of 'addq' is out of range
        addq $0x80000000, %rax
# CHECK: error: an operand of 'movb' is out of range
        movb $256, %al
# CHECK: error: an operand of 'movb' is out of range, or cannot be encoded
        movb %ah, %sil
# CHECK: error: this form of 'pushl' does not exist in 64-bit mode
        pushl %eax
# CHECK: error: the scale must be 1, 2, 4 or 8
        movl (%rax,%rbx,3), %eax
# CHECK: error: there is no register '%ymm0'
        vmovaps %ymm0, %ymm1
# CHECK: error: expected an expression
        jmp ]
        .code32
# CHECK: error: the register '%r8d' exists only in 64-bit mode
        incl %r8d
        .arch i486
# CHECK: error: 'paddd' needs the feature 'sse2'
        paddd %xmm0, %xmm1
