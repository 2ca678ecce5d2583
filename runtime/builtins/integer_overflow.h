/* Signed arithmetic of INTEGER_BITS bits that traps on overflow, for objects compiled with -ftrapv, and the
   multiplication that reports it, for clang's. */
#include "integer.h"

#if HAS_INTEGER

Signed INTEGER_NAME(__addv, 3)(Signed a, Signed b) {
  if (__builtin_add_overflow(a, b, &a)) __builtin_trap();
  return a;
}

Signed INTEGER_NAME(__subv, 3)(Signed a, Signed b) {
  if (__builtin_sub_overflow(a, b, &a)) __builtin_trap();
  return a;
}

Signed INTEGER_NAME(__mulo, 4)(Signed a, Signed b, int *overflows) {
  *overflows = __builtin_mul_overflow(a, b, &a);
  return a;
}

Signed INTEGER_NAME(__mulv, 3)(Signed a, Signed b) {
  int overflows;
  a = INTEGER_NAME(__mulo, 4)(a, b, &overflows);
  if (overflows) __builtin_trap();
  return a;
}

Signed INTEGER_NAME(__negv, 2)(Signed value) { return INTEGER_NAME(__subv, 3)(0, value); }

Signed INTEGER_NAME(__absv, 2)(Signed value) { return value < 0 ? INTEGER_NAME(__negv, 2)(value) : value; }

#endif
