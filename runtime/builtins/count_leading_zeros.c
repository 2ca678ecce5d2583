/* A binary search for the highest set bit. */
#include "helpers.h"

int __clzsi2(uint32_t value) {
  int count = 32;
  for (int step = 16; step != 0; step >>= 1) {
    if (value >> step == 0) continue;
    value >>= step;
    count -= step;
  }
  return count - (int)value;
}
