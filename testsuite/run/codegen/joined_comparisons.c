// Comparisons that `&` and `|` join, which a target may chain in its flags, give what they give one by one.
#define KEEP __attribute__((noinline, noclone))

static KEEP int apart(int truth) { return truth; }

// Each test has functions of its own, so that no comparison has a second use.
#define TEST(name, first, second)                                                                        \
  static KEEP int name##_both(long long a, int b, int c) { return (first) & (second); }                  \
  static KEEP int name##_either(long long a, int b, int c) { return (first) | (second) ? 5 : b; }        \
  static KEEP int name##_three(long long a, int b, int c) { return ((first) | (second)) & (c != 1) ? apart(7) + 1 : 0; } \
  static void name(long long a, int b, int c) {                                                          \
    const int one = apart(first), other = apart(second);                                                 \
    if (name##_both(a, b, c) != (one & other) || name##_either(a, b, c) != (one | other ? 5 : b)) __builtin_abort(); \
    if (name##_three(a, b, c) != ((one | other) & apart(c != 1)) * 8) __builtin_abort();                 \
  }

TEST(equal, a < 2, b == c)
TEST(less, a != 1, b < -2)
TEST(greater, b >= 0, a > 31)
TEST(at_most, (double)a < b, c <= b)
TEST(below, a == b, (unsigned)c < (unsigned)b)
TEST(above, (unsigned)b <= 2, (unsigned long long)a > (unsigned long long)-3)

int main(void) {
  static const int values[] = {-2147483647 - 1, -3, -2, -1, 0, 1, 2, 31, 32, 2147483647};
  for (int i = 0; i < 1000; i++) {
    const int a = values[i % 10], b = values[i / 10 % 10], c = values[i / 100];
    equal(a, b, c), less(a, b, c), greater(a, b, c), at_most(a, b, c), below(a, b, c), above(a, b, c);
  }
}
