// Operands of `asm` in registers, in memory and as constants.
#include "inputs/family.h"

#define OPAQUE __attribute__((noipa))

OPAQUE static int sum(int first, int second) {
  int result;
  __asm__(ADD("0", "2") : "=r"(result) : "0"(first), "r"(second) : "cc");
  return result;
}

// The output is written before the last input is read.
OPAQUE static int twice_plus(int first, int second) {
  __asm__(ADD("[total]", "[term]") "\n\t" ADD("[total]", "[term]") : [total] "+&r"(first) : [term] "r"(second) : "cc");
  return first;
}

int global = 7;
struct record {
  int first, second, third;
};

OPAQUE static int through_memory(struct record* record, int argument) {
  int one, two, three, local = 5, result;
  __asm__(LOAD("0", "1") : "=r"(one) : "m"(record->third));
  __asm__(LOAD("0", "1") : "=r"(two) : "m"(global));
  __asm__(LOAD("0", "1") : "=r"(three) : "im"(argument));
  __asm__(STORE("0", "1") : "=m"(record->second) : "r"(local));
  __asm__(STORE("0", "1") : "=m"(result) : "r"(one + two + three));
  return result;
}

// Without optimization the operand is no constant, in any compiler.
#ifdef __OPTIMIZE__
static inline int plus_constant(int value, int constant) {
  __asm__(ADD_CONSTANT("0", "1") : "+r"(value) : "n"(constant * 2) : "cc");
  return value;
}
#else
#define plus_constant(value, constant) ((value) + 2 * (constant))
#endif

OPAQUE static int second_alternative(int value, int term) {
  __asm__(ADD("0", "1") : "+r,r"(value) : "i,r"(term) : "cc");
  return value;
}

OPAQUE static float through_integer_register(float value) {
  __asm__(ADD("0", "1") : "+r"(value) : "r"(1 << 23) : "cc");
  return value;
}

OPAQUE static long long in_two_registers(long long value) {
  __asm__ volatile("nop" : "+r"(value));
  return value + 1;
}

OPAQUE static signed char narrow(signed char value) {
  int wide = value;
  __asm__("nop" : "=r"(value) : "0"(wide + 256));
  return value;
}

int main(void) {
  CHECK(sum(3, 4) == 7);
  CHECK(twice_plus(3, 3) == 9);
  struct record record = {1, 2, 3};
  CHECK(through_memory(&record, 100) == 110 && record.second == 5);
  CHECK(plus_constant(global, 4) == 15 && plus_constant(global, 9) == 25);
  CHECK(second_alternative(20, 22) == 42);
  CHECK(through_integer_register(1.5f) == 3.0f);
  CHECK(in_two_registers(0x1ffffffffLL) == 0x200000000LL);
  CHECK(narrow(-3) == -3);
}
