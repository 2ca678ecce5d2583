/* Division, one bit of the quotient at a time. */
#include "float_format.h"

#if HAS_FORMAT

Float FLOAT_NAME(__div, 3)(Float x, Float y) {
  const Bits sign = (bits_of(x) ^ bits_of(y)) & TOP_BIT;
  const Bits a = without_sign(bits_of(x)), b = without_sign(bits_of(y));
  if (a > INFINITE || b > INFINITE) return float_of(quieted(a > b ? a : b));
  if (a == INFINITE || b == 0) return float_of(a == b ? INVALID : sign | INFINITE);
  if (a == 0 || b == INFINITE) return float_of(sign);

  int first, second;
  Bits rest = significand_of(a, &first) >> 1;
  const Bits divisor = significand_of(b, &second) >> 1;
  /* The first bit may be zero. After the fraction come one bit to round by and a sticky one. */
  enum { steps = fraction_bits + 4 };
  Bits quotient = 0;
  for (int step = steps; step != 0; --step) {
    quotient <<= 1;
    if (rest >= divisor) {
      rest -= divisor;
      quotient |= 1;
    }
    rest <<= 1;
  }
  return float_of(sign | round_float(quotient | (rest != 0), first - second + bias + FLOAT_BITS - steps));
}
ARM_ALIAS(ARM_NAME(, div), FLOAT_NAME(__div, 3));

#endif
