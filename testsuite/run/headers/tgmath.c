// FLAGS: -lm
#include <assert.h>
#include <tgmath.h>

#define HAS_TYPE(value, type) _Generic(value, type: 1, default: 0)

int main(void) {
  assert(HAS_TYPE(sqrt(4.0f), float) && HAS_TYPE(sqrt(4), double) && HAS_TYPE(sqrt(4.0L), long double));
  assert(HAS_TYPE(pow(2.0f, 3), double) && HAS_TYPE(ldexp(2.0f, 3), float));
  assert(HAS_TYPE(sqrt(I), float complex) && HAS_TYPE(fabs(1.0 * I), double));
  volatile float nine = 9;
  assert(sqrt(nine) == 3 && fmax(nine, 10) == 10);
}
