// Blocks that end alike, or nearly so, when size comes first.
// FLAGS: -Os
#include <stdlib.h>

#define OUT_OF_LINE __attribute__((noinline, noipa))
#define CHECK(condition) ((condition) ? (void)0 : exit(__LINE__))

static int digits;
OUT_OF_LINE static int note(int digit) { return digits = digits * 10 + digit; }

OUT_OF_LINE static int nested(int which) {
  switch (which) {
    case 0: note(1), note(2), note(3); break;
    case 1: note(4), note(2), note(3); break;
    case 2: note(5), note(3); break;
    case 3: return note(6) + 1;
    case 4: return note(7) + 1;
  }
  return -digits;
}

// The last instructions agree, but the comparisons whose flags they read do not.
OUT_OF_LINE static long long carries(int which, long long a, long long b, unsigned c) {
  if (which == 0) return a + 1;
  if (which == 1) return a + 2;
  if (which == 2) return c < 5 ? a : b;
  return c < 9 ? a : b;
}

struct Aligned {
  int first, second;
};
struct __attribute__((packed)) Packed {
  int first, second;
};
// The same two loads, of which only one pair may become a load of both.
OUT_OF_LINE static int pairs(int is_packed, void *address) {
  if (is_packed) return note(1), ((struct Packed *)address)->first - ((struct Packed *)address)->second;
  return note(2), ((struct Aligned *)address)->first - ((struct Aligned *)address)->second;
}

int main(void) {
  static const int expected[] = {-123, -423, -53, 7, 8, 0};
  for (int which = 0; which < 6; ++which) digits = 0, CHECK(nested(which) == expected[which]);
  CHECK(carries(0, 0xfffffffe, 0, 0) == 0xffffffff && carries(1, 0xfffffffe, 0, 0) == 0x100000000);
  CHECK(carries(2, 1, 2, 7) == 2 && carries(3, 1, 2, 7) == 1);
  static struct __attribute__((packed, aligned(4))) { char before; struct Packed pair; } odd = {0, {9, 2}};
  struct Aligned even = {5, 1};
  digits = 0;
  CHECK(pairs(1, &odd.pair) == 7 && pairs(0, &even) == 4);
  return 0;
}
