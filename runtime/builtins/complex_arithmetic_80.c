#define REAL_BITS 80
#include "complex_arithmetic.h"
