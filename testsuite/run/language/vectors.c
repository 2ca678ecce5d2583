// Vector types with their operators, conversions and shuffles.
#include <assert.h>
#include <string.h>

typedef int ints __attribute__((vector_size(16)));
typedef float floats __attribute__((vector_size(16)));
typedef unsigned char bytes __attribute__((vector_size(8)));
#define SAME(vector, ...) !memcmp((typeof(vector)[]){vector}, &(typeof(vector)){__VA_ARGS__}, sizeof(vector))

static ints base = {1, 2, 3, 4};
__attribute__((noinline)) static ints scale(ints vector, int factor) { return vector * factor; }

int main(void) {
  assert(SAME(scale(base, 3) - 1, 2, 5, 8, 11) && SAME(-base >> 1, -1, -1, -2, -2) && SAME(base > 2, 0, 0, -1, -1));
  floats halves = __builtin_convertvector(base, floats) / 2;
  assert(SAME(halves, 0.5, 1, 1.5, 2) && ((ints)halves)[1] == 0x3f800000);
  assert(SAME(__builtin_shuffle(base, base + 4, (ints){7, 0, 12, 1}), 8, 1, 5, 2));
  assert(SAME(__builtin_shufflevector(base, base, 3, 2, 5, 0), 4, 3, 2, 1));

  bytes wrapping = {250, 1};
  wrapping += 10;
  wrapping[7] = ~wrapping[0];
  assert(SAME(wrapping, 4, 11, 10, 10, 10, 10, 10, 251));
  assert(((bytes)(unsigned long long)wrapping)[7] == 251);
  return 0;
}
