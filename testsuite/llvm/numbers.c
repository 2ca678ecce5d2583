// Odd integer widths, the intrinsics of builtins, and loops that clang turns into vectors.
#include <stdint.h>
#include <stdlib.h>

#define CHECK(condition) ((condition) ? (void)0 : exit(__LINE__))
#define OPAQUE __attribute__((noinline))

static volatile int zero;

OPAQUE void odd_widths(int one) {
  struct __attribute__((packed)) { int64_t low : 40; int64_t high : 57; unsigned last : 7; } volatile bits;
  bits.low = -5 * one, bits.high = INT64_C(1) << (54 + one), bits.last = 100;
  CHECK(bits.low == -5 && bits.high >> 50 == 32 && bits.last == 100);
  const _BitInt(100) big = (_BitInt(100))one << 90;
  CHECK((int)((big * 3 - one) >> 89) == 5 && -big < one && (int)(big / (big >> (2 + one))) == 8);
  const unsigned _BitInt(11) small = 2047 * one;
  CHECK((unsigned _BitInt(11))(small + small) == 2046);
}

OPAQUE void builtins(int one) {
  int64_t wide;
  int8_t narrow;
  CHECK(__builtin_mul_overflow(INT64_MAX / 2 * one, (int64_t)3, &wide) && !__builtin_sub_overflow(-127, one, &narrow));
  CHECK(__builtin_add_overflow((unsigned)one, 127, &narrow) && narrow == -128);
  CHECK(__builtin_clzll(one) == 63 && __builtin_ctz(48 * one) == 4 && __builtin_popcountll(-one) == 64);
  CHECK(__builtin_bswap16(0x1200 + one) == 0x0112 && __builtin_bitreverse8(one) == 128);
  CHECK(__builtin_rotateleft16(0x8001, 3 + one) == 0x18 && __builtin_rotateright64(3, one) == (1ULL << 63 | 1));
  const double half = 0.5 * one;
  CHECK(__builtin_copysign(3, -half) == -3 && __builtin_fmax(half, __builtin_nan("")) == half);
  CHECK(__builtin_floor(-half) == -1 && __builtin_isnormal(half) && !__builtin_isinf(half) && __builtin_signbit(-half));
  CHECK(__builtin_fabsl(-1.0L / 4 * one) == 0.25L && __builtin_signbit(-2.0L * one) && __builtin_fmod(7, 2 * one) == 1);
}

OPAQUE int loops(int count) {
  static uint8_t bytes[100];
  static int16_t shorts[100];
  static float floats[100];
  int largest = 0, total = 0;
  for (int index = 0; index < count; index++) bytes[index] = index * 7, floats[index] = index * 0.5f;
  for (int index = 0; index < count; index++) shorts[count - 1 - index] = bytes[index] > 128 ? -bytes[index] : 3;
  for (int index = 0; index < count; index++) total += shorts[index] + (int)floats[index];
  for (int index = 0; index < count; index++) largest = largest > bytes[index] ? largest : bytes[index];
  return total * 1000 + largest;
}

OPAQUE int plain_loops(int count) {
  volatile int largest = 0, total = 0;
  for (volatile int index = 0; index < count; index++) {
    const int byte = index * 7 % 256;
    total += (byte > 128 ? -byte : 3) + index / 2;
    if (byte > largest) largest = byte;
  }
  return total * 1000 + largest;
}

int main(void) {
  odd_widths(1 + zero);
  builtins(1 + zero);
  CHECK(loops(99 + zero) == plain_loops(99));
  return 0;
}
