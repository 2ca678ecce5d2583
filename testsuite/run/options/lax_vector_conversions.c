// Integer vectors of one size convert to each other, and keep their bytes.
// FLAGS: -flax-vector-conversions
typedef int words __attribute__((vector_size(16)));
typedef unsigned char bytes __attribute__((vector_size(16)));

static __attribute__((noinline)) int sum(bytes all) { return all[4] + all[5] + all[6] + all[7]; }

int main(void) {
  words numbers = {0, 0x01020304, 0, 0};
  bytes copy = numbers;
  return sum(numbers) != 10 || sum(copy) != 10;
}
