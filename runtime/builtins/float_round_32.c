#define FLOAT_BITS 32
#include "float_round.h"
