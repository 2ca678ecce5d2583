// Instructions with two results: a sum and its carry or overflow, a quotient and its remainder.
#include <assert.h>
#include <limits.h>
#include <stdint.h>

#define OPAQUE __attribute__((noinline))

OPAQUE static unsigned long end_around(unsigned long a, unsigned long b) {
  const unsigned long carry = __builtin_add_overflow(a, b, &a);
  return a + carry;
}

OPAQUE static unsigned less_borrow(unsigned a, unsigned b) { return a - b - (a < b); }
OPAQUE static uint64_t next(uint64_t x) { return x + 1; }
OPAQUE static uint64_t difference(uint64_t x, uint64_t y) { return x - y; }

OPAQUE static int sum_overflows(long a, long b) { return __builtin_add_overflow(a, b, &a); }
OPAQUE static long product_or_zero(long a, long b) { return __builtin_mul_overflow(a, b, &a) ? 0 : a; }

OPAQUE static int divide(int a, int b, int* remainder) {
  *remainder = a % b;
  return a / b;
}

int main(void) {
  int remainder;
  assert(divide(-17, 5, &remainder) == -3 && remainder == -2);
  assert(sum_overflows(LONG_MAX, 1) && sum_overflows(LONG_MIN, -1) && !sum_overflows(-1, -1));
  assert(product_or_zero(LONG_MIN, -1) == 0 && product_or_zero(-3, 4) == -12);
  assert(end_around(ULONG_MAX, 3) == 3 && end_around(1, 3) == 4);
  assert(less_borrow(1, 2) == UINT_MAX - 1 && less_borrow(5, 2) == 3);
  assert(next(0xffffffff) == 0x100000000 && difference(0x100000000, 1) == 0xffffffff);
}
