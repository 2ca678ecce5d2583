/* Operands of an empty `asm` keep their values, also those that take two registers. */
#include <assert.h>

int main(void) {
    volatile unsigned long long source = 0x0123456789abcdef;
    unsigned long long kept = source, copy;
    int small = 7, small_copy;
    __asm__("" : "+r"(kept), "=r"(copy), "=r"(small_copy) : "2"(small), "1"(~source));
    assert(kept == 0x0123456789abcdef && copy == 0xfedcba9876543210 && small_copy == 7);
#ifdef __SIZEOF_INT128__
    unsigned __int128 wide = (unsigned __int128)source << 64 | 5;
    __asm__("" : "+r"(wide));
    assert(wide >> 64 == source && (unsigned long long)wide == 5);
#endif
}
