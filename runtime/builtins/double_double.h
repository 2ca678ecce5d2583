/* PowerPC's long double: the sum of two doubles, of which the first is that sum rounded. */
#pragma once

#include "helpers.h"

#if HAS_DOUBLE_DOUBLE
typedef union {
  long double value;
  struct {
    double high, low;
  };
} Pair;

static inline long double pair(double high, double low) { return (Pair){.high = high, .low = low}.value; }
#endif
