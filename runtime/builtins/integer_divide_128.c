#define INTEGER_BITS 128
#include "integer_divide.h"
