#define INTEGER_BITS 128
#include "x87_integer.h"
