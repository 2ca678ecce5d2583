// What hand-written code has besides the rows: implied suffixes, prefixes, modes, relocations and padding.
// TARGETS: x86_64 i686
// RUN: source $TESTSUITE/files/x86/inputs/same_as_gnu.sh; same_as_gnu %s %target
// CHECK: same
        .text
        .globl exported, hidden
        .hidden hidden
        .weak weakly
local:  nop
exported:
hidden:
weakly: call local; call exported; call hidden; call weakly; call undefined; call undefined@PLT; call elsewhere
        jmp local; jmp exported; jmp hidden; jmp weakly; jmp undefined; jne undefined; jmp elsewhere
        {disp32} jmp local
1:      loop 1b; jecxz 1b; jnc 1b; jpo 2f
        .skip 130, 0x90
2:      MOV %EAX, %EBX
        mov %ah, %bl; mov $1, %ch; mov $-1, %ax; add $0xffffffff, %eax; and $~0x80, %al; and $0xff80, %ax
        cmp $1000, %eax; test $1, %al; test $1, %eax; sal %eax; sar $1, %dx; shl %cl, %esi; shld %eax, %ebx
        movzx %al, %eax; movsx %ax, %ecx; movzb %al, %eax; movsb %al, %cx; cmovel %eax, %ebx; cmovl %eax, %ebx
        setb %al; setnae %ah; xchg %eax, %ebx; xchg %eax, %eax; xchg %ax, %ax; inc %eax; imul $3, %eax; bswapl %eax
        lock; incl (%eax)
        lock addw $1, %fs:(%eax)
        mov %ds:(%eax), %eax; mov %ss:(%ebp), %eax; mov %es:(%eax), %eax; mov (,%eax,4), %eax; mov (1 + 2)(%eax), %al
        rep stosl; repne scasb; rep; movsb; lods %fs:(%esi), %al; stos %eax, %es:(%edi); movsd; rep ret; rep nop
        in (%dx), %al; out %ax, $0x80; inb $0x60; outsb; int $3; int $0x80; mov %ax, %ds; mov %ds, %eax; push %fs
        fld %st(1); fsub %st, %st(2); fdivrp; fadd %st(0), %st; fstsw %ax; fstcw (%eax); fildq (%eax); fcmovnb %st(1), %st
        cmpltps %xmm1, %xmm0; cmpsd $1, %xmm1, %xmm0; cvttsd2sil %xmm0, %eax; movq %mm0, %mm1; crc32b %al, %eax
        ljmp *(%eax); lret; iret; lgdt (%eax); enter $8, $0; leave; pushf; popf; push $1; push $300; ret $4
        .irp size, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 15, 20, 21, 30, 63
        .p2align 6
        .skip 64 - \size, 0xcc
        .endr
        .p2align 6
#ifdef __x86_64__
        mov local(%rip), %rax; cmpb $1, undefined + 4(%rip); mov undefined@GOTPCREL(%rip), %rax; call *undefined@GOTPCREL(%rip)
        mov $local, %eax; movq $local, %rax; mov $0x123456789, %rax; movabs $local, %rax; mov 0xfee00000, %eax; mov local, %eax
        data16 lea counter@tlsgd(%rip), %rdi
        .value 0x6666
        rex64 call __tls_get_addr@PLT
        mov %fs:counter@tpoff, %eax; lea _GLOBAL_OFFSET_TABLE_(%rip), %rbx; mov %sil, %r9b; movslq %eax, %rax; retq; callq *%r11
        mov %cr8, %rax; cmpxchg16b (%r12); mulx %rax, %r9, %r10; notrack jmp *%rax; movq %rax, %xmm9; endbr64; iretq
        .code32
#else
        addl $_GLOBAL_OFFSET_TABLE_, %ebx; mov undefined@GOT(%ebx), %eax; lea local@GOTOFF + 4(%ebx), %eax
        mov %gs:counter@ntpoff, %eax; lea counter@tlsgd(, %ebx, 1), %eax
3:      addl $_GLOBAL_OFFSET_TABLE_ + (. - 3b), %ebx; lea elsewhere - 3b(%ebx), %eax
#endif
        mov local, %eax; mov %al, 0xb8000; push $local; pusha; pushl %ds; ljmp $8, $local; mov %cr0, %eax; mov (%bx,%si), %al
        .code16
        mov $local, %ax; mov 4(%bp,%di), %eax; mov (%bp), %al; mov (%eax), %ax; mov 0x7c00, %ax; push $1; pushl %eax; lgdtl local
        call 4f; calll 4f; jmp 4f; jz local; ljmp $0, $4f; ljmpl $8, $4f; int $0x10; iret; movsl; cwtl
4:      ret
        .code16gcc
        push $1; call 4b; leave; ret

        // GNU as pads in the mode that the file ends in.
#ifdef __x86_64__
        .code64
#else
        .code32
#endif
        .section .text.other, "ax"
elsewhere: ret
