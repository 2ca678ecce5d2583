#define INTEGER_BITS 64
#include "integer_divide.h"
