#define INTEGER_BITS 64
#include "double_double_integer.h"
