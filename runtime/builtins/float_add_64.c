#define FLOAT_BITS 64
#include "float_add.h"
