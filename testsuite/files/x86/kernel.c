// The options of kernels and firmware.
// RUN: prismcc -O2 -fno-pie -mcmodel=kernel -mno-red-zone -mgeneral-regs-only -stop-after=finish -c %s
// RUN(FLOAT): ! prismcc -mno-sse -DFLOAT -c %s
// RUN(MODE): echo 'asm(".code16gcc");' | { ! prismcc -c -xc -; }
// MODE: error: inline assembly must end in the mode that it began in

struct frame;
struct block {
  long words[4];
} blocks[2];
void report(struct frame *, unsigned long);

// CHECK: address:
// CHECK: movq $blocks, %rax
void *address(void) { return blocks; }

// CHECK: leaf:
// CHECK: subq ${{\d+}}, %rsp
// CHECK-NOT: xmm
long leaf(int count, ...) {
  __builtin_va_list list;
  __builtin_va_start(list, count);
  blocks[0] = blocks[1];
  return __builtin_va_arg(list, long);
}

#ifdef FLOAT
// FLOAT: error: this use of floating point needs SSE's registers
double half(double x) { return x / 2; }
#else
// CHECK: fault:
// CHECK: pushq %r11
// CHECK: cld
// CHECK: call report
// CHECK: addq $8, %rsp
// CHECK: iretq
__attribute__((interrupt)) void fault(struct frame *frame, unsigned long code) { report(frame, code); }
#endif
