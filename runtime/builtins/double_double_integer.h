/* Conversions between pairs of doubles and integers of INTEGER_BITS bits. */
#include "double_double.h"
#include "integer.h"

#if HAS_DOUBLE_DOUBLE && HAS_INTEGER

#if INTEGER_BITS == 64
#define HALF_RANGE 0x1p32
#define FROM_HALF(half) ((long double)(double)(half))
#else
#define HALF_RANGE 0x1p64
#define FROM_HALF(half) ((long double)(half))
#endif

long double INTEGER_NAME(__floatun, tf)(Unsigned value) {
  return FROM_HALF(high_half(value)) * HALF_RANGE + FROM_HALF(low_half(value));
}

long double INTEGER_NAME(__float, tf)(Signed value) {
  const long double magnitude = INTEGER_NAME(__floatun, tf)(magnitude_of(value));
  return value < 0 ? -magnitude : magnitude;
}

Unsigned INTEGER_NAME(__fixunstf, )(long double x) {
  const Pair parts = {x};
  const double range = HALF_RANGE * HALF_RANGE;
  if (!(parts.high >= 1)) return 0;
  if (parts.high > range || (parts.high == range && parts.low >= 0)) return (Unsigned)-1;
  const Unsigned whole = parts.high == range ? 0 : (Unsigned)parts.high;
  /* The low part is too small to carry a fraction past an integer. */
  if (parts.high != range && (double)whole != parts.high) return whole;
  const Signed rest = (Signed)parts.low;
  return whole + rest - ((double)rest > parts.low);
}

Signed INTEGER_NAME(__fixtf, )(long double x) {
  return x < 0 ? -INTEGER_NAME(__fixunstf, )(-x) : INTEGER_NAME(__fixunstf, )(x);
}

#endif
