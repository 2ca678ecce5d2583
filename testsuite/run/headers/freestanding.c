// FLAGS: -ffreestanding
/* The compiler's own headers agree with the types that they describe. */
#include <float.h>
#include <iso646.h>
#include <limits.h>
#include <stdalign.h>
#include <stdbool.h>
#include <stdckdint.h>
#include <stddef.h>
#include <stdint.h>

#define HAS_TYPE(value, type) _Generic(value, type: true, default: false)

_Static_assert(HAS_TYPE(sizeof 0, size_t) and HAS_TYPE((char *)0 - (char *)0, ptrdiff_t) and HAS_TYPE(L'a', wchar_t), "");
_Static_assert(HAS_TYPE(INT64_C(1), int64_t) and HAS_TYPE(UINTMAX_MAX, uintmax_t) and HAS_TYPE(SIZE_MAX, size_t), "");
_Static_assert(ULONG_MAX == ~0UL and LLONG_MIN == -LLONG_MAX - 1 and (CHAR_MIN < 0) == ((char)-1 < 0), "");
_Static_assert(UINTPTR_MAX == (uintptr_t)-1 and INT_FAST16_MAX == (uint_fast16_t)-1 / 2, "");
_Static_assert(alignof(max_align_t) >= alignof(long double), "");

int main(void) {
  volatile float single = 1 + FLT_EPSILON / 2;
  volatile double full = 1 + DBL_EPSILON;
  volatile long double smallest = LDBL_TRUE_MIN;
  if (single != 1 or full == 1 or smallest == 0 or smallest / 2 != 0) return 1;
  if (FLT_MAX != 0x1.fffffep127f or DBL_MIN != 0x1p-1022) return 2;

  int8_t sum;
  return not ckd_add(&sum, 100, 28) or ckd_add(&sum, 100, 27) or sum != INT8_MAX;
}
