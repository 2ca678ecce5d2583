// 64-bit arithmetic uses the carry flag and the long multiplies.
// TARGETS: arm
// RUN: prismcc -O2 -c %s -o t.o && %target-objdump -d --no-show-raw-insn t.o
// RUN: prismcc -O2 -marm -c %s -o t.o && %target-objdump -d --no-show-raw-insn t.o

// CHECK: <sum>:
// CHECK-NEXT: adds r0, r0, r2
// CHECK-NEXT: adc
// CHECK-NEXT: bx lr
long long sum(long long a, long long b) { return a + b; }

// CHECK: <difference>:
// CHECK-NEXT: subs r0, r0, r2
// CHECK-NEXT: sbc
// CHECK-NEXT: bx lr
long long difference(long long a, long long b) { return a - b; }

// CHECK: <product>:
// CHECK-NEXT: smull r0, r1,
// CHECK-NEXT: bx lr
long long product(int a, int b) { return (long long)a * b; }

// CHECK: <accumulate>:
// CHECK-NEXT: umlal r0, r1,
// CHECK-NEXT: bx lr
unsigned long long accumulate(unsigned long long sum, unsigned a, unsigned b) {
  return sum + (unsigned long long)a * b;
}

// CHECK: <less>:
// CHECK-NEXT: cmp r0, r2
// CHECK-NEXT: sbcs
// CHECK: movlt r0, #1
int less(long long a, long long b) { return a < b; }
