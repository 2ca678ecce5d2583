// Without SSE2, i686 computes on the x87, and rounds each result to its type.
// TARGETS: i686
// RUN: prismcc -O2 -march=i686 -c %s -o x87.o && ! objdump -d x87.o | grep xmm
// RUN: prismcc x87.o -o x87 && %run ./x87
// CHECK: 0 0.333333343 -2 3000000000 1

int printf(const char*, ...);

static volatile float one = 1, tiny = 0x1p-30f;
static volatile double half = 0.5;

__attribute__((noinline)) static float third(float x) { return x / 3; }

int main(void) {
  printf("%g %.9g %d %u %d\n", (one + tiny) - one, third(one), (int)(-5 * half), (unsigned)(half * 6e9), half < one);
}
