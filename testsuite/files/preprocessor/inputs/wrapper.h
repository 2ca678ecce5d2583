wrapper
#include_next <wrapper.h>
