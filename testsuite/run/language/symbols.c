// The attributes and kinds of `inline` that decide what symbols a file has.
#include <assert.h>

static int order;
__attribute__((constructor(200))) static void second(void) { order = order * 10 + 2; }
__attribute__((constructor(101))) static void first(void) { order = order * 10 + 1; }

int real(void) { return 7; }
int aliased(void) __attribute__((alias("real")));
int renamed(void) __asm__("real");
extern int absent(void) __attribute__((weak));
static int also_absent(void) __attribute__((weakref("nowhere")));
#pragma weak by_pragma
extern int by_pragma;

inline int made_external(void) { return 1; }
extern int made_external(void);
extern inline __attribute__((gnu_inline)) int replaced(void) { return 1; }
int replaced(void) { return 2; }
inline __attribute__((always_inline)) int never_emitted(void) { return 3; }
static inline int unused(void) { extern int undefined(void); return undefined(); }

typedef union { int *number; const char *text; } __attribute__((transparent_union)) either;
static int peek(either pointer) { return *pointer.number; }

int main(void) {
  assert(order == 12 && aliased() == 7 && renamed() == 7);
  assert(!absent && !also_absent && !&by_pragma);
  int (*volatile pointer)(void) = made_external;
  assert(pointer() == 1 && replaced() == 2 && never_emitted() == 3 && peek(&order) == 12);
  return 0;
}
