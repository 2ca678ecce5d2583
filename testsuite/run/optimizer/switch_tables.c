// Switches that only pick constants, of each width and sign.
#include <assert.h>
#include <string.h>

#define PICK(name, Type, a, b, c, d, e, f, otherwise)                       \
  __attribute__((noinline)) static Type name(long long key) {               \
    switch (key) {                                                          \
      case -2: return a;                                                    \
      case -1: return b;                                                    \
      case 1: return c;                                                     \
      case 2 ... 4: return d;                                               \
      case 5: return e;                                                     \
      case 7: return f;                                                     \
      default: return otherwise;                                            \
    }                                                                       \
  }                                                                         \
  static void check_##name(void) {                                          \
    const Type o = otherwise, expected[] = {o, a, b, o, c, d, d, d, e, o, f, o}; \
    for (int key = -3; key <= 8; key++) assert(name(key) == expected[key + 3]); \
    assert(name(1LL << 32) == o && name((1LL << 32) + 1) == o);             \
  }

static int objects[8];
typedef int* Pointer;

PICK(bytes, int, 255, 3, 128, 77, 9, 1, 0)
PICK(signed_bytes, long long, -128, 3, 127, -1, 9, 1, 0)
PICK(halves, unsigned, 65535, 3, 256, 77, 9, 1, 0)
PICK(signed_halves, int, -129, 3, 32767, 77, 9, 1, -5)
PICK(words, long long, 0xffffffff, 3, 65536, 77, 9, 1, 0)
PICK(signed_words, long long, -0x80000000LL, 3, 65536, 77, 9, 1, 0)
PICK(doublewords, long long, -1, 0xffffffff, 1LL << 60, 77, 9, 1, 0)
PICK(floats, float, 1.5f, -3, 1e30f, 77, 9, 1, 0)
PICK(doubles, double, 0.1, -3, 1e300, 77, 9, 1, 0)
PICK(pointers, Pointer, objects + 3, objects, 0, objects + 7, objects + 1, objects + 2, 0)

__attribute__((noinline)) static int two_columns(int key, int kept) {
  int first = 0, second = kept;
  switch (key) {
    case 0: first = 1000, second = 4; break;
    case 1: first = 20, second = 9; break;
    case 2: first = 300, second = -7; break;
    case 3: first = 4, second = 50; break;
    case 4: first = 77, second = 1; break;
  }
  return first * second + kept;
}

int main(void) {
  check_bytes(), check_signed_bytes(), check_halves(), check_signed_halves(), check_words(), check_signed_words();
  check_doublewords(), check_floats(), check_doubles(), check_pointers();
  const int products[] = {0, 4000, 180, -2100, 200, 77, 0};
  for (int key = -1; key <= 5; key++) assert(two_columns(key, 3) == products[key + 1] + 3);
  return 0;
}
