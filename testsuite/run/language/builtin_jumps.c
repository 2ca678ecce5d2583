// __builtin_setjmp needs no more than five words of buffer.
#include <assert.h>

static struct { void *words[5]; long after; } buffer = {.after = 7};

__attribute__((noinline)) static void leave(void) { __builtin_longjmp(buffer.words, 1); }

int main(void) {
  int steps = 0;
  if (__builtin_setjmp(buffer.words) == 0) {
    steps++;
    leave();
  }
  assert(steps == 1 && buffer.after == 7);
  return 0;
}
