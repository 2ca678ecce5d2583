/* Counting, swapping and rotating bits, which some targets do with shifts and masks. */
#include <assert.h>

#define CHECK(type, width, suffix)                                                              \
    __attribute__((noinline)) static void check##width(type x, int amount) {                    \
        int ones = 0, lowest = -1, highest = -1;                                                \
        type swapped = 0, rotated = 0;                                                          \
        for (int i = 0; i < width; i++) {                                                       \
            if (!(x >> i & 1)) continue;                                                        \
            ones++;                                                                             \
            if (lowest < 0) lowest = i;                                                         \
            highest = i;                                                                        \
            swapped |= (type)1 << (i ^ (width - 8));                                            \
            rotated |= (type)1 << (i + amount) % width;                                         \
        }                                                                                       \
        assert(__builtin_popcount##suffix(x) == ones && __builtin_bswap##width(x) == swapped);  \
        assert((x << amount | x >> (-amount & (width - 1))) == rotated);                        \
        if (x != 0) assert(__builtin_ctz##suffix(x) == lowest && __builtin_clz##suffix(x) == width - 1 - highest); \
    }

CHECK(unsigned, 32, )
CHECK(unsigned long long, 64, ll)

int main(void) {
    static const unsigned long long patterns[] = {0, 1, -1ull, 0x0123456789abcdef, 0x8000000180000001};
    for (int i = 0; i < 5; i++) {
        for (int shift = 0; shift < 64; shift++) {
            check32(patterns[i] << shift, shift % 32);
            check32(patterns[i] >> shift, shift % 32);
            check64(patterns[i] << shift, shift);
            check64(patterns[i] >> shift, shift);
        }
    }
}
