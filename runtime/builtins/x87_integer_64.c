#define INTEGER_BITS 64
#include "x87_integer.h"
