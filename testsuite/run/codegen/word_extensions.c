// A 32-bit result in a 64-bit register, whose upper half held something else, is widened and compared with zero.
#include <assert.h>
#include <stdint.h>

static volatile uint32_t opaque;
static uint32_t hidden(uint32_t value) { return opaque = value, opaque; }

#define CASE(name, expression)                                                                   \
  __attribute__((noinline)) static uint64_t name(uint64_t a, uint64_t b, const uint8_t* byte) {  \
    const uint32_t x = a, y = b, value = expression;                                             \
    (void)x, (void)y, (void)byte;                                                                \
    return (int32_t)value > 0 ? value * 3ULL : value + 5 * (uint64_t)(int32_t)value;             \
  }                                                                                              \
  __attribute__((noinline)) static uint64_t name##_scaled(uint64_t a, uint64_t b, const uint8_t* byte) { \
    const uint32_t x = a, y = b;                                                                 \
    (void)x, (void)y, (void)byte;                                                                \
    return (uint64_t)(uint32_t)(expression) << 3;                                                \
  }                                                                                              \
  static void check_##name(uint64_t a, uint64_t b, const uint8_t* byte) {                        \
    const volatile uint32_t x = a, y = b;                                                        \
    const uint32_t value = hidden(expression);                                                   \
    (void)x, (void)y;                                                                            \
    assert(name(a, b, byte) == ((int32_t)value > 0 ? value * 3ULL : value + 5 * (uint64_t)(int32_t)value)); \
    assert(name##_scaled(a, b, byte) == value * 8ULL);                                           \
  }

#define CASES(each)                                   \
  each(shifted, x << 5)                               \
  each(field, x >> 7 & 0xff)                          \
  each(moved_field, (x >> 4 & 0xfff) << 20)           \
  each(high_field, x >> 2)                            \
  each(wrapping_mask, x & 0xf000000f)                 \
  each(masked_by_byte, x & *byte)                     \
  each(masked_by_shift, x & y << 1)                   \
  each(inserted, (x & ~0xff0U) | (y << 4 & 0xff0))    \
  each(inserted_high, x << 8 | *byte)                 \
  each(inserted_round, (x & 0xff00) | (y & ~0xff00U)) \
  each(joined, x >> 16 | y << 16)                     \
  each(flipped, x >> 9 ^ *byte)                       \
  each(chosen, x < y ? x >> 1 : *byte)                \
  each(quotient, (int32_t)x / 8)                      \
  each(signed_byte, (int8_t)x)

CASES(CASE)

int main(void) {
  static const uint64_t numbers[] = {0, 1, -1, -9, 0x80000000, 0x7fffffff, 0xffffffff00000000, 0x123456789abcdef0};
  static const uint8_t byte = 0xa5;
  for (int i = 0; i < 8; i++) {
    for (int j = 0; j < 8; j++) {
#define CHECK(name, expression) check_##name(numbers[i], numbers[j], &byte);
      CASES(CHECK)
    }
  }
  return 0;
}
