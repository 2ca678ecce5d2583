// Branches, jump tables and constants whose distances outgrow each of the short forms.
#include <stdlib.h>

static volatile unsigned counter;
static volatile double total;

#define X4(s) s s s s
#define X16(s) X4(X4(s))
#define X256(s) X16(X16(s))
#define STEP counter = counter + 0x12345;
#define NEW_CONSTANT() total = total + (__COUNTER__ + 1000.5);
#define CALL4(m) m() m() m() m()
#define CALL16(m) CALL4(m) CALL4(m) CALL4(m) CALL4(m)
#define CALL64(m) CALL16(m) CALL16(m) CALL16(m) CALL16(m)

// Case 3 leads back to the start, and case 4 lies beyond the filler.
#define SWITCH(name, filler)                                \
  __attribute__((noinline)) static int name(int x, int y) { \
  again:                                                    \
    counter = 0;                                            \
    switch (x--) {                                          \
      case 0: return y + 10;                                \
      case 1: return y * y;                                 \
      case 2: filler return counter / 0x12345;              \
      case 3: goto again;                                   \
      case 4: return counter + 44;                          \
      case 5: return y ^ 55;                                \
      case 6: filler return 66;                             \
      case 7: return counter - y;                           \
      default: return -1;                                   \
    }                                                       \
  }
SWITCH(bytes, X4(STEP))
SWITCH(halves, X256(STEP))
SWITCH(words, X16(X256(X4(STEP))))

static void check_switch(int (*function)(int, int), int steps) {
  const int expected[] = {17, 49, steps, steps, 44, 48, 66, -7, -1};
  for (int x = 0; x < 9; x++)
    if (function(x, 7) != expected[x]) abort();
}

__attribute__((noinline)) static double constants(int rounds) {
  total = 0;
  while (rounds-- > 0) {
    CALL64(NEW_CONSTANT) CALL64(NEW_CONSTANT) CALL64(NEW_CONSTANT) CALL64(NEW_CONSTANT)
  }
  return total;
}

int main(void) {
  check_switch(bytes, 4);
  check_switch(halves, 256);
  check_switch(words, 16384);
  if (constants(0) != 0 || constants(2) != 2 * (256 * 1000.5 + 255 * 128)) abort();
}
