// TARGETS: aarch64
// Vector registers, pairs, flags as outputs, and extensions that a directive turns on.
#include "inputs/family.h"

#define OPAQUE __attribute__((noipa))

__asm__(".arch_extension lse");

typedef int four __attribute__((vector_size(16)));

OPAQUE static int lane_sum(four lanes) {
  int sum;
  __asm__("addv %s0, %1.4s" : "=w"(sum) : "w"(lanes));
  return sum;
}

OPAQUE static unsigned __int128 exchange(unsigned __int128* place, unsigned __int128 expected, unsigned __int128 value) {
  __asm__("casp %0, %H0, %2, %H2, %1" : "+r"(expected), "+Q"(*place) : "r"(value));
  return expected;
}

OPAQUE static int is_below(long first) {
  int is_below;
  __asm__("cmp %1, %2" : "=@cclo"(is_below) : "r"(first), "Ir"(4096));
  return is_below;
}

int main(void) {
  CHECK(lane_sum((four){1, 2, 3, 4}) == 10);
  const unsigned __int128 first = (unsigned __int128)1 << 64 | 2, second = (unsigned __int128)3 << 64 | 4;
  unsigned __int128 place = first;
  CHECK(exchange(&place, first, second) == first && place == second);
  CHECK(is_below(4095) && !is_below(4096));
  long cleared = 1;
  __asm__("str %x1, %0" : "=m"(cleared) : "rZ"(0L));
  CHECK(cleared == 0);
  double number = 2.5;
  __asm__("" : "+rk"(number));
  CHECK(number == 2.5);
}
