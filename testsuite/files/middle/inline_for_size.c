// At -Os a function with one call is inlined, unless that call is copied along with an `always_inline` function.
// RUN: prismcc -Os -c %s -o test.o && nm test.o
// CHECK: t copied
// CHECK-NOT: single
int step(int);
static int single(int x) { return step(step(x) * 3) + step(x + 1) * step(x + 2) - step(x ^ 5); }
static int copied(int x) { return step(step(x) * 5) + step(x + 3) * step(x + 4) - step(x ^ 6); }
static inline __attribute__((always_inline)) int wrapper(int x) { return copied(x) + 1; }

int first(int x) { return wrapper(x) + single(x); }
int second(int x) { return wrapper(x) * 2; }
