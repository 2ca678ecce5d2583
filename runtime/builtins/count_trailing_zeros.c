/* The lowest set bit is the highest of `value & -value`. */
#include "helpers.h"

int __ctzsi2(uint32_t value) { return 31 - __builtin_clz(value & -value); }
