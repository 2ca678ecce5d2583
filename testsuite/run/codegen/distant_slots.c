// Locals, spills and arguments that lie beyond the reach of a load's offset, with and without a frame pointer.
#include <stdlib.h>

#define TEN(m, p) m(p##0) m(p##1) m(p##2) m(p##3) m(p##4) m(p##5) m(p##6) m(p##7) m(p##8) m(p##9)
#define HUNDRED(m, p) \
  TEN(m, p##0) TEN(m, p##1) TEN(m, p##2) TEN(m, p##3) TEN(m, p##4) \
  TEN(m, p##5) TEN(m, p##6) TEN(m, p##7) TEN(m, p##8) TEN(m, p##9)

struct large {
  char padding[70001];
  signed char byte;
  short half;
  int word;
  float single;
  double wide;
};

__attribute__((noinline)) static void keep(void* address) { __asm__ volatile("" : : "r"(address) : "memory"); }

__attribute__((noinline)) static int fields(int size, int b, int c, int d, int e, int f, int g, int h, int last) {
  struct large one, other;
  one.byte = -b, one.half = -c, one.word = d, one.single = e, one.wide = f;
  other.wide = g, other.half = h;
  keep(&one), keep(&other);
  return size + one.byte + one.half + one.word + one.single + one.wide + other.wide + other.half + last;
}

// Outgoing arguments lie below the spills, and push them all out of reach.
__attribute__((noinline)) static int by_value(struct large argument) { return argument.word; }

static volatile double input = 1;
static struct large global = {.word = 5};

#define DEFINE(n) double wide##n = input * n; int word##n = (int)input + n;
#define SUM(n) +wide##n + word##n
#define SPILLS(name, locals) \
  __attribute__((noinline)) static double name(int size) { \
    locals;                                                \
    HUNDRED(DEFINE, 1)                                     \
    return by_value(global) HUNDRED(SUM, 1) + size;        \
  }
SPILLS(fixed, )
SPILLS(dynamic, char bytes[size]; keep(bytes))

int main(void) {
  if (fields(1, 2, 3, 4, 5, 6, 7, 8, 9) != 35) abort();
  if (fixed(3) != 5 + 2 * 14950 + 100 + 3) abort();
  if (dynamic(999) != 5 + 2 * 14950 + 100 + 999) abort();
}
