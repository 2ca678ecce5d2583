#define FLOAT_BITS 32
#define SOURCE_BITS 128
#include "float_convert.h"
