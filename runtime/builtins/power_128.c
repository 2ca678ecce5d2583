#define REAL_BITS 128
#include "power.h"
