#define FLOAT_BITS 32
#define INTEGER_BITS 128
#include "float_integer.h"
