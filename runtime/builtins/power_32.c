#define REAL_BITS 32
#include "power.h"
