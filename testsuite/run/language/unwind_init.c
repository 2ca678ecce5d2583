// After __builtin_unwind_init, what the callers keep in registers is on the stack, where a garbage collector looks.
#include <assert.h>
#include <stdint.h>

enum { first_mark = 0x51a7e000, mark_count = 4 };
static volatile uintptr_t source = first_mark, seen;
static uintptr_t top;

__attribute__((noinline)) static void scan(void) {
  __asm__ volatile("nop");  // Only a real processor has a stack to scan, so the interpreter must refuse this.
  volatile uintptr_t bottom = (uintptr_t)&bottom;
  for (; bottom < top; bottom += sizeof bottom) {
    const uintptr_t mark = *(volatile uintptr_t *)bottom - source;
    if (mark < mark_count) seen |= 1 << mark;
  }
}

__attribute__((noinline)) static void collect(void) {
  __builtin_unwind_init();
  scan();
}

__attribute__((noinline)) static uintptr_t hold(void) {
  uintptr_t a = source, b = source + 1, c = source + 2, d = source + 3;
  __asm__ volatile("" : "+r"(a), "+r"(b), "+r"(c), "+r"(d));
  collect();
  __asm__ volatile("" : "+r"(a), "+r"(b), "+r"(c), "+r"(d));
  return a ^ b ^ c ^ d;
}

int main(void) {
  char here;
  top = (uintptr_t)&here;
  assert(hold() == 0 && seen == (1 << mark_count) - 1);
}
