// The system's unwinder finds its way through every sort of frame.
// FLAGS: -funwind-tables
#include <stdarg.h>
#include <stdlib.h>

struct context;
int _Unwind_Backtrace(int (*visit)(struct context*, void*), void* argument);

#define FRAME __attribute__((noinline)) static

static volatile int one = 1;
static volatile double half = 0.5;

static int count(struct context* context, void* frames) { return ++*(int*)frames, 0; }

FRAME int depth(void) {
  int frames = 0;
  _Unwind_Backtrace(count, &frames);
  return frames;
}

FRAME int plain(void) { return depth() * one; }

FRAME int saves_integers(void) {
  const int a = one, b = one, c = one, d = one, e = one, f = one, g = one;
  return (((plain() * a) * b - c) * d + e) * f * g;
}

FRAME int saves_floats(void) {
  const double a = half, b = half, c = half;
  return saves_integers() * a / b + c;
}

FRAME int medium(void) {
  volatile char bytes[300];
  bytes[one] = 1;
  return saves_floats() * bytes[one];
}

FRAME __attribute__((section(".text.elsewhere"))) int large(void) {
  volatile char bytes[70000];
  bytes[one] = 1;
  return medium() * bytes[one];
}

FRAME int dynamic(int size) {
  volatile char bytes[size];
  bytes[one] = 1;
  return large() * bytes[one];
}

FRAME int variadic(int first, ...) {
  va_list list;
  va_start(list, first);
  const int size = va_arg(list, int);
  va_end(list);
  return dynamic(size) * one;
}

int main(void) {
  const int here = depth();
  if (here < 2 || variadic(one, 100) != here + 7) abort();
}
