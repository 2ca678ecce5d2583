/* Arithmetic on pairs of doubles. Each operation does the leading part in doubles, recovers exactly what that lost,
   and adds the smaller terms to it. The format has no correct rounding: results are good to a few units of 2^-106. */
#include "double_double.h"

#if HAS_DOUBLE_DOUBLE

/* `large` is at least as large as `small`. */
static long double normalized(double large, double small) {
  if (small == 0 || !__builtin_isfinite(large)) return pair(large, 0);
  const double sum = large + small;
  return pair(sum, __builtin_isfinite(sum) ? large - sum + small : 0);
}

static Pair exact_sum(double a, double b) {
  const double sum = a + b, b_share = sum - a;
  return (Pair){.high = sum, .low = (a - (sum - b_share)) + (b - b_share)};
}

/* The first 26 bits, so that products of such parts are exact. */
static double upper_part(double value) {
  union {
    double value;
    uint64_t bits;
  } number = {value};
  number.bits &= (uint64_t)-1 << 27;
  return number.value;
}

static Pair exact_product(double a, double b) {
  /* It must be rounded, and not fused with the subtraction. */
  const volatile double product = a * b;
  const double a1 = upper_part(a), a0 = a - a1, b1 = upper_part(b), b0 = b - b1;
  return (Pair){.high = product, .low = a1 * b1 - product + a1 * b0 + a0 * b1 + a0 * b0};
}

long double __gcc_qadd(long double x, long double y) {
  const Pair a = {x}, b = {y};
  const Pair high = exact_sum(a.high, b.high), low = exact_sum(a.low, b.low);
  if (!__builtin_isfinite(high.high) || (a.high == 0 && b.high == 0)) return pair(high.high, 0);
  const Pair sum = exact_sum(high.high, high.low + low.high);
  return normalized(sum.high, sum.low + low.low);
}

long double __gcc_qsub(long double x, long double y) { return __gcc_qadd(x, -y); }

long double __gcc_qmul(long double x, long double y) {
  const Pair a = {x}, b = {y}, product = exact_product(a.high, b.high);
  if (product.high == 0) return pair(product.high, 0);
  return normalized(product.high, product.low + (a.high * b.low + a.low * b.high));
}

long double __gcc_qdiv(long double x, long double y) {
  const Pair a = {x}, b = {y};
  const double quotient = a.high / b.high;
  if (quotient == 0) return pair(quotient, 0);
  const Pair back = exact_product(quotient, b.high);
  const double rest = a.high - back.high - back.low + a.low - quotient * b.low;
  return normalized(quotient, __builtin_isfinite(rest) ? rest / b.high : 0);
}

#endif
