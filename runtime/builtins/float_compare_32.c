#define FLOAT_BITS 32
#include "float_compare.h"
