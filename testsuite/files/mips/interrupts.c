// A handler keeps every register that it or its callees may change.
// TARGETS: mips
// RUN: prismcc -O2 -fno-pic -mno-abicalls -c %s -o test.o && %target-objdump -d --no-show-raw-insn test.o
volatile int count;
void callee(void);

// CHECK: <masked>:
// CHECK: mfc0 k1,c0_epc
// CHECK: mfc0 k1,c0_status
// CHECK-NOT: mflo
// CHECK: ins k1,zero,0x0,0x5
// CHECK-NEXT: ins k1,zero,0x1d,0x1
// CHECK-NEXT: mtc0 k1,c0_status
// CHECK: sw v0,[[save:\d+]](sp)
// CHECK: lw v0,[[save]](sp)
// CHECK-NOT: {{di$}}
// CHECK: mtc0 k0,c0_status
// CHECK-NEXT: eret
__attribute__((interrupt, keep_interrupts_masked)) void masked(void) { ++count; }

// CHECK: <nested>:
// CHECK: mflo k0
// CHECK: ins k1,zero,0x8,0x5
// CHECK: sw ra,
// CHECK: sw t9,
// CHECK-NOT: sw s0,
// CHECK: sw at,
// CHECK: jal
// CHECK: lw at,
// CHECK-NEXT: di
// CHECK: mtlo k0
// CHECK: eret
__attribute__((interrupt("vector=hw2"))) void nested(void) { callee(); }
