// `asm goto`, whose outputs hold on every way out, and code that lies across a large statement.
#include "inputs/family.h"

#define OPAQUE __attribute__((noipa))

OPAQUE static int classify(int value, int term) {
  __asm__ goto(ADD("0", "1") "\n\t" JUMP_IF_ZERO("1", "%l[unchanged]") "\n\t" JUMP_IF_ZERO("0", "%l4")
               : "+r"(value)
               : "r"(term)
               : "cc"
               : unchanged, zero);
  return value + 1000;
unchanged:
  return value + 2000;
zero:
  return value + 3000;
}

OPAQUE static int identity(int value) { return value; }

// The output comes in a named register, which a call on each way out destroys.
OPAQUE static int count_down(int start) {
  int steps = 0, left = start;
  for (;;) {
    register int counter __asm__(OTHER_REGISTER) = left;
    __asm__ goto(ADD("0", "1") "\n\t" JUMP_IF_ZERO("0", "%l[done]") : "+r"(counter) : "r"(-1) : "cc" : done);
    left = counter;
    steps = identity(steps + 1);
    continue;
  done:
    left = counter;
    return identity(steps) + 100 * left;
  }
}

// Branches and the loads of constants must reach past the padding.
OPAQUE static double across(double value, int count) {
  for (int round = 0; round < count; ++round) {
    value = value * 1.0009765625 + 0x12345678;
    if (round & 1) __asm__ volatile(".rept 3000\n\tnop\n\t.endr");
    value -= 305419896.5;
  }
  return value;
}

int main(void) {
  CHECK(classify(1, 2) == 1003);
  CHECK(classify(5, 0) == 2005);
  CHECK(classify(-4, 4) == 3000);
  CHECK(count_down(6) == 5);
  CHECK(across(1024, 2) == (1024.5 * 1.0009765625 - 0.5));
}
