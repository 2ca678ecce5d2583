// A carry that is added to the very sum that it came from, or to the upper half of a wider one.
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

int main(void) {
  assert(end_around(ULONG_MAX, 3) == 3 && end_around(1, 3) == 4);
  assert(less_borrow(1, 2) == UINT_MAX - 1 && less_borrow(5, 2) == 3);
  assert(next(0xffffffff) == 0x100000000 && difference(0x100000000, 1) == 0xffffffff);
}
