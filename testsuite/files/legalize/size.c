// At -Os a sparse switch gets no table, a long copy is a call, and the ways out of a function share one epilogue.
// TARGETS: mips
// RUN: prismcc -Os -fno-pic -c %s -o test.o && %target-objdump -dr --no-show-raw-insn test.o
int callee(int);

// CHECK: <sparse>:
// CHECK-NOT: .rodata
// CHECK: jr ra
// CHECK-NOT: jr
int sparse(int x) {
  switch (x) {
    case 0: return callee(3) + 1;
    case 7: return callee(4) * x;
    case 14: return callee(5) ^ 9;
    case 21: return callee(6) >> 1;
    case 28: return callee(7) | 64;
  }
  return 0;
}

// CHECK: <copy>:
// CHECK: memcpy
struct Words { int each[8]; };
void copy(struct Words* to, const struct Words* from) { *to = *from; }
