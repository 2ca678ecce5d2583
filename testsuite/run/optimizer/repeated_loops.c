// The same loops, with their bodies repeated.
// FLAGS: -O3
#include "counted_loops.c"
