// Without SSE, expressions are computed in long double, as FLT_EVAL_METHOD says. Assignments and casts round.
// TARGETS: i686
// FLAGS: -march=i686
#include <float.h>
#include <math.h>

_Static_assert(FLT_EVAL_METHOD == 2 && sizeof(float_t) == sizeof(long double) && sizeof(double_t) == sizeof(long double), "");

volatile float large = 1e30f, one = 1, tiny = 0x1p-30f;
volatile double unit = 1, speck = 0x1p-60;

static __attribute__((noinline)) float same(float value) { return value; }

int main(void) {
  if (large * large / large != large || unit + speck - unit != speck || -(one + tiny) == -one) return 1;
  if ((float)(one + tiny) != one || (double)(unit + speck) != unit || same(one + tiny) != one) return 2;
  float rounded = one + tiny;
  double wider = one + tiny;
  long double widest = unit + speck;
  if (rounded != one || wider != 1 + 0x1p-30 || widest != 1 + 0x1p-60L) return 3;
  rounded -= one + tiny;
  if (rounded != -tiny || (int)(one - tiny) != 0) return 4;
  return 0;
}
