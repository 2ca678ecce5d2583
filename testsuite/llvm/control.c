// Computed gotos, `asm`, `setjmp`, variable-length arrays, atomics and constructors, as clang expresses them.
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#define CHECK(condition) ((condition) ? (void)0 : exit(__LINE__))
#define OPAQUE __attribute__((noinline))

static volatile int zero;
static int started;
static _Thread_local int own = 7;
static jmp_buf back;

__attribute__((constructor)) static void start(void) { started = 1 + zero; }
int target(int value) { return value + 1; }
int other_name(int) __attribute__((alias("target")));
extern int absent(void) __attribute__((weak));

OPAQUE int run(const char *code) {
  static const void *const actions[] = {&&add, &&twice, &&end};
  int total = 0;
  goto *actions[*code++ - '0'];
add:
  total += 3;
  goto *actions[*code++ - '0'];
twice:
  total *= 2;
  goto *actions[*code++ - '0'];
end:
  return total;
}

OPAQUE int sum(int count, ...) {
  va_list list, again;
  va_start(list, count);
  va_copy(again, list);
  double cells[count];
  for (int index = 0; index < count; index++) cells[index] = va_arg(list, double);
  int total = (int)(cells[0] + cells[count - 1] + va_arg(again, double));
  va_end(list);
  va_end(again);
  return total;
}

OPAQUE void leave(int value) { longjmp(back, value); }

OPAQUE int through_assembly(int value) {
  short narrow;
  int in_memory = 4;
  __asm__("" : "=r"(narrow) : "0"((short)value));
  __asm__ volatile("" : "+m"(in_memory), "+r"(value) : "i"(3) : "memory");
  __asm__ goto("" : : "r"(value) : : elsewhere);
  return narrow + in_memory;
elsewhere:
  return -1;
}

OPAQUE void atomics(void) {
  static int word = 5;
  static signed char byte = -3;
  int expected = 4;
  CHECK(!__atomic_compare_exchange_n(&word, &expected, 9, 0, __ATOMIC_RELEASE, __ATOMIC_RELAXED) && expected == 5);
  CHECK(__atomic_compare_exchange_n(&word, &expected, 9, 0, __ATOMIC_SEQ_CST, __ATOMIC_ACQUIRE));
  CHECK(__atomic_fetch_max(&word, 12, __ATOMIC_SEQ_CST) == 9 && __atomic_load_n(&word, __ATOMIC_ACQUIRE) == 12);
  CHECK(__atomic_fetch_min(&byte, 1, __ATOMIC_RELAXED) == -3 && __atomic_add_fetch(&byte, 1, __ATOMIC_RELAXED) == -2);
  __atomic_thread_fence(__ATOMIC_SEQ_CST);
}

int main(void) {
  CHECK(started == 1 && own + zero == 7 && other_name(zero) == 1 && !absent);
  CHECK(run("01012") == 18);
  CHECK(sum(3 + zero, 1.0, 2.0, 4.0) == 6);
  CHECK(through_assembly(-2 + zero) == 2);
  atomics();
  const int kept = 40 + zero;
  switch (setjmp(back)) {
    case 0: leave(2); return 1;
    case 2: return kept - 40;
    default: return 1;
  }
}
