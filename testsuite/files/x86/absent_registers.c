// A register variable cannot be an operand in a register that only x86-64 has.
// TARGETS: i686
// RUN: ! prismcc -O1 -c %s
// CHECK: error: an operand of 'asm' cannot be in 'r9' on this target
// CHECK: error: an operand of 'asm' cannot be in 'xmm9' on this target
// CHECK: error: an operand of 'asm' cannot be in 'edi' on this target
#define USE(type, name, code)        \
  register type x __asm__(name) = 1; \
  __asm__ volatile("nop" ::code(x))
void integer(void) { USE(int, "r9", "r"); }
void vector(void) { USE(float, "xmm9", "x"); }
void pair(void) { USE(long long, "edi", "r"); }
