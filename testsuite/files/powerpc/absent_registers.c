// A register variable cannot be an operand in a special register, or run past the last general one.
// TARGETS: powerpc
// RUN: ! prismcc -O1 -c %s
// CHECK: error: an operand of 'asm' cannot be in 'lr' on this target
// CHECK: error: an operand of 'asm' cannot be in 'r31' on this target
#define USE(type, name)              \
  register type x __asm__(name) = 1; \
  __asm__ volatile("nop" ::"r"(x))
void special(void) { USE(int, "lr"); }
void pair(void) { USE(long long, "r31"); }
