#define FLOAT_BITS 128
#include "float_compare.h"
