// `interrupt` in each profile.
// TARGETS: arm
// RUN(A): prismcc -O2 -fno-pic -marm -c %s -o a.o && %target-objdump -d --no-show-raw-insn a.o
// RUN(M): prismcc -O2 -fno-pic -mcpu=cortex-m3 -mfloat-abi=soft -c %s -o m.o && %target-objdump -d m.o
volatile int count;
volatile float level;
void callee(void);

// A: <leaf>:
// A-NEXT: push [[saved:\{.*r3, lr\}]]
// A: pop [[saved]]
// A-NEXT: subs pc, lr, #4
// M: <leaf>:
// M-NOT: push
// M: bx lr
__attribute__((interrupt("IRQ"))) void leaf(void) { ++count; }

// A: <calls>:
// A-NEXT: push {r0, r1, r2, r3, ip, lr}
// A-NEXT: bl
// A-NEXT: pop {r0, r1, r2, r3, ip, lr}
// A-NEXT: subs pc, lr, #0
// M: <calls>:
// M-NEXT: mov r0, sp
// M-NEXT: bic.w r1, r0, #7
// M-NEXT: mov sp, r1
// M-NEXT: push {r0, lr}
// M-NEXT: bl
// M-NEXT: {r0, lr}
// M-NEXT: mov sp, r0
// M-NEXT: bx lr
__attribute__((interrupt("SWI"))) void calls(void) { callee(); }

// A: <computes>:
// A: vmrs ip, fpscr
// A: vpush {d0}
// A: vpop {d0}
// A: vmsr fpscr, ip
__attribute__((isr)) void computes(void) { level *= 3; }
