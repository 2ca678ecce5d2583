/* Each way of compiling a switch, at the edges of its clusters and of the operand's type. */
#include <assert.h>
#include <limits.h>

#define CASES(X, lowest, highest)                                                               \
    X(lowest, lowest, 1) X(-1000, -990, 2) X(-3, -3, 3) X(-2, -2, 4) X(0, 1, 5) X(2, 2, 6) X(4, 4, 7) X(5, 5, 3) \
    X(7, 7, 8) X(200, 200, 9) X(209, 210, 9) X(213, 213, 9) X(231, 231, 9) X(400, 400, 10) X(402, 402, 11)       \
    X(404, 404, 10) X(440, 440, 11) X(463, 463, 10) X(900, 900, 12) X(highest - 1, highest, 13)

#define AS_CASE(low, high, result) case low ... high: return result;
#define AS_IF(low, high, result) if (x >= low && x <= high) return result;

#define CHECK(name, type, lowest, highest)                                                      \
    __attribute__((noinline)) static int name##_by_switch(type x) {                             \
        switch (x) { CASES(AS_CASE, lowest, highest) }                                          \
        return 0;                                                                               \
    }                                                                                           \
    static int name##_by_ifs(volatile type x) { CASES(AS_IF, lowest, highest) return 0; }       \
    static void name(unsigned long long x) { assert(name##_by_switch(x) == name##_by_ifs(x)); }

CHECK(check_int, int, INT_MIN, INT_MAX)
CHECK(check_long, long long, LLONG_MIN, LLONG_MAX)

__attribute__((noinline)) static int with_no_default(unsigned x) {
    switch (x) {
    case 3: return 30;
    case 4: return 41;
    case 5: return 57;
    case 6: return 62;
    case 8: return 89;
    case UINT_MAX: return 99;
    default: __builtin_unreachable();
    }
}

int main(void) {
    static const unsigned long long centres[] = {0, 1ull << 31, 1ull << 32, 1ull << 63};
    for (int i = 0; i < 4; i++) {
        for (int distance = -1100; distance <= 1100; distance++) {
            check_int(centres[i] + distance);
            check_long(centres[i] + distance);
        }
    }
    assert(with_no_default(3) == 30 && with_no_default(8) == 89 && with_no_default(UINT_MAX) == 99);
}
