// The loop's test repeats a comparison from its body, whose flags must then outlast both arms of the choice.
#include <assert.h>

__attribute__((noinline)) void mark_last(volatile int* out, int count) {
  for (int i = 0; i < count; i++) {
    if (i + 1 >= count) {
      out[0] = i + 1;
    } else {
      out[1] -= i + 1;
    }
  }
}

int main(void) {
  volatile int out[2] = {1, 2000};
  mark_last(out, 64);
  assert(out[0] == 64 && out[1] == -16);
  return 0;
}
