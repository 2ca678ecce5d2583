// ARM's constraints and operand modifiers, in whichever state the code is compiled.
// TARGETS: arm
#include <stdint.h>

#define CHECK(condition) \
  if (!(condition)) return __LINE__

static int constants(int x) {
  __asm__("add %0, %0, %1" : "+r"(x) : "I"(0xff00));
  __asm__("and %0, %0, %1" : "+r"(x) : "K"(~0xf0));
  __asm__("add %0, %0, %1" : "+r"(x) : "L"(-256));
  __asm__("lsl %0, %0, %1" : "+r"(x) : "M"(4));
  __asm__("bic %0, %0, #%B1" : "+r"(x) : "n"(~0x10));
  __asm__("add %0, %0, %1" : "+r"(x) : "rI"(0x12345));
  return x;
}

static uint64_t add_pairs(uint64_t a, uint64_t b) {
  __asm__("adds %Q0, %Q0, %Q1\n\tadc %R0, %R0, %R1" : "+r"(a) : "r"(b) : "cc");
  return a;
}

static uint64_t load_pair(const uint64_t *place) {
  uint64_t value;
  __asm__("ldrexd %0, %H0, %1\n\tclrex" : "=&r"(value) : "Q"(*place));
  return value;
}

static int is_below(unsigned a, unsigned b) {
  int below;
  __asm__("cmp %1, %2" : "=@cclo"(below) : "r"(a), "r"(b));
  return below;
}

static uint32_t literal(void) {
  uint32_t value, half;
  __asm__("ldr %0, =0x12345678\n\tmovw %1, %2" : "=r"(value), "=l"(half) : "j"(0xabcd));
  return value - half;
}

static double floats(float single, double whole) {
  int32_t truncated;
  __asm__("vsqrt.f32 %0, %0" : "+t"(single));
  __asm__("vcvt.s32.f32 %0, %1" : "=t"(truncated) : "t"(single));
  __asm__("vldr d7, %1\n\tvadd.f64 %P0, %P0, d7" : "+w"(whole) : "Uv"(whole) : "d7", "q8", "vfpcc");
  return whole + truncated;
}

static int named_registers(int x) {
  register int scratch __asm__("ip") = x;
  __asm__("add ip, ip, #1 %@ a comment" : "+r"(scratch) : : "v1", "sl");
  return scratch;
}

int main(void) {
  const uint64_t pair = 0x0123456789abcdef;
  CHECK(constants(0xf3) == 0xfe020 + 0x12345);
  CHECK(add_pairs(0x1ffffffff, 0x200000001) == 0x400000000);
  CHECK(load_pair(&pair) == pair);
  CHECK(is_below(1, 2) && !is_below(2, 2));
  CHECK(literal() == 0x12345678 - 0xabcd);
  CHECK(floats(16, 1.25) == 6.5);
  CHECK(named_registers(4) == 5);
  return 0;
}
