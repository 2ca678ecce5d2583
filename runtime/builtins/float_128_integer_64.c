#define FLOAT_BITS 128
#define INTEGER_BITS 64
#include "float_integer.h"
