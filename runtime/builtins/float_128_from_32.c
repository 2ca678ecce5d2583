#define FLOAT_BITS 128
#define SOURCE_BITS 32
#include "float_convert.h"
