// TARGETS: x86_64 i686
// The x87's stack, flags as outputs, dialects, and more operands than there are registers.
#include "inputs/family.h"

#define OPAQUE __attribute__((noipa))

OPAQUE static double root(double value) {
  __asm__("fsqrt" : "+t"(value));
  return value;
}

OPAQUE static long double scaled(long double value, float exponent) {
  long double result;
  __asm__("fscale" : "=t"(result) : "0"(value), "u"(exponent));
  return result;
}

OPAQUE static double times_logarithm(double factor, double power) {
  double result;
  __asm__("fyl2x" : "=t"(result) : "0"(power), "u"(factor) : "st(1)");
  return result;
}

OPAQUE static int carries(unsigned first, unsigned second) {
  int carry;
  __asm__("{addl %2, %0|add %0, %2}" : "+r"(first), "=@ccc"(carry) : "g"(second));
  return carry;
}

OPAQUE static int sum(const int* v) {
  int total = 0;
  __asm__("addl %1, %0; addl %2, %0; addl %3, %0; addl %4, %0; addl %5, %0; addl %6, %0; addl %7, %0; addl %8, %0"
          : "+&r"(total)
          : "g"(v[0]), "g"(v[1]), "g"(v[2]), "g"(v[3]), "g"(v[4]), "g"(v[5]), "g"(v[6]), "g"(v[7])
          : "ebx", "cc");
  return total;
}

int main(void) {
  // A value left on the stack would overflow it.
  for (int round = 0; round < 10; ++round) CHECK(root(9) == 3 && scaled(3, 2) == 12 && times_logarithm(5, 8) == 15);
  CHECK(carries(-1, 1) && !carries(1, 1));
  CHECK(sum((const int[]){1, 2, 3, 4, 5, 6, 7, 8}) == 36);
}
