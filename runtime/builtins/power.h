/* `__builtin_powi`, by repeated squaring. */
#include "native_float.h"

#ifdef REAL

Real REAL_NAME(__powi, f2)(Real base, int power) {
  unsigned rest = power < 0 ? -(unsigned)power : (unsigned)power;
  Real result = rest & 1 ? base : 1;
  while (rest >>= 1) {
    base *= base;
    if (rest & 1) result *= base;
  }
  return power < 0 ? 1 / result : result;
}

#endif
