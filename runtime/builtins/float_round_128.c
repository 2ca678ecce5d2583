#define FLOAT_BITS 128
#include "float_round.h"
