// With no x87, floats are computed by the runtime's helpers, and an atomic load of eight bytes finds another way.
// TARGETS: i686
// FLAGS: -msoft-float --rtlib=prismcc
volatile float single = 1.5f;
volatile double wide = 2.25;
volatile unsigned long long large = 1ULL << 63;
_Atomic long long counter = 5LL << 32;

__attribute__((noinline)) double combine(float x, double y) { return x * y + 1; }

int main(void) {
  counter += 2;
  return combine(single, wide) != 4.375 || (int)wide != 2 || (double)large != 0x1p63 || counter != (5LL << 32) + 2;
}
