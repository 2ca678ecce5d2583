#define FLOAT_BITS 128
#define INTEGER_BITS 32
#include "float_integer.h"
