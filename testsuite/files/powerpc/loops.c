// TARGETS: powerpc64le powerpc
// RUN: prismcc -O2 -c %s -o a.o && %target-objdump -d --no-show-raw-insn a.o

// CHECK: <sum>:
// CHECK: mtctr
// CHECK: lwzu
// CHECK-NEXT: add
// CHECK-NEXT: bdnz
int sum(const int* from, int count) {
  int total = 0;
  for (int i = 0; i < count; i++) total += from[i];
  return total;
}

// A call may change the count register.
// CHECK: <calls>:
// CHECK-NOT: bdnz
// CHECK: addic.
// CHECK-NEXT: bne
void take(void);
void calls(int count) {
  for (int i = 0; i < count; i++) take();
}

// CHECK: <three_ways>:
// CHECK-NEXT: cmpw
// CHECK-NOT: cmpw
// CHECK: <fused>:
void three_ways(int x, int y, int* less, int* more) {
  if (x < y) {
    *less = 1;
  } else if (x > y) {
    *more = 1;
  }
}

// CHECK-NEXT: fmadd
// RUN(ROUNDED): prismcc -O2 -ffp-contract=off -S %s -o -
// ROUNDED-NOT: fmadd
double fused(double x, double y, double z) { return x * y + z; }

// CHECK: <rounded_twice>:
// CHECK-NEXT: fmul
// CHECK-NEXT: fadd
__attribute__((optimize("-ffp-contract=off"))) double rounded_twice(double x, double y, double z) { return x * y + z; }
