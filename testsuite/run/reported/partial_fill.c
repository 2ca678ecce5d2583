// A memset that covers a part of a scalar changes just those bytes.
#include <string.h>

// Compares with the same fill of a variable that stays in memory.
#define CHECK_FILL(Type, start, first, count)                 \
  do {                                                        \
    static volatile Type source = start;                      \
    static Type expected, actual;                             \
    Type local = source;                                      \
    memset((char *)&local + (first), 0x41, count);            \
    actual = local;                                           \
    expected = source;                                        \
    fill((char *)&expected + (first), 0x41, count);           \
    if (actual != expected) return __LINE__;                  \
  } while (0)

static void *(*volatile fill)(void *, int, size_t) = memset;
typedef char *Pointer;

int main(void) {
  CHECK_FILL(float, 1.5f, 1, 2);
  CHECK_FILL(double, 1.5, 0, 3);
  CHECK_FILL(double, 1.5, 3, 5);
  CHECK_FILL(Pointer, 0, 1, 3);
  CHECK_FILL(long double, 1.5L, 2, 3);
#ifdef __SIZEOF_INT128__
  CHECK_FILL(__int128, -2, 9, 3);
  CHECK_FILL(__int128, -2, 0, 11);
  CHECK_FILL(__int128, -2, 1, 3);
#endif
  return 0;
}
