/* A conversion at run time gives what it gives at compile time, where rounding twice or a wrong sign would not. */
#include <assert.h>

#define TO(to, from, value)                    \
    {                                          \
        static const to expected = (from)(value); \
        volatile from source = (value);        \
        assert((to)source == expected);        \
    }
#define TO_FLOATS(from, value) TO(float, from, value) TO(double, from, value) TO(long double, from, value)
#define FROM_FLOATS(to, value) TO(to, float, value) TO(to, double, value) TO(to, long double, value)

int main(void) {
    TO_FLOATS(int, 0)
    TO_FLOATS(int, -2147483647 - 1)
    TO_FLOATS(int, 0x1000001)
    TO_FLOATS(unsigned, 0)
    TO_FLOATS(unsigned, 0x80000081)
    TO_FLOATS(unsigned, 0xffffffff)
    TO_FLOATS(long long, -0x4000004000000001)
    TO_FLOATS(unsigned long long, 3)
    TO_FLOATS(unsigned long long, 0x8000008000000001)
    TO_FLOATS(unsigned long long, 0x8000000000000401)
    TO_FLOATS(unsigned long long, -1ull)
    TO_FLOATS(float, 0.1f)
    TO_FLOATS(double, -0.1)
    TO_FLOATS(long double, 0.1L)

    FROM_FLOATS(int, -2.75)
    FROM_FLOATS(int, -0x1p31)
    FROM_FLOATS(unsigned, 0.5)
    FROM_FLOATS(unsigned, 0x1p31)
    FROM_FLOATS(unsigned, 0x1.fffffep31)
    FROM_FLOATS(long long, -0x1.8p62)
    FROM_FLOATS(unsigned long long, 7.5)
    FROM_FLOATS(unsigned long long, 0x1p63)
    FROM_FLOATS(unsigned long long, 0x1.fffffep63)
#ifdef __SIZEOF_INT128__
    TO_FLOATS(__int128, -((__int128)3 << 100))
    TO_FLOATS(unsigned __int128, (unsigned __int128)3 << 126)
    FROM_FLOATS(__int128, -0x1.8p100)
    FROM_FLOATS(unsigned __int128, 0x1.8p127)
#endif
}
