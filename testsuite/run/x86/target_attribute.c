// A function that may use more instructions computes the same without them.
// TARGETS: x86_64 i686
#if __has_attribute(target)
#error "a program would take this to promise intrinsics"
#endif

__attribute__((__target__("lzcnt,bmi" ",bmi2"))) static unsigned low_bits(unsigned word, int count) {
  return word & ((1U << count) - 1);
}

__attribute__((target_clones("avx2", "default"))) int ones(unsigned word) { return __builtin_popcount(word); }

volatile unsigned word = 0xabcd;

int main(void) { return low_bits(word, 12) != 0xbcd || ones(word) != 10; }
