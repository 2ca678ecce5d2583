#define INTEGER_BITS 64
#include "integer_overflow.h"
