// Values that are taken apart and put together, in either byte order, agree with what memory says.
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define OPAQUE __attribute__((noinline))

union word {
  uint64_t whole;
  double number;
  uint32_t halves[2];
  int16_t quarters[4];
  uint8_t bytes[8];
};

// One copy works on a local that becomes a value, and the other on memory.
#define STEPS(u)                                \
  u.number = x;                                 \
  u.bytes[1] ^= (uint8_t)u.halves[1];           \
  u.quarters[3] = (int16_t)(u.quarters[0] - 5); \
  u.halves[0] += (uint32_t)u.quarters[3];       \
  return u.whole;

OPAQUE static uint64_t in_registers(double x) { union word u; STEPS(u) }
OPAQUE static uint64_t in_memory(double x) { volatile union word u; STEPS(u) }

OPAQUE static uint32_t big(const uint8_t *p) { return (uint32_t)p[0] << 24 | p[1] << 16 | p[2] << 8 | p[3]; }
OPAQUE static uint32_t little(const uint8_t *p) { return p[0] + (p[1] << 8) + (p[2] << 16) + ((uint32_t)p[3] << 24); }
OPAQUE static uint32_t mixed(const uint8_t *p) { return p[1] | p[0] << 8 | p[2] << 16 | (uint32_t)p[3] << 24; }
OPAQUE static uint32_t swap(uint32_t x) { return x << 24 | (x & 0xff00) << 8 | (x >> 8 & 0xff00) | x >> 24; }
OPAQUE static uint32_t rotate(uint32_t x, int n) { return x << (n & 31) | x >> (-n & 31); }
OPAQUE static uint32_t flip(uint32_t x, int n) { return x << (n & 31) ^ x >> (-n & 31); }

struct record {
  char tag;
  short count;
  char name[5];
  float weight;
};

OPAQUE static void copy_through_locals(struct record *to, const struct record *from) {
  struct record first = *from, second;
  first.count++;
  memset(first.name + 1, 'x', 3);
  second = first;
  memmove(second.name, second.name + 2, 3);
  *to = second;
}

int main(void) {
  static const uint8_t bytes[] = {0, 0x81, 0x92, 0xa3, 0xb4};
  if (in_registers(-1.0 / 3) != in_memory(-1.0 / 3)) abort();
  if (big(bytes + 1) != 0x8192a3b4 || little(bytes + 1) != 0xb4a39281 || mixed(bytes + 1) != 0xb4a38192) abort();
  if (swap(0x8192a3b4) != 0xb4a39281 || rotate(0x80000001, 4) != 0x18 || rotate(5, 0) != 5 || flip(5, 0) != 0) abort();
  struct record record = {'t', 41, "abcde", 1.5f};
  copy_through_locals(&record, &record);
  return !(record.tag == 't' && record.count == 42 && memcmp(record.name, "xxexe", 5) == 0 && record.weight == 1.5f);
}
