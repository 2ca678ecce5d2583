#define REAL_BITS 128
#include "complex_arithmetic.h"
