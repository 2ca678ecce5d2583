// Builtins on numbers, each folded and at run time.
#include <assert.h>
#include <limits.h>

#define BOTH(type, builtin, operand, expected) \
  _Static_assert(builtin(operand) == expected, ""); \
  assert(builtin(*(volatile type *)&(type){operand}) == expected)

int main(void) {
  BOTH(unsigned, __builtin_clz, 0x10000, 15);
  BOTH(unsigned long long, __builtin_ctzll, 1ULL << 40, 40);
  BOTH(unsigned long long, __builtin_popcountll, 0xf0000000ffULL, 12);
  BOTH(unsigned, __builtin_parity, 7, 1);
  BOTH(int, __builtin_ffs, 0, 0);
  BOTH(int, __builtin_clrsb, -2, 30);
  BOTH(unsigned short, __builtin_bswap16, 0x1234, 0x3412);
  BOTH(long long, __builtin_llabs, -5, 5);
  BOTH(double, __builtin_isinf_sign, -__builtin_inf(), -1);
  BOTH(float, __builtin_isnormal, 1e-40f, 0);
  BOTH(long double, !!__builtin_signbit, -0.0L, 1);
  assert(__builtin_copysign(2, -0.0) == -2 && __builtin_fpclassify(0, 1, 2, 3, 4, 5e-324) == 3);

  // The exact result counts, whatever the three types are.
  volatile int minus_one = -1, largest = INT_MAX;
  volatile unsigned long long all_ones = ULLONG_MAX;
  int result;
  unsigned char byte;
  unsigned long long wide;
  assert(__builtin_add_overflow(largest, 1, &result) && result == INT_MIN);
  assert(!__builtin_sub_overflow(minus_one, largest, &result) && result == INT_MIN);
  assert(__builtin_mul_overflow(largest, 2, &result) && !__builtin_mul_overflow(largest, 2, &wide));
  assert(__builtin_add_overflow(minus_one, 0, &byte) && byte == 255);
  assert(!__builtin_add_overflow(all_ones, minus_one, &wide) && wide == ULLONG_MAX - 1);
  assert(__builtin_mul_overflow(all_ones, minus_one, &wide) && wide == 1);
  assert(!__builtin_mul_overflow(minus_one, minus_one, &byte) && __builtin_sub_overflow_p(0u, all_ones, 0LL));

  assert(__builtin_constant_p(3 * 4) && !__builtin_constant_p(largest));
  assert(__builtin_choose_expr(__builtin_types_compatible_p(const int[], int[2]), 1, (void)0));
  return 0;
}
