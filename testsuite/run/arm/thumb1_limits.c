// What Thumb-1 does in roundabout ways: constants, truth values, far jumps and tables, high registers, large frames.
// TARGETS: arm
#include <stdarg.h>
#include <stdlib.h>

#define OUT_OF_LINE __attribute__((noinline, noipa))
#define CHECK(condition) ((condition) ? (void)0 : exit(__LINE__))
#define X4(s) s s s s
#define X64(s) X4(X4(X4(s)))

static volatile int counter;
OUT_OF_LINE static int same(int x) { return x; }

// Each comparison with a constant is checked against the same one with that constant hidden.
#define COMPARE(x, op, c)                                       \
  CHECK((x op c) == (x op same(c)));                            \
  CHECK(((unsigned)x op c) == ((unsigned)x op same(c)));        \
  if ((unsigned)x op c) CHECK((unsigned)x op same(c));          \
  if (x op c) CHECK(x op same(c));
#define AGAINST(name, c)                                                                       \
  OUT_OF_LINE static void name(void) {                                                         \
    for (int step = -2; step <= 2; ++step) {                                                   \
      const int x = same(c + step);                                                            \
      COMPARE(x, ==, c) COMPARE(x, !=, c) COMPARE(x, <, c) COMPARE(x, <=, c) COMPARE(x, >, c)  \
      COMPARE(x, >=, c)                                                                        \
      CHECK(x + c == x + same(c) && (x & c) == (x & same(c)) && (x & ~c) == (x & ~same(c)));   \
    }                                                                                          \
  }
AGAINST(zero, 0) AGAINST(seven, 7) AGAINST(byte, 255) AGAINST(past_byte, 256) AGAINST(two_bytes, 510)
AGAINST(minus_eight, -8) AGAINST(minus_byte, -255) AGAINST(mask, 0xffff) AGAINST(power, 0x10000)

// These call nothing, yet jump farther than `b` reaches.
OUT_OF_LINE static void far_loop(int rounds) {
  while (rounds--) {
    X64(X4(counter++; counter++;))
  }
}

OUT_OF_LINE static void past_assembly(int enters) {
  if (enters) __asm__ volatile(".rept 1500\n\tnop\n\t.endr");
  counter = 0;
}

OUT_OF_LINE static int far_cases(int which) {
again:
  switch (which) {
    case 0: X64(counter += 1;) break;
    case 1: X64(X4(counter += 2;)) break;
    case 2: X64(X4(counter += 3;)) which = 0; goto again;
    case 3: return -1;
    case 4: which = 3; goto again;
    case 5: X64(counter -= 1;) break;
  }
  return counter;
}

OUT_OF_LINE static int uses_high_registers(int x) {
  __asm__ volatile("mov r8, %0\n\tmov r10, %0\n\tmov r11, %0" : : "l"(~x) : "r8", "r10", "r11");
  return x + 1;
}

OUT_OF_LINE static int keeps_high_registers(int x) {
  register int kept __asm__("r8") = x;
  __asm__ volatile("" : "+r"(kept));
  const int result = uses_high_registers(x);
  __asm__ volatile("" : "+r"(kept));
  return result + kept;
}

OUT_OF_LINE static long long sum(int count, ...) {
  volatile char large[3000];
  va_list list;
  va_start(list, count);
  long long total = 0;
  for (large[2999] = count; large[2999] > 0; --large[2999]) total += va_arg(list, long long);
  va_end(list);
  return total;
}

// The result fills r0 to r3, and the return address has to come back through one of them.
typedef int Vector __attribute__((vector_size(16)));
OUT_OF_LINE static Vector spread(int first, ...) {
  va_list list;
  va_start(list, first);
  const Vector result = {same(first), 2, 3, va_arg(list, int)};
  va_end(list);
  return result;
}

OUT_OF_LINE static int grows(int count, int b, int c, int d, int on_stack) {
  volatile short fixed[200], varying[count];
  fixed[199] = b + c, varying[count - 1] = d;
  return same(fixed[199]) + varying[count - 1] + on_stack;
}

int main(void) {
  zero(), seven(), byte(), past_byte(), two_bytes(), minus_eight(), minus_byte(), mask(), power();
  far_loop(3);
  CHECK(counter == 1536);
  past_assembly(0), past_assembly(1);
  CHECK(far_cases(2) == 832 && far_cases(4) == -1 && far_cases(5) == 768 && far_cases(1) == 1280);
  CHECK(keeps_high_registers(20) == 41);
  CHECK(sum(3, 1LL << 32, 0xffffffffLL, 1LL) == 1LL << 33);
  CHECK(spread(1, 4)[0] == 1 && spread(1, 4)[3] == 4);
  CHECK(grows(77, 1, 2, 30, 400) == 433);
  return 0;
}
