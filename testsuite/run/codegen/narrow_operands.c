// Comparisons, tests and updates that a target may do on memory, or in fewer bits than C computes in.
#include <assert.h>
#include <stdint.h>

#define OPAQUE __attribute__((noinline))

OPAQUE static int byte_above(const uint8_t* p) { return *p > 100; }
OPAQUE static int byte_below_large(const uint8_t* p) { return *p < 200; }
OPAQUE static int signed_byte_as_unsigned(const int8_t* p) { return (unsigned)*p > 100; }
OPAQUE static int half_is(const uint16_t* p) { return *p == 0xfffe; }
OPAQUE static int has_high_bit(const uint64_t* p) { return (*p & 0x8000000000000000) != 0; }
OPAQUE static int has_middle_bits(const uint32_t* p) { return (*p & 0x810000) != 0; }
OPAQUE static int has_bit(uint64_t x, int n) { return (x & (uint64_t)1 << n) != 0; }
OPAQUE static int masked_is_negative(int x, int y) { return (x & y) < 0; }

OPAQUE static void update(uint8_t* bytes, int16_t* halves, int amount) {
  bytes[0] += 200;
  bytes[1] -= amount;
  halves[0] ^= 0x8001;
  halves[1] |= amount;
}

// The flags of an addition that overflows are not those of a test of its result.
OPAQUE static int wrapped_sum_is_positive(unsigned x, unsigned y, int* sum) {
  *sum = (int)(x + y);
  return *sum > 0 ? 7 : 9;
}

// Only the low half of the argument's register is the int's.
OPAQUE static int indexed_by_low_half(const int* table, uint64_t wide, int rounds) {
  uint32_t index = (uint32_t)wide;
  int sum = 0;
  while (rounds-- > 0) sum += table[index++];
  return sum;
}

int main(void) {
  const uint8_t large = 200;
  const int8_t negative = -1;
  const uint16_t half = 0xfffe;
  const uint64_t top = 0x8000000000000000;
  const uint32_t middle = 0x800000, outside = 0x7effff;
  assert(byte_above(&large) && !byte_below_large(&large) && signed_byte_as_unsigned(&negative) && half_is(&half));
  assert(has_high_bit(&top) && has_middle_bits(&middle) && !has_middle_bits(&outside));
  assert(has_bit(top, 63) && !has_bit(top, 31));
  assert(masked_is_negative(-1, INT32_MIN) && !masked_is_negative(-1, 0x80));

  uint8_t bytes[3] = {100, 1, 7};
  int16_t halves[3] = {1, 0, 7};
  update(bytes, halves, 0x10102);
  assert(bytes[0] == 44 && bytes[1] == 255 && bytes[2] == 7);
  assert(halves[0] == INT16_MIN && halves[1] == 0x102 && halves[2] == 7);

  int sum;
  assert(wrapped_sum_is_positive(INT32_MAX, 1, &sum) == 9 && wrapped_sum_is_positive(0x80000000, 0xffffffff, &sum) == 7);

  const int table[] = {1, 20, 300};
  assert(indexed_by_low_half(table, 0x7700000001, 2) == 320);
}
