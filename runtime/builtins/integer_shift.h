/* Shifts of INTEGER_BITS bits by a variable count, made of shifts of halves. */
#include "integer.h"

#if HAS_INTEGER

typedef PASTE(int, HALF_BITS, _t, ) SignedHalf;

/* The bits that cross between the halves move in two steps, so that a count of zero needs no case of its own. */
Unsigned INTEGER_NAME(__ashl, 3)(Unsigned value, int count) {
  const Half high = high_half(value), low = low_half(value);
  if (count >= HALF_BITS) return from_halves(low << (count - HALF_BITS), 0);
  return from_halves(high << count | low >> 1 >> (HALF_BITS - 1 - count), low << count);
}

Unsigned INTEGER_NAME(__lshr, 3)(Unsigned value, int count) {
  const Half high = high_half(value), low = low_half(value);
  if (count >= HALF_BITS) return high >> (count - HALF_BITS);
  return from_halves(high >> count, low >> count | high << 1 << (HALF_BITS - 1 - count));
}

Unsigned INTEGER_NAME(__ashr, 3)(Unsigned value, int count) {
  const SignedHalf high = high_half(value);
  if (count >= HALF_BITS) return (Signed)(high >> (count - HALF_BITS));
  return from_halves(high >> count, low_half(value) >> count | (Half)high << 1 << (HALF_BITS - 1 - count));
}

ARM_ALIAS(llsl, INTEGER_NAME(__ashl, 3));
ARM_ALIAS(llsr, INTEGER_NAME(__lshr, 3));
ARM_ALIAS(lasr, INTEGER_NAME(__ashr, 3));

#endif
