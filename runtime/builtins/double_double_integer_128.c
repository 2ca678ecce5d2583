#define INTEGER_BITS 128
#include "double_double_integer.h"
