// A float constant, whose load reaches least far, right after many addresses and after a conditional move.
#include <stdlib.h>

#define TEN(m, p) m(p##0) m(p##1) m(p##2) m(p##3) m(p##4) m(p##5) m(p##6) m(p##7) m(p##8) m(p##9)
#define FIFTY(m, p) TEN(m, p##0) TEN(m, p##1) TEN(m, p##2) TEN(m, p##3) TEN(m, p##4)
#define MANY(m) FIFTY(m, 1) FIFTY(m, 2) FIFTY(m, 3) FIFTY(m, 4) FIFTY(m, 5) TEN(m, 60) TEN(m, 61)

#define DEFINE(n) static volatile char byte##n;
#define TOUCH(n) byte##n;
MANY(DEFINE)

static volatile double result;

__attribute__((noinline)) static void after_address(void) {
  MANY(TOUCH)
  result = 1234.5;
}

__attribute__((noinline)) static int after_condition(int a, int b, volatile double* out) {
  MANY(TOUCH)
  const int is_less = a < b;
  *out = 2345.5;
  return is_less;
}

int main(void) {
  after_address();
  if (result != 1234.5) abort();
  if (!after_condition(byte100, 1, &result) || result != 2345.5) abort();
}
