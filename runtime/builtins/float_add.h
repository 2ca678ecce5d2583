/* Addition and subtraction. */
#include "float_format.h"

#if HAS_FORMAT

Float FLOAT_NAME(__add, 3)(Float x, Float y) {
  Bits a = bits_of(x), b = bits_of(y);
  if (without_sign(a) < without_sign(b)) {
    a = b;
    b = bits_of(x);
  }
  const Bits large = without_sign(a), small = without_sign(b);
  if (large > INFINITE) return float_of(quieted(a));
  if ((a ^ b) == TOP_BIT) return float_of(large == INFINITE ? INVALID : 0);
  if (large == INFINITE || small == 0) return float_of(a);

  /* One bit of room is left for a carry. */
  int exponent, small_exponent;
  Bits sum = significand_of(large, &exponent) >> 1;
  Bits addend = significand_of(small, &small_exponent);
  addend = shift_sticky(addend, exponent - small_exponent + 1);
  sum = (a ^ b) & TOP_BIT ? sum - addend : sum + addend;
  return float_of((a & TOP_BIT) | round_float(sum, exponent + 1));
}

Float FLOAT_NAME(__neg, 2)(Float x) { return float_of(bits_of(x) ^ TOP_BIT); }

Float FLOAT_NAME(__sub, 3)(Float x, Float y) { return FLOAT_NAME(__add, 3)(x, FLOAT_NAME(__neg, 2)(y)); }

ARM_ALIAS(ARM_NAME(, add), FLOAT_NAME(__add, 3));
ARM_ALIAS(ARM_NAME(, neg), FLOAT_NAME(__neg, 2));
ARM_ALIAS(ARM_NAME(, sub), FLOAT_NAME(__sub, 3));
#ifdef __ARM_EABI__
Float PASTE(__aeabi_, ARM_NAME(, rsub), , )(Float x, Float y) { return FLOAT_NAME(__sub, 3)(y, x); }
#endif

#endif
