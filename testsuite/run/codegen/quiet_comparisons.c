// FLAGS: -lm
// TARGETS: x86_64 i686 aarch64 arm powerpc64le mips
// Asking what kind of number a NaN is, or comparing it with the macros of <math.h>, raises no exception.
#include <assert.h>
#include <fenv.h>
#include <math.h>

int main(void) {
  volatile double unknown = NAN, one = 1;
  feclearexcept(FE_ALL_EXCEPT);
  assert(!isfinite(unknown) && !isnormal(unknown) && fpclassify(unknown) == FP_NAN);
  assert(!isless(unknown, one) && !isgreaterequal(unknown, one) && !islessgreater(unknown, one));
  assert(isnan(sqrt(unknown)));
  assert(!fetestexcept(FE_INVALID));
  return 0;
}
