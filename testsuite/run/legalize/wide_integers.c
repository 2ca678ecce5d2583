/* The widest integer takes two registers. Each operation on it agrees with one that works a bit at a time. */
#include <assert.h>

#ifdef __SIZEOF_INT128__
typedef unsigned __int128 wide;
typedef __int128 signed_wide;
#else
typedef unsigned long long wide;
typedef long long signed_wide;
#endif

enum { width = 8 * sizeof(wide), half = width / 2 };
#define ONE ((wide)1)

typedef struct { char bit[width]; } number;

static number bits_of(wide value) {
    union { wide value; unsigned char bytes[sizeof(wide)]; } memory = {value};
    number result;
    for (int i = 0; i < width; i++) {
        int byte = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? (width - 1 - i) / 8 : i / 8;
        result.bit[i] = memory.bytes[byte] >> i % 8 & 1;
    }
    return result;
}

static int is(wide value, number expected) { return __builtin_memcmp(bits_of(value).bit, expected.bit, width) == 0; }

static number sum(number a, number b, int subtracts) {
    for (int i = 0, carry = subtracts; i < width; i++) {
        int total = a.bit[i] + (b.bit[i] ^ subtracts) + carry;
        a.bit[i] = total & 1;
        carry = total >> 1;
    }
    return a;
}

static number shifted(number a, int left, int fill) {
    number result;
    for (int i = 0; i < width; i++) result.bit[i] = i - left < 0 ? 0 : i - left >= width ? fill : a.bit[i - left];
    return result;
}

static number product(number a, number b) {
    number result = {{0}};
    for (int i = 0; i < width; i++)
        if (b.bit[i]) result = sum(result, shifted(a, i, 0), 0);
    return result;
}

static int order(number a, number b, int is_signed) {
    for (int i = width - 1; i >= 0; i--)
        if (a.bit[i] != b.bit[i]) return (a.bit[i] ^ (is_signed && i == width - 1)) ? 1 : -1;
    return 0;
}

#define CHECK_ORDER(x, y, expected)                                                             \
    assert(((x) < (y)) + 2 * ((x) == (y)) + 4 * ((x) > (y)) == 1 << ((expected) + 1));          \
    assert((expected) < 0 ? (x) <= (y) && (x) != (y) : (x) >= (y))

#define CHECK_SHIFTS(n)                                                                         \
    assert(is(x << (n), shifted(a, n, 0)) && is(x >> (n), shifted(a, -(n), 0)));                \
    assert(is((signed_wide)x >> (n), shifted(a, -(n), a.bit[width - 1])))

#define CHECK_CONSTANT(c)                                                                       \
    assert(is(x + (wide)(c), sum(a, bits_of(c), 0)) && is((wide)(c) - x, sum(bits_of(c), a, 1))); \
    assert(is(x * (wide)(c), product(a, bits_of(c))));                                          \
    CHECK_ORDER(x, (wide)(c), order(a, bits_of(c), 0));                                         \
    CHECK_ORDER((signed_wide)x, (signed_wide)(c), order(a, bits_of(c), 1))

__attribute__((noinline)) static void check_one(wide x) {
    number a = bits_of(x);
    for (volatile int n = 0; n < width; n++) {
        CHECK_SHIFTS(n);
    }
    CHECK_SHIFTS(1);
    CHECK_SHIFTS(half - 1);
    CHECK_SHIFTS(half);
    CHECK_SHIFTS(half + 1);
    CHECK_CONSTANT(0);
    CHECK_CONSTANT(-1);
    CHECK_CONSTANT(5);
    CHECK_CONSTANT(ONE << half);
    CHECK_CONSTANT((ONE << half) - 1);
    assert(is(-x, sum(bits_of(0), a, 1)) && is(~x, sum(bits_of(-1), a, 1)));
}

__attribute__((noinline)) static void check_two(wide x, wide y) {
    number a = bits_of(x), b = bits_of(y);
    assert(is(x + y, sum(a, b, 0)) && is(x - y, sum(a, b, 1)) && is(x * y, product(a, b)));
    CHECK_ORDER(x, y, order(a, b, 0));
    CHECK_ORDER((signed_wide)x, (signed_wide)y, order(a, b, 1));
    if (y != 0) assert(x % y < y && x / y * y + x % y == x);

    /* Operands that are extended words take shorter ways. */
    wide p = (long)x, q = (long)y, r = (unsigned long)x, s = (unsigned long)y;
    assert(is(p * q, product(bits_of(p), bits_of(q))) && is(r * s, product(bits_of(r), bits_of(s))));
    assert(is(p * s, product(bits_of(p), bits_of(s))));
    CHECK_ORDER(p, q, order(bits_of(p), bits_of(q), 0));
    CHECK_ORDER((signed_wide)r, (signed_wide)s, order(bits_of(r), bits_of(s), 1));
    if (s != 0) assert((signed_wide)r / (signed_wide)s == (unsigned long)x / (unsigned long)y);
}

int main(void) {
    static const wide values[] = {0, 1, 5, -1, -7, ONE << (half - 1), (ONE << half) - 1, ONE << half, (ONE << half) + 5,
                                  ONE << (width - 1), (ONE << (width - 1)) - 1, (wide)-1 / 7, (wide)-1 / 1000003};
    enum { count = sizeof values / sizeof *values };
    for (int i = 0; i < count; i++) {
        check_one(values[i]);
        for (int j = 0; j < count; j++) check_two(values[i], values[j]);
    }
}
