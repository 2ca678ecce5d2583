#define INTEGER_BITS 32
#include "integer_bits.h"
