#define FLOAT_BITS 64
#define INTEGER_BITS 128
#include "float_integer.h"
