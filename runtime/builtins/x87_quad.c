/* Conversions between the x87's format and quad, which have the same exponents. */
#define FLOAT_BITS 128
#include "float_format.h"
#include "x87.h"

#if HAS_X87 && HAS_FORMAT

enum { extra_bits = fraction_bits - 63 };

Float __extendxftf2(long double x) {
  const Extended parts = {x};
  const Bits bits = (Bits)parts.sign_and_exponent << fraction_bits | (Bits)(parts.significand << 1 >> 1) << extra_bits;
  return float_of(without_sign(bits) > INFINITE ? quieted(bits) : bits);
}

long double __trunctfxf2(Float x) {
  Bits bits = bits_of(x);
  /* A carry out of the fraction goes into the exponent, as it should. */
  const Bits below_half = ((Bits)1 << (extra_bits - 1)) - 1;
  bits = without_sign(bits) > INFINITE ? quieted(bits) : bits + below_half + (bits >> extra_bits & 1);
  const uint16_t top = (uint16_t)(bits >> fraction_bits);
  const uint64_t leading = (top & extended_highest) != 0;
  return (Extended){.significand = leading << 63 | (uint64_t)(bits >> extra_bits) << 1 >> 1, .sign_and_exponent = top}
      .value;
}

#endif
