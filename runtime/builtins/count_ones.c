/* Adds neighbouring fields of 1, 2 and 4 bits in parallel, and then the four bytes. */
#include "helpers.h"

int __popcountsi2(uint32_t value) {
  value -= value >> 1 & 0x55555555;
  value = (value & 0x33333333) + (value >> 2 & 0x33333333);
  value = (value + (value >> 4)) & 0x0f0f0f0f;
  value += value >> 16;
  return (value + (value >> 8)) & 0x3f;
}
