/* The rarer operations on the bits of an integer of INTEGER_BITS bits. The counts of a wide one come from its halves.
 */
#include "integer.h"

#if HAS_INTEGER

int INTEGER_NAME(__clz, 2)(Unsigned value);
int INTEGER_NAME(__ctz, 2)(Unsigned value);
int INTEGER_NAME(__popcount, 2)(Unsigned value);

#if INTEGER_BITS == 32

Unsigned __bswapsi2(Unsigned value) {
  Unsigned swapped = 0;
  for (int index = 0; index < 4; ++index, value >>= 8) swapped = swapped << 8 | (value & 0xff);
  return swapped;
}

#else

#if INTEGER_BITS == 64
#define OF_HALF(operation) __builtin_##operation
Unsigned __bswapdi2(Unsigned value) {
  return from_halves(__builtin_bswap32(low_half(value)), __builtin_bswap32(high_half(value)));
}
#else
#define OF_HALF(operation) __builtin_##operation##ll
#endif

int INTEGER_NAME(__clz, 2)(Unsigned value) {
  return high_half(value) ? OF_HALF(clz)(high_half(value)) : HALF_BITS + OF_HALF(clz)(low_half(value));
}

int INTEGER_NAME(__ctz, 2)(Unsigned value) {
  return low_half(value) ? OF_HALF(ctz)(low_half(value)) : HALF_BITS + OF_HALF(ctz)(high_half(value));
}

int INTEGER_NAME(__popcount, 2)(Unsigned value) {
  return OF_HALF(popcount)(high_half(value)) + OF_HALF(popcount)(low_half(value));
}

Unsigned INTEGER_NAME(__neg, 2)(Unsigned value) { return -value; }

/* These give 0, 1 or 2, and ARM's one less. */
long INTEGER_NAME(__cmp, 2)(Signed a, Signed b) { return (a >= b) + (a > b); }
long INTEGER_NAME(__ucmp, 2)(Unsigned a, Unsigned b) { return (a >= b) + (a > b); }
#ifdef __ARM_EABI__
int __aeabi_lcmp(Signed a, Signed b) { return (a > b) - (a < b); }
int __aeabi_ulcmp(Unsigned a, Unsigned b) { return (a > b) - (a < b); }
#endif

#endif

int INTEGER_NAME(__parity, 2)(Unsigned value) { return INTEGER_NAME(__popcount, 2)(value) & 1; }

int INTEGER_NAME(__ffs, 2)(Unsigned value) { return value ? INTEGER_NAME(__ctz, 2)(value) + 1 : 0; }

int INTEGER_NAME(__clrsb, 2)(Signed value) {
  return INTEGER_NAME(__clz, 2)((Unsigned)(value < 0 ? ~value : value) << 1 | 1);
}

#endif
