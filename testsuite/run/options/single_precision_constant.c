// A constant without a suffix is a float. The limits of double keep their type.
// FLAGS: -fsingle-precision-constant
#include <float.h>

_Static_assert(_Generic(0.1, float: 1) && _Generic(0x1p3, float: 1) && _Generic(0.1L, long double: 1), "");
_Static_assert(_Generic(DBL_MAX, double: 1), "");

volatile double one = 1, ten = 10;

int main(void) {
  if (0.1 != 0.1f || 0.1 == one / ten) return 1;
  return one + DBL_EPSILON == one;
}
