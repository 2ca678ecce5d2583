// An exception passes through our frames, and gcc's code on the other side finds its registers as it left them.
// TARGETS: all
// RUN: %target-gcc -O2 -fexceptions -DCATCHER -c %s -o catcher.o
// RUN: for level in -O0 -O2; do prismcc $level -funwind-tables %s catcher.o -pthread -o test && %run ./test; done
// CHECK: cleaned up 3 5 7.5
// CHECK-NEXT: cleaned up 3 5 7.5
#include <pthread.h>
#include <stdio.h>

double busy(int count, double scale);
int leave(int now);

#ifdef CATCHER
struct state {
  int first, second;
  double real;
};
volatile struct state given = {3, 5, 7.5};

static inline void report(struct state *state) {
  printf("cleaned up %d %d %g\n", state->first, state->second, state->real);
}

int leave(int now) {
  if (now) pthread_exit(0);
  return 1;
}

int main(void) {
  __attribute__((cleanup(report))) struct state state = {given.first, given.second, given.real};
  busy(40, 2);
  state.first = 0;
}
#else
__attribute__((noinline)) static double large(int count, double scale) {
  if (count < 0) return 0;
  volatile char space[70000];
  space[count] = leave(0);
  return scale * leave(count) + space[count];
}

double busy(int count, double scale) {
  volatile int space[count];
  int first = leave(0), second = leave(0);
  space[1] = first;
  return large(count, scale) * scale + first * second + space[1];
}
#endif
