// Masks and shifts that insert a bit-field, near misses of them, and instructions with two results.
#include <stdlib.h>

#define KEEP __attribute__((noinline)) static
KEEP unsigned low(unsigned x, unsigned y) { return (x & ~0xffu) | (y & 0xff); }
KEEP unsigned middle(unsigned x, unsigned y) { return (x & ~0xff00u) | (y & 0xff) << 8; }
KEEP unsigned masked_last(unsigned x, unsigned y) { return (y << 8 & 0xff00) | (x & ~0xff00u); }
KEEP unsigned top(unsigned x, unsigned y) { return (x & 0xfffff) | y << 20; }
KEEP unsigned too_narrow(unsigned x, unsigned y) { return (x & ~0xff00u) | (y & 0x0f) << 8; }
KEEP unsigned too_wide(unsigned x, unsigned y) { return (x & ~0xff00u) | y << 8; }
KEEP unsigned in_place(unsigned x, unsigned y) { return (x & ~0xff00u) | (y & 0xff00); }

KEEP int both(int a, int b) { return a / b * 100 + a % b; }
KEEP unsigned both_unsigned(unsigned a, unsigned b) { return a % b ^ a / b; }
KEEP long long product(int a, int b) { return (long long)a * b; }

int main(void) {
  volatile unsigned x = 0x12345678, y = 0x9abcdef1;
  if (low(x, y) != 0x123456f1 || middle(x, y) != 0x1234f178 || masked_last(x, y) != 0x1234f178) abort();
  if (top(x, y) != 0xef145678 || too_narrow(x, y) != 0x12340178) abort();
  if (too_wide(x, y) != 0xbefef178 || in_place(x, y) != 0x1234de78) abort();

  volatile int a = -47, b = 5;
  if (both(a, b) != -902 || both_unsigned(y, x) != (0x091a2b31 ^ 8)) abort();
  if (product(x, y) != -518877308809808136) abort();
}
