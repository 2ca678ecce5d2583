#define FLOAT_BITS 64
#define SOURCE_BITS 128
#include "float_convert.h"
