#define INTEGER_BITS 128
#include "integer_overflow.h"
