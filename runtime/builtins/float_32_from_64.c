#define FLOAT_BITS 32
#define SOURCE_BITS 64
#include "float_convert.h"
