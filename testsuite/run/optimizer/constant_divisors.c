// Division by a constant agrees with division by the same number in a variable, at the values where rounding turns.
#include <stdint.h>
#include <stdlib.h>

#define CHECK(type, divisor)                                                     \
  for (int i = 0; i < 64 * 6; i++) {                                             \
    volatile type hidden = (type)(divisor);                                      \
    uint64_t power = UINT64_C(1) << i / 6;                                       \
    type near = (type)(i & 1 ? power : -power), x;                               \
    x = (type)((uint64_t)(i & 64 ? near / hidden * hidden : near) + i % 3 - 1);  \
    if (x / (type)(divisor) != x / hidden) abort();                              \
    if (x % (type)(divisor) != x % hidden) abort();                              \
  }

#define CHECK_TYPE(name, type)                                                                    \
  static void name(void) {                                                                        \
    CHECK(type, 2) CHECK(type, 3) CHECK(type, 7) CHECK(type, 10) CHECK(type, 14) CHECK(type, 641) \
    CHECK(type, 4096) CHECK(type, 1000000007) CHECK(type, 0x7fffffff) CHECK(type, 0x80000000)     \
    CHECK(type, -2) CHECK(type, -7) CHECK(type, -1000) CHECK(type, INT64_MAX / 3)                 \
  }

CHECK_TYPE(signed_32, int32_t)
CHECK_TYPE(unsigned_32, uint32_t)
CHECK_TYPE(signed_64, int64_t)
CHECK_TYPE(unsigned_64, uint64_t)

struct odd {
  char bytes[12];
} array[9], *volatile last = &array[8];

int main(void) {
  signed_32();
  unsigned_32();
  signed_64();
  unsigned_64();
  return !(last - array == 8 && array - last == -8);
}
