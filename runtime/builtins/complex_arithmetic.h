/* Multiplication and division of a + bi and c + di. By Annex G of the C standard a number with one infinite part is
   infinite even if the other is a NaN, so a result of two NaNs is worked out again from the operands' directions. */
#include "native_float.h"

#ifdef REAL

typedef _Complex REAL Complex;

#define INFINITE REAL_BUILTIN(inf)()
#define with_sign REAL_BUILTIN(copysign)
#define absolute REAL_BUILTIN(fabs)

static inline int are_nans(Real real, Real imaginary) { return __builtin_isnan(real) && __builtin_isnan(imaginary); }
static int is_infinite(Real real, Real imaginary) { return __builtin_isinf(real) || __builtin_isinf(imaginary); }
static int is_finite(Real real, Real imaginary) { return __builtin_isfinite(real) && __builtin_isfinite(imaginary); }

/* A part of an infinite number becomes 1 or 0, and a NaN in any other becomes 0. Signs stay. */
static Real direction(Real part, int of_infinite) {
  if (!of_infinite && !__builtin_isnan(part)) return part;
  return with_sign(__builtin_isinf(part) ? 1 : 0, part);
}

Complex REAL_NAME(__mul, c3)(Real a, Real b, Real c, Real d) {
  const Real ac = a * c, bd = b * d, ad = a * d, bc = b * c;
  const Real real = ac - bd, imaginary = ad + bc;
  if (!are_nans(real, imaginary)) return __builtin_complex(real, imaginary);

  const int first = is_infinite(a, b), second = is_infinite(c, d);
  if (!first && !second && !is_infinite(ac, bd) && !is_infinite(ad, bc)) return __builtin_complex(real, imaginary);
  a = direction(a, first), b = direction(b, first);
  c = direction(c, second), d = direction(d, second);
  return __builtin_complex(INFINITE * (a * c - b * d), INFINITE * (a * d + b * c));
}

static int underflows(Real part, Real ratio) { return part != 0 && absolute(part * ratio) < SMALLEST_NORMAL; }

/* (a + bi) / (1 + d/c i), where d is no larger than c. A ratio that would lose digits is kept in a smaller unit. */
static Complex divide_by_slope(Real a, Real b, Real c, Real d) {
  const Real ratio = d / c, divisor = 1 + ratio * ratio;
  const Real unit = underflows(1, ratio) ? SMALLEST_NORMAL : 1, units = d / unit / c;
  a /= divisor, b /= divisor;
  return __builtin_complex(a + b * units * unit, b - a * units * unit);
}

/* Smith's method divides by the larger part of the divisor, so that no square can overflow. */
static inline Complex divide(Real a, Real b, Real c, Real d) {
  if (absolute(c) < absolute(d)) {
    /* Both numbers are multiplied by -i. */
    const Real old_a = a, old_c = c;
    a = b, b = -old_a;
    c = d, d = -old_c;
  }
  const Real ratio = d / c;
  /* Digits that a product loses to underflow would count again after the division, so then that comes first. */
  const int loses_digits = underflows(1, ratio) || underflows(a, ratio) || underflows(b, ratio) || underflows(d, ratio);
  if (d != 0 && loses_digits && is_finite(a / c, b / c)) return divide_by_slope(a / c, b / c, c, d);
  if (__builtin_isinf(c + c) || is_infinite(a + a, b + b)) a /= 2, b /= 2, c /= 2, d /= 2;
  const Real divisor = c + d * ratio;
  return __builtin_complex((a + b * ratio) / divisor, (b - a * ratio) / divisor);
}

Complex REAL_NAME(__div, c3)(Real a, Real b, Real c, Real d) {
  const Complex quotient = divide(a, b, c, d);
  if (!are_nans(__real__ quotient, __imag__ quotient)) return quotient;
  if (c == 0 && d == 0) return __builtin_complex(with_sign(INFINITE, c) * a, with_sign(INFINITE, c) * b);

  const int first = is_infinite(a, b) && is_finite(c, d), second = is_finite(a, b) && is_infinite(c, d);
  if (!first && !second) return quotient;
  a = direction(a, first), b = direction(b, first);
  c = direction(c, second), d = direction(d, second);
  const Real size = first ? INFINITE : 0;
  return __builtin_complex(size * (a * c + b * d), size * (b * c - a * d));
}

#endif
