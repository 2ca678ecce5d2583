// One side of `?:` may be void, also where the middle is left out.
#include <assert.h>

static int calls;
static void count(void) { ++calls; }

int main(void) {
  volatile int zero = 0;
  volatile double half = 0.5;
  volatile _Complex double number = 0;
  zero ?: count();
  half ?: count();
  number ?: count();
  zero ? 1 : count();
  assert(calls == 3);
}
