#define FLOAT_BITS 64
#define SOURCE_BITS 32
#include "float_convert.h"
