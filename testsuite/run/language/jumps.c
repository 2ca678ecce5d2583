// Jumps into statements, case ranges, local labels and computed gotos.
#include <assert.h>

void never_defined(void);

static int duff(int count) {
  int sum = 0;
  switch (count % 3) {
    int unreached;
    do {
      case 0: sum++;
      case 2: sum++;
      case 1: unreached = 1, sum += unreached;
    } while ((count -= 3) > 0);
  }
  return sum;
}

static int classify(unsigned value) {
  switch (value) {
    case 'a' ... 'z': case '_': return 1;
    case 0x7ffffff0 ... 0x80000010: return 2;
    case 0xffffffff: return 3;
    default: return 0;
  }
}

static int interpret(const char *program) {
  static const void *const operations[] = {&&stop, &&increment, &&twice};
  static const int distances[] = {&&stop - &&stop, &&increment - &&stop, &&twice - &&stop};
  int value = 0;
  goto *operations[(int)*program++];
increment:
  value++;
  goto *(&&stop + distances[(int)*program++]);
twice:
  value *= 2;
  goto *operations[(int)*program++];
stop:
  return value;
}

#define FIRST_ABOVE(limit) ({ __label__ found; int n = 1; for (;; n *= 2) if (n > limit) goto found; found: n; })

int main(void) {
  assert(duff(7) == 7 && duff(9) == 9);
  assert(classify('q') == 1 && classify('_') == 1 && classify(0x7fffffff) == 2 && classify(0x80000010) == 2);
  assert(classify(0x80000011) == 0 && classify(-1) == 3);
  assert(interpret("\1\2\1\2") == 6);
  assert(FIRST_ABOVE(5) + FIRST_ABOVE(20) == 40);
  if (0) never_defined();
  if (sizeof(int) == 1 && duff(1)) never_defined();
  goto inside;
  if (0) {
  inside:
    return 0;
  }
  return 1;
}
