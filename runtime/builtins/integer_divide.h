/* Division of INTEGER_BITS bits. In general it finds one bit of the quotient at a time, from the highest that can be
   set, which is small and quick for small quotients. A wide type leaves the common cases to the narrower division. */
#include "integer.h"

#if HAS_INTEGER

#ifdef __ARM_EABI__
int __aeabi_idiv0(int result);
long long __aeabi_ldiv0(long long result);
#endif

static inline Unsigned divide_by_zero(Unsigned dividend) {
#ifdef __ARM_EABI__
  const Unsigned result = dividend ? (Unsigned)-1 : 0;
  return INTEGER_BITS == 32 ? (Unsigned)__aeabi_idiv0(result) : (Unsigned)__aeabi_ldiv0(result);
#else
  /* Whatever the machine does for its own division. */
  volatile unsigned zero = 0;
  return (unsigned)dividend / zero;
#endif
}

/* Leaves the remainder in `rest`, which holds the dividend. */
static inline Unsigned divide(Unsigned *rest, Unsigned divisor) {
  if (divisor == 0) return divide_by_zero(*rest);
#if INTEGER_BITS > 32
  if (high_half(*rest | divisor) == 0) {
    const Half quotient = low_half(*rest) / low_half(divisor);
    *rest = low_half(*rest) - quotient * low_half(divisor);
    return quotient;
  }
#endif
#if INTEGER_BITS > 32 && !defined __OPTIMIZE_SIZE__
  /* Short division, with a quarter of the bits for a digit. */
  enum { digit_bits = HALF_BITS / 2 };
  if (divisor >> digit_bits == 0) {
    const Half small = low_half(divisor), high = high_half(*rest), low = low_half(*rest);
    const Half middle = high % small << digit_bits | low >> digit_bits;
    const Half last = middle % small << digit_bits | (low << digit_bits >> digit_bits);
    *rest = last % small;
    return from_halves(high / small, middle / small << digit_bits | last / small);
  }
#endif
  int steps = 1;
  for (; divisor <= *rest >> 4; steps += 4) divisor <<= 4;
  for (; divisor <= *rest >> 1; steps += 1) divisor <<= 1;
  Unsigned quotient = 0;
  do {
    quotient <<= 1;
    if (*rest >= divisor) {
      *rest -= divisor;
      quotient |= 1;
    }
    divisor >>= 1;
  } while (--steps);
  return quotient;
}

#if defined __ARM_EABI__ && INTEGER_BITS == 32

/* The quotient goes in r0 and the remainder in r1, so one function serves both names. */
typedef union {
  uint64_t registers;
  struct {
    Unsigned quotient, remainder;
  };
} Division;

uint64_t __aeabi_uidivmod(Unsigned dividend, Unsigned divisor) {
  const Unsigned quotient = divide(&dividend, divisor);
  return (Division){.quotient = quotient, .remainder = dividend}.registers;
}

uint64_t __aeabi_idivmod(Signed dividend, Signed divisor) {
  Division result = {__aeabi_uidivmod(magnitude_of(dividend), magnitude_of(divisor))};
  if ((dividend ^ divisor) < 0) result.quotient = -result.quotient;
  if (dividend < 0) result.remainder = -result.remainder;
  return result.registers;
}

ALIAS(__aeabi_uidiv, __aeabi_uidivmod);
ALIAS(__aeabi_idiv, __aeabi_idivmod);

#else

Unsigned INTEGER_NAME(__udivmod, 4)(Unsigned dividend, Unsigned divisor, Unsigned *remainder) {
  const Unsigned quotient = divide(&dividend, divisor);
  if (remainder) *remainder = dividend;
  return quotient;
}

Signed INTEGER_NAME(__divmod, 4)(Signed dividend, Signed divisor, Signed *remainder) {
  Unsigned rest;
  const Unsigned quotient = INTEGER_NAME(__udivmod, 4)(magnitude_of(dividend), magnitude_of(divisor), &rest);
  if (remainder) *remainder = dividend < 0 ? -rest : rest;
  return (dividend ^ divisor) < 0 ? -quotient : quotient;
}

#ifndef __ARM_EABI__
Unsigned INTEGER_NAME(__udiv, 3)(Unsigned dividend, Unsigned divisor) {
  return INTEGER_NAME(__udivmod, 4)(dividend, divisor, 0);
}

Signed INTEGER_NAME(__div, 3)(Signed dividend, Signed divisor) {
  return INTEGER_NAME(__divmod, 4)(dividend, divisor, 0);
}

Unsigned INTEGER_NAME(__umod, 3)(Unsigned dividend, Unsigned divisor) {
  INTEGER_NAME(__udivmod, 4)(dividend, divisor, &dividend);
  return dividend;
}

Signed INTEGER_NAME(__mod, 3)(Signed dividend, Signed divisor) {
  INTEGER_NAME(__divmod, 4)(dividend, divisor, &dividend);
  return dividend;
}
#endif

#endif
#endif
