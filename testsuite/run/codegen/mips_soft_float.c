// Soft float on MIPS: arguments, results and arithmetic. No float crosses into the C library, which has an FPU.
// TARGETS: mips mipsel mips64el
// FLAGS: -msoft-float --rtlib=prismcc -Wl,--no-warn-mismatch
#include <stdarg.h>

#define APART __attribute__((noipa))

struct Pair {
  float x;
  double y;
};

APART static double mixed(float a, int b, double c, float d) { return a * b + c / d; }
APART static struct Pair swapped(struct Pair pair) { return (struct Pair){pair.y, pair.x}; }
APART static _Complex double squared(_Complex double z) { return z * z; }
APART static long double halved(long double x) { return x / 2; }

APART static double sum(int count, ...) {
  va_list rest;
  va_start(rest, count);
  double total = 0;
  while (count-- > 0) total += va_arg(rest, double);
  va_end(rest);
  return total;
}

int main(void) {
  if (mixed(-1.5F, 4, 9, 2) != -1.5) return 1;
  const struct Pair pair = swapped((struct Pair){1.25F, -8});
  if (pair.x != -8 || pair.y != 1.25) return 2;
  if (squared(1 + 2i) != -3 + 4i) return 3;
  if (halved(5) != 2.5L) return 4;
  return sum(3, 0.5, 1.5, 4.0) != 6;
}
