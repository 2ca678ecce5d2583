/* Multiplication of INTEGER_BITS bits, for a machine that gives only the low half of a product of halves. */
#include "integer.h"

#if HAS_INTEGER

Unsigned INTEGER_NAME(__mul, 3)(Unsigned a, Unsigned b) {
  enum { quarter = HALF_BITS / 2 };
  const Half mask = (Half)-1 >> quarter;
  const Half a0 = low_half(a) & mask, a1 = low_half(a) >> quarter;
  const Half b0 = low_half(b) & mask, b1 = low_half(b) >> quarter;
  /* Neither sum can carry. */
  const Half first = a1 * b0 + (a0 * b0 >> quarter);
  const Half second = a0 * b1 + (first & mask);
  const Half high = a1 * b1 + (first >> quarter) + (second >> quarter);
  return from_halves(high + high_half(a) * low_half(b) + low_half(a) * high_half(b), low_half(a) * low_half(b));
}
ARM_ALIAS(lmul, INTEGER_NAME(__mul, 3));

#endif
