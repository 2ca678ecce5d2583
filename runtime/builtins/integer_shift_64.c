#define INTEGER_BITS 64
#include "integer_shift.h"
