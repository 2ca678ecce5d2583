#define FLOAT_BITS 32
#define INTEGER_BITS 64
#include "float_integer.h"
