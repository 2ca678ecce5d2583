#define FLOAT_BITS 128
#define SOURCE_BITS 64
#include "float_convert.h"
