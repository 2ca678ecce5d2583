/* Conversion to FLOAT_BITS bits from the format of SOURCE_BITS. A NaN keeps what fits of its payload. */
#include "float_format.h"

#if HAS_FORMAT && HAS_FORMAT_OF(SOURCE_BITS)

typedef UNSIGNED(SOURCE_BITS) SourceBits;

#if FLOAT_BITS > SOURCE_BITS
#define CONVERSION PASTE(__extend, MODE_OF(SOURCE_BITS), MODE_OF(FLOAT_BITS), 2)
static inline Bits resized(SourceBits bits) { return (Bits)bits << (FLOAT_BITS - SOURCE_BITS); }
#else
#define CONVERSION PASTE(__trunc, MODE_OF(SOURCE_BITS), MODE_OF(FLOAT_BITS), 2)
static inline Bits resized(SourceBits bits) {
  return (Bits)(bits >> (SOURCE_BITS - FLOAT_BITS)) | (bits << FLOAT_BITS != 0);
}
#endif

Float CONVERSION(PASSED(SOURCE_BITS) x) {
  enum { source_exponent_bits = EXPONENT_BITS_OF(SOURCE_BITS), source_highest = (1 << source_exponent_bits) - 1 };
  const SourceBits bits = (union {
                            PASSED(SOURCE_BITS) value;
                            SourceBits bits;
                          }){x}
                              .bits;
  const Bits sign = bits >> (SOURCE_BITS - 1) ? TOP_BIT : 0;
  const int exponent = (int)(bits >> (SOURCE_BITS - 1 - source_exponent_bits)) & source_highest;
  const Bits fraction = without_sign(resized(bits << source_exponent_bits));
  if (exponent == source_highest) {
    const Bits payload = fraction >> exponent_bits;
    return float_of(sign | (fraction == 0 ? INFINITE : payload == 0 ? INVALID : quieted(INFINITE | payload)));
  }
  const int rebias = bias - source_highest / 2;
  return float_of(sign |
                  (exponent ? round_float(fraction | TOP_BIT, exponent + rebias) : round_float(fraction, 1 + rebias)));
}

#if FLOAT_BITS == 32
ARM_ALIAS(d2f, CONVERSION);
#else
ARM_ALIAS(f2d, CONVERSION);
#endif

#endif
