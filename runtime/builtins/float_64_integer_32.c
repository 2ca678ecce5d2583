#define FLOAT_BITS 64
#define INTEGER_BITS 32
#include "float_integer.h"
