/* The x87's extended format, whose leading bit is stored. */
#pragma once

#include "helpers.h"

#if HAS_X87
typedef union {
  long double value;
  struct {
    uint64_t significand;
    uint16_t sign_and_exponent;
  };
} Extended;

enum { extended_bias = 0x3fff, extended_highest = 0x7fff, extended_sign = 0x8000 };
#endif
