#define REAL_BITS 80
#include "power.h"
