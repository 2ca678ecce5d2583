// 64-bit sums, differences, products and comparisons with constants, which 32-bit targets do with their carry flag.
// Each is checked against the same operation on 16-bit digits.
#include <stdint.h>
#include <stdlib.h>

static const uint64_t values[] = {0,          1,           255,          0x7fffffff,         0x80000000,
                                  0xffffffff, 0x100000000, 0x1fffffffe,  0x7fffffffffffffff, 0x8000000000000000,
                                  -1ull,      -256ull,     -0x100000000, 0x123456789abcdef0, 0xffffffff00000001};
enum { count = sizeof values / sizeof *values };

static unsigned digit(uint64_t x, int i) { return (uint16_t)(x >> 16 * i); }

static uint64_t slow_sum(uint64_t x, uint64_t y) {
  uint64_t result = 0;
  for (unsigned i = 0, carry = 0; i < 4; i++, carry >>= 16) {
    carry += digit(x, i) + digit(y, i);
    result |= (uint64_t)(uint16_t)carry << 16 * i;
  }
  return result;
}

static uint64_t slow_product(uint64_t x, uint64_t y) {
  uint64_t result = 0;
  for (int i = 0; i < 4; i++)
    for (int j = 0; i + j < 4; j++) result = slow_sum(result, (uint64_t)(digit(x, i) * digit(y, j)) << 16 * (i + j));
  return result;
}

static int slow_order(uint64_t x, uint64_t y) {
  for (int i = 3; i >= 0; i--)
    if (digit(x, i) != digit(y, i)) return digit(x, i) < digit(y, i) ? -1 : 1;
  return 0;
}

#define CHECK(condition) ((condition) ? (void)0 : abort())
#define CHECK_ORDER(x, y, order) \
  CHECK((x < y) == (order < 0) && (x <= y) == (order <= 0) && (x > y) == (order > 0) && (x >= y) == (order >= 0))

static inline __attribute__((always_inline)) void check(uint64_t x, uint64_t y) {
  CHECK(x + y == slow_sum(x, y));
  CHECK(x - y == slow_sum(x, slow_sum(~y, 1)));
  CHECK(y - x == slow_sum(y, slow_sum(~x, 1)));
  CHECK(x * y == slow_product(x, y));
  CHECK(x + (uint32_t)y == slow_sum(x, (uint32_t)y));
  CHECK(x + (uint64_t)(uint32_t)x * (uint32_t)y == slow_sum(x, slow_product((uint32_t)x, (uint32_t)y)));
  CHECK(x + (int64_t)(int32_t)x * (int32_t)y == slow_sum(x, slow_product((int32_t)x, (int32_t)y)));
  const int order = slow_order(x, y), signed_order = slow_order(x ^ 1ull << 63, y ^ 1ull << 63);
  CHECK((x == y) == (order == 0));
  CHECK_ORDER(x, y, order);
  CHECK_ORDER((int64_t)x, (int64_t)y, signed_order);
}

int main(void) {
  for (int i = 0; i < count; i++) {
    volatile uint64_t x = values[i];
    for (int j = 0; j < count; j++) check(x, values[j]);
    check(x, 1);
    check(x, -1);
    check(x, -256);
    check(x, 0x80000000);
    check(x, 0xffffffff);
    check(x, 0x100000000);
    check(x, 0xfffffffe00000005);
    check(x, 0x123456789abcdef0);
  }
}
