// Long double expressions that are deeper than the x87's stack, conversions in both directions, and results that
// nobody reads.
#include <assert.h>
#include <stdint.h>

#define OPAQUE __attribute__((noinline))

static volatile long double one = 1, two = 2;

OPAQUE static long double deep(const long double* v) {
  return v[0] - (v[1] - (v[2] - (v[3] - (v[4] - (v[5] - (v[6] - (v[7] - (v[8] - (v[9] - v[10] / v[1])))))))));
}

OPAQUE static int compares_deep(const long double* v) {
  return v[0] * (v[1] + (v[2] * (v[3] + (v[4] * (v[5] + (v[6] * (v[7] + v[8]))))))) >
         v[1] * (v[1] + (v[2] * (v[3] + (v[4] * (v[5] + (v[6] * (v[7] + v[8])))))));
}

OPAQUE static long double counted(int* count) { return ++*count; }

OPAQUE static long double swapped_in_a_loop(long double a, long double b, int rounds) {
  while (rounds-- > 0) {
    long double old = a;
    a = b;
    b = old;
  }
  return a - b;
}

int main(void) {
  const long double v[] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12};
  assert(deep(v) == 1);
  assert(!compares_deep(v));
  assert(swapped_in_a_loop(one, two, 3) == 1);

  int count = 0;
  for (int round = 0; round < 20; ++round) counted(&count);
  assert(counted(&count) == 21);

  assert((int)(-7 * one / two) == -3);
  assert((int64_t)(one * 0x1p40L + 0.75L) == (int64_t)1 << 40);
  assert((uint64_t)(one * 0x1.8p63L) == 0xc000000000000000);
  assert((uint32_t)(one * 4000000000.5L) == 4000000000);
  // The rounding mode is as before.
  assert((double)(one / 10) == 0.1);
  assert((float)(two / 3) == 2.0f / 3);

  volatile uint64_t large = 0xc000000000000000;
  volatile int negative = -5;
  assert((long double)large == 0x1.8p63L && (long double)negative == -5);

  const long double nan = (one - 1) / (one - 1);
  assert(nan != nan && !(nan == nan) && !(nan < one) && !(nan <= one) && !(nan > one) && !(nan >= one));
  assert(__builtin_fabsl(-two) == two && __builtin_signbit(-(one - 1)));
}
