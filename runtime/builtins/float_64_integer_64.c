#define FLOAT_BITS 64
#define INTEGER_BITS 64
#include "float_integer.h"
