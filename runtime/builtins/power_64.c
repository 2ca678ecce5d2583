#define REAL_BITS 64
#include "power.h"
