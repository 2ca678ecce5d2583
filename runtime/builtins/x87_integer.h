/* Conversions between the x87's format and integers of INTEGER_BITS bits. */
#include "integer.h"
#include "x87.h"

#if HAS_X87 && HAS_INTEGER

#define HALF_RANGE ((long double)(Half)-1 + 1)

/* Each half converts exactly, so the sum is rounded once. */
long double INTEGER_NAME(__floatun, xf)(Unsigned value) { return high_half(value) * HALF_RANGE + low_half(value); }

long double INTEGER_NAME(__float, xf)(Signed value) {
  const long double magnitude = INTEGER_NAME(__floatun, xf)(magnitude_of(value));
  return value < 0 ? -magnitude : magnitude;
}

Unsigned INTEGER_NAME(__fixunsxf, )(long double x) {
  const Extended parts = {x};
  const int power = parts.sign_and_exponent - extended_bias;
  if (power < 0 || (parts.sign_and_exponent & extended_sign)) return 0;
  if (power >= INTEGER_BITS) return (Unsigned)-1;
  return (Unsigned)parts.significand << (INTEGER_BITS - 64) >> (INTEGER_BITS - 1 - power);
}

Signed INTEGER_NAME(__fixxf, )(long double x) {
  return x < 0 ? -INTEGER_NAME(__fixunsxf, )(-x) : INTEGER_NAME(__fixunsxf, )(x);
}

#endif
