// RUN: prismcc -E -ffreestanding -Iinputs -isystem inputs/system %s
#include "inputs/guarded.h"
#include "inputs/guarded.h"
#undef GUARDED_H
#include "inputs/guarded.h"
#include "inputs/half_guarded.h"
#include "inputs/half_guarded.h"
#include "inputs/once.h"
#include "inputs/system/../once.h"
#define ANGLED(name) <name.h>
#include ANGLED(wrapper)
#line 500 "a \"b\".c"
__FILE__ __LI\
NE__ __INCLUDE_LEVEL__
__LINE__
