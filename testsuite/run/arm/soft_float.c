// The run-time ABI's helpers, and floats that cross calls in either convention.
// TARGETS: arm
#include <stdlib.h>

#define OUT_OF_LINE __attribute__((noinline, noipa))
#define CHECK(condition) ((condition) ? (void)0 : exit(__LINE__))

#define ORDER(name, type)                                                                               \
  OUT_OF_LINE static int name(type a, type b) {                                                         \
    return (a == b) | (a != b) << 1 | (a < b) << 2 | (a <= b) << 3 | (a > b) << 4 | (a >= b) << 5 |     \
           __builtin_isunordered(a, b) << 6 | __builtin_islessgreater(a, b) << 7 | !(a < b) << 8;       \
  }
ORDER(order_singles, float)
ORDER(order_doubles, double)

struct Pair {
  double first, second;
};
OUT_OF_LINE static struct Pair mix(float a, double b, float c, struct Pair d) {
  return (struct Pair){a + b * d.first, c - d.second / 4};
}

OUT_OF_LINE __attribute__((pcs("aapcs"))) static double in_integers(float a, double b) { return a - b; }
// By the base convention, this is the same function.
OUT_OF_LINE static long long as_bits(void) {
  long long (*volatile function)(int, long long) = (long long (*)(int, long long))(void (*)(void))in_integers;
  return function(0x40400000, 0x3ff0000000000000);
}

int main(void) {
  const double nan = __builtin_nan("");
  CHECK(order_singles(1, 2) == 0x8e && order_singles(2, 2) == 0x129 && order_singles(3, 2) == 0x1b2);
  CHECK(order_doubles(1, 2) == 0x8e && order_doubles(2, 2) == 0x129 && order_doubles(3, 2) == 0x1b2);
  CHECK(order_singles(nan, 2) == 0x142 && order_doubles(1, nan) == 0x142);

  const struct Pair mixed = mix(0.5f, 3, 7, (struct Pair){1e100, 2});
  CHECK(mixed.first == 3 * 1e100 && mixed.second == 6.5);
  CHECK(in_integers(3, 1) == 2 && as_bits() == 0x4000000000000000);

  volatile int negative = -17, five = 5;
  volatile unsigned large = 4000000001;
  volatile long long wide = -10000000019;
  CHECK(negative / five == -3 && negative % five == -2 && large / five == 800000000 && large % five == 1);
  CHECK(wide / five == -2000000003 && wide % five == -4 && (unsigned long long)wide % large == 3097865583);
  CHECK((float)large == 4e9f && (double)negative == -17 && (unsigned)(double)large == large);
  CHECK((long long)(double)wide == wide && (int)(float)negative == -17 && -(double)five == -5);
  return 0;
}
