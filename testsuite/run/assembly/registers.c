// Register variables and naked functions.
#include "inputs/family.h"

#define OPAQUE __attribute__((noipa))

register int counter __asm__(SAVED_REGISTER);
register char* stack_pointer __asm__(STACK_POINTER);

OPAQUE static int step(int by) { return counter += by; }

// It wants every register that a call keeps, and must neither take the variable's nor put it back.
OPAQUE static int crowded(int seed) {
  const int a = step(seed), b = step(1), c = step(1), d = step(1), e = step(1), f = step(1), g = step(1);
  return a + b + c + d + e + f + g + step(1);
}

OPAQUE static int is_near_stack(void) {
  volatile char local = 0;
  register char* own __asm__(STACK_POINTER);
  const long distance = (const char*)&local - stack_pointer;
  return own == stack_pointer && distance > -512 && distance < 512;
}

OPAQUE static int in_named_register(int value) {
  register int named __asm__(OTHER_REGISTER) = value;
  __asm__(ADD("0", "0") : "+r"(named) : : "cc");
  return named;
}

__attribute__((naked)) static int answer(int unused) { __asm__(RETURN_42); }

int main(void) {
  const int callers = counter;
  counter = 10;
  CHECK(crowded(5) == 15 + 16 + 17 + 18 + 19 + 20 + 21 + 22);
  CHECK(counter == 22);
  CHECK(is_near_stack());
  CHECK(in_named_register(21) == 42);
  CHECK(answer(0) == 42);
  counter = callers;
}
