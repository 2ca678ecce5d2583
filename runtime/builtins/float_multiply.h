/* Multiplication. */
#include "float_format.h"

#if HAS_FORMAT

/* The high half of the product, with a sticky bit for the low half. */
static inline Bits multiply_sticky(Bits a, Bits b) {
  enum { half = FLOAT_BITS / 2 };
  const Bits mask = (Bits)-1 >> half;
  const Bits a0 = a & mask, a1 = a >> half, b0 = b & mask, b1 = b >> half;
  const Bits lowest = a0 * b0;
  const Bits first = a1 * b0 + (lowest >> half);
  const Bits second = a0 * b1 + (first & mask);
  return (a1 * b1 + (first >> half) + (second >> half)) | (((lowest | second) & mask) != 0);
}

Float FLOAT_NAME(__mul, 3)(Float x, Float y) {
  const Bits sign = (bits_of(x) ^ bits_of(y)) & TOP_BIT;
  const Bits a = without_sign(bits_of(x)), b = without_sign(bits_of(y));
  const Bits large = a < b ? b : a, small = a < b ? a : b;
  if (large > INFINITE) return float_of(quieted(large));
  if (small == 0) return float_of(large == INFINITE ? INVALID : sign);
  if (large == INFINITE) return float_of(sign | INFINITE);

  int first, second;
  const Bits product = multiply_sticky(significand_of(large, &first), significand_of(small, &second));
  return float_of(sign | round_float(product, first + second - bias + 1));
}
ARM_ALIAS(ARM_NAME(, mul), FLOAT_NAME(__mul, 3));

#endif
