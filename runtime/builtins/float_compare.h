/* Comparisons. libgcc's give a number that compares with zero as the operands do with each other; they differ in
   what a NaN gives, so that the comparison then fails. */
#include "float_format.h"

#if HAS_FORMAT

enum { less = -1, equal, greater, unordered };

long FLOAT_NAME(__le, 2)(Float x, Float y) {
  const Bits a = bits_of(x), b = bits_of(y);
  if (without_sign(a) > INFINITE || without_sign(b) > INFINITE) return unordered;
  if (a == b || without_sign(a | b) == 0) return equal;
  /* With a sign on either, the order of the bit patterns is the reverse of that of the numbers. */
  return (a < b) == !((a | b) & TOP_BIT) ? less : greater;
}
ALIAS(FLOAT_NAME(__lt, 2), FLOAT_NAME(__le, 2));
ALIAS(FLOAT_NAME(__eq, 2), FLOAT_NAME(__le, 2));
ALIAS(FLOAT_NAME(__ne, 2), FLOAT_NAME(__le, 2));
ALIAS(FLOAT_NAME(__cmp, 2), FLOAT_NAME(__le, 2));

long FLOAT_NAME(__ge, 2)(Float x, Float y) { return -FLOAT_NAME(__le, 2)(y, x); }
ALIAS(FLOAT_NAME(__gt, 2), FLOAT_NAME(__ge, 2));

long FLOAT_NAME(__unord, 2)(Float x, Float y) { return FLOAT_NAME(__le, 2)(x, y) == unordered; }
ARM_ALIAS(ARM_NAME(, cmpun), FLOAT_NAME(__unord, 2));

#ifdef __ARM_EABI__
#define ARM_COMPARISON(name, test) \
  int PASTE(__aeabi_, ARM_NAME(, name), , )(Float x, Float y) { return FLOAT_NAME(__le, 2) test; }
ARM_COMPARISON(cmpeq, (x, y) == equal)
ARM_COMPARISON(cmplt, (x, y) == less)
ARM_COMPARISON(cmple, (x, y) <= equal)
ARM_COMPARISON(cmpgt, (y, x) == less)
ARM_COMPARISON(cmpge, (y, x) <= equal)
#endif

#endif
