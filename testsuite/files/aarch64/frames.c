// TARGETS: aarch64
// RUN: prismcc -O2 -c %s -o code.o && %target-objdump -d --no-show-raw-insn code.o

long take(void*);

// One instruction makes a small frame, and one takes it down.
// CHECK: <small>:
// CHECK-NEXT: stp x30, x19, [sp, #-48]!
// CHECK: ldp x30, x19, [sp], #48
// CHECK-NEXT: ret
long small(long kept) {
  char buffer[32];
  return take(buffer) + kept;
}

// CHECK: <huge>:
// CHECK-NEXT: str x30, [sp, #-16]!
// CHECK-NEXT: mov w16, #0x2000000
// CHECK-NEXT: sub sp, sp, x16
long huge(void) {
  char buffer[1 << 25];
  return take(buffer) + 1;
}

// CHECK: <dynamic>:
// CHECK-NEXT: stp x29, x30, [sp, #-{{\d+}}]!
// CHECK-NEXT: mov x29, sp
// CHECK: mov sp, x29
long dynamic(int size) { return take(__builtin_alloca(size)) + 1; }
