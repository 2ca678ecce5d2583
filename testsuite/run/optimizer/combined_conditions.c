// Conditions that only several earlier ones settle, and ones that a NaN leaves open.
#include <assert.h>

#ifdef __OPTIMIZE__
void never_defined(void);
#else
#define never_defined __builtin_abort
#endif

__attribute__((noinline)) void settled(int a, int b, double x, double y) {
  if (a <= b && a != b && !(a < b)) never_defined();
  if (x == x && y == y && !(x >= y) && !(x < y)) never_defined();
}

__attribute__((noinline)) int only_unordered(double x, double y) {
  if (x == x && !(x >= y) && !(x < y)) return 1;
  return 0;
}

int main(void) {
  settled(1, 2, 1, 2);
  assert(only_unordered(1, __builtin_nan("")) && !only_unordered(1, 2));
}
