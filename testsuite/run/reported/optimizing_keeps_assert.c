// FLAGS: -Os
/* An optimization level defines its own macros, and NDEBUG is not one of them. */
#include <assert.h>

#if !defined __OPTIMIZE__ || !defined __OPTIMIZE_SIZE__
#error -Os is not announced
#endif

int main(void) {
    int evaluated = 0;
    assert(++evaluated);
    return !evaluated;
}
