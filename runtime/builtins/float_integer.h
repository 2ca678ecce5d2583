/* Conversions between floats of FLOAT_BITS bits and integers of INTEGER_BITS. A float that is out of range gives the
   nearest integer, and a NaN gives zero. */
#include "float_format.h"
#include "integer.h"

#if HAS_FORMAT && HAS_INTEGER

#define TO_FLOAT(kind) PASTE(__float, kind, INTEGER_MODE, MODE_OF(FLOAT_BITS))
#define TO_INTEGER(kind) PASTE(__fix, kind, MODE_OF(FLOAT_BITS), INTEGER_MODE)

Float TO_FLOAT(un)(Unsigned value) {
  int exponent = bias + FLOAT_BITS - 1;
#if INTEGER_BITS > FLOAT_BITS
  /* Four bits at a time leave enough below the fraction for rounding. */
  for (; value >> FLOAT_BITS != 0; exponent += 4) value = value >> 4 | ((value & 15) != 0);
#endif
  return float_of(round_float((Bits)value, exponent));
}

Float TO_FLOAT()(Signed value) {
  return float_of(bits_of(TO_FLOAT(un)(magnitude_of(value))) | (value < 0 ? TOP_BIT : 0));
}

Unsigned TO_INTEGER(uns)(Float x) {
  const Bits bits = bits_of(x), significand = bits << exponent_bits | TOP_BIT;
  const int power = (int)(bits >> fraction_bits) - bias;
  if (power < 0 || bits > INFINITE) return 0;
  if (power >= INTEGER_BITS || bits == INFINITE) return (Unsigned)-1;
#if INTEGER_BITS > FLOAT_BITS
  const Unsigned leading = (Unsigned)significand << (INTEGER_BITS - FLOAT_BITS);
#else
  const Unsigned leading = (Unsigned)(significand >> (FLOAT_BITS - INTEGER_BITS));
#endif
  return leading >> (INTEGER_BITS - 1 - power);
}

Signed TO_INTEGER()(Float x) {
  const Unsigned magnitude = TO_INTEGER(uns)(float_of(without_sign(bits_of(x))));
  if (bits_of(x) & TOP_BIT) return magnitude > SIGNED_MAX ? ~SIGNED_MAX : -magnitude;
  return magnitude > SIGNED_MAX ? SIGNED_MAX : magnitude;
}

#if INTEGER_BITS == 32
ARM_ALIAS(ARM_NAME(i2, ), TO_FLOAT());
ARM_ALIAS(ARM_NAME(ui2, ), TO_FLOAT(un));
ARM_ALIAS(ARM_NAME(, 2iz), TO_INTEGER());
ARM_ALIAS(ARM_NAME(, 2uiz), TO_INTEGER(uns));
#else
ARM_ALIAS(ARM_NAME(l2, ), TO_FLOAT());
ARM_ALIAS(ARM_NAME(ul2, ), TO_FLOAT(un));
ARM_ALIAS(ARM_NAME(, 2lz), TO_INTEGER());
ARM_ALIAS(ARM_NAME(, 2ulz), TO_INTEGER(uns));
#endif

#endif
