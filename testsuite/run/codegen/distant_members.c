// Accesses to one object on both sides of each distance that a load's offset can reach, in a row and in a loop.
// FLAGS: -fPIC
#include <stdlib.h>

#define PLACES(m) m(0) m(1) m(8191) m(8192) m(8193) m(16383) m(16384) m(24575) m(24576) m(24577) m(50000)

int words[50001];

#define WRITE(index) words[index] = index + step;
__attribute__((noipa)) static void write_all(int step) { PLACES(WRITE) }

#define ADD(index) sum = sum * 3 + words[index]++;
__attribute__((noipa)) static unsigned add_all(int rounds) {
  unsigned sum = 0;
  while (rounds-- > 0) { PLACES(ADD) }
  return sum;
}

#define NAME(index) index,
static const volatile int places[] = {PLACES(NAME)};
enum { count = sizeof places / sizeof *places };

int main(void) {
  write_all(7);
  unsigned expected = 0;
  for (int round = 0; round < 2; ++round) {
    for (int index = 0; index < count; ++index) expected = expected * 3 + places[index] + 7 + round;
  }
  if (add_all(2) != expected) abort();
  for (int index = 0; index < count; ++index) {
    if (words[places[index]] != places[index] + 9) abort();
  }
}
