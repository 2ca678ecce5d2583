#define REAL_BITS 32
#include "complex_arithmetic.h"
