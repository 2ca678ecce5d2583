#define REAL_BITS 64
#include "complex_arithmetic.h"
