// GNU's keywords are names again, but not their reserved spellings, or what the standard has.
// FLAGS: -fno-asm
static inline int twice(int asm) { return 2 * asm; }

int main(void) {
  int typeof = 3;
  __typeof__(typeof) result = twice(typeof);
  __asm__("");
  return result != 6;
}
