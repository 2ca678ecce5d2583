/* Taking a float apart, and putting one together. */
#include "float_format.h"

#if HAS_FORMAT

Bits significand_of(Bits magnitude, int *exponent) {
  Bits significand = magnitude << exponent_bits;
  int biased = (int)(magnitude >> fraction_bits);
  if (biased == 0) {
    for (biased = 1; !(significand & TOP_BIT); --biased) significand <<= 1;
  }
  *exponent = biased;
  return significand | TOP_BIT;
}

Bits shift_sticky(Bits value, int count) {
  if (count >= FLOAT_BITS) return value != 0;
  const Bits kept = value >> count;
  return kept | (kept << count != value);
}

Bits round_float(Bits significand, int exponent) {
  if (significand == 0) return 0;
  /* Arithmetic leaves few zeros in front; conversions and cancellation leave many. */
  for (; significand >> (FLOAT_BITS - 8) == 0; exponent -= 8) significand <<= 8;
  for (; !(significand & TOP_BIT); --exponent) significand <<= 1;
  if (exponent >= highest_exponent) return INFINITE;
  if (exponent < 1) {
    significand = shift_sticky(significand, 1 - exponent);
    exponent = 1;
  }
  /* The leading one adds 1 to the exponent, and so may the carry of rounding, up to infinity. */
  const Bits result = ((Bits)(exponent - 1) << fraction_bits) + (significand >> exponent_bits);
  const uint32_t dropped = (uint32_t)significand << (32 - exponent_bits);
  return result + ((dropped | ((uint32_t)result & 1)) > 0x80000000);
}

#endif
