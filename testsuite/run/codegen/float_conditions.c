// Each comparison of floats as a value, as a branch and as a choice, with every order of its operands and with a NaN.
#include <assert.h>

enum { less = 1, equal = 2, greater = 4, unordered = 8 };

static volatile int taken;

static int is_same(long double one, long double other) { return one == other || (one != one && other != other); }

#define CHECK_IN(type, condition, holds_for)                                                               \
  do {                                                                                                     \
    static volatile type lefts[] = {1, 2, 3, __builtin_nan("")};                                           \
    for (int order = 0; order < 4; ++order) {                                                              \
      const int expected = (holds_for) >> order & 1;                                                       \
      volatile int yes = 10, no = 20;                                                                      \
      const int if_true = yes, if_false = no;                                                              \
      type x = lefts[order], y = lefts[1];                                                                 \
      taken = (condition);                                                                                 \
      assert(taken == expected);                                                                           \
      x = lefts[order];                                                                                    \
      taken = (condition) ? if_true : if_false;                                                            \
      assert(taken == (expected ? 10 : 20));                                                               \
      x = lefts[order];                                                                                    \
      const type chosen = (condition) ? (type)if_true : (type)if_false;                                    \
      assert(chosen == (expected ? 10 : 20));                                                              \
      x = lefts[order];                                                                                    \
      const type either = (condition) ? x : y, other = (condition) ? y : x;                                \
      assert(is_same(either, lefts[expected ? order : 1]) && is_same(other, lefts[expected ? 1 : order])); \
      x = lefts[order];                                                                                    \
      if (condition) taken = -1;                                                                           \
      assert((taken == -1) == expected);                                                                   \
    }                                                                                                      \
  } while (0)

#define CHECK(condition, holds_for)            \
  CHECK_IN(float, condition, holds_for);       \
  CHECK_IN(double, condition, holds_for);      \
  CHECK_IN(long double, condition, holds_for); \
  CHECK_IN(double, !(condition), ~(holds_for))

int main(void) {
  CHECK(x == y, equal);
  CHECK(x != y, less | greater | unordered);
  CHECK(x < y, less);
  CHECK(x <= y, less | equal);
  CHECK(x > y, greater);
  CHECK(x >= y, greater | equal);
  CHECK(__builtin_islessgreater(x, y), less | greater);
  CHECK(__builtin_isunordered(x, y), unordered);
}
