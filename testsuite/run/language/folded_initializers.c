// What both gcc and clang fold beyond the standard's constant expressions.
#include <assert.h>

int first[2], second;
static const int same = first == &second, different = &first[1] != &second;

static const int orders[] = {
    __builtin_strncmp("abc", "abd", 2), __builtin_strncmp("abc", "abd", 3), __builtin_strncmp("a", "a", 9),
    __builtin_memcmp("ab", "a", 2),     __builtin_memcmp("a", "a", 2),      __builtin_memcmp("\x80", "a", 1),
};
static const char *const found[] = {__builtin_strchr("abc", 'c'), __builtin_strchr("abc", 0), __builtin_strchr("a", 'z')};
static const double extremes[] = {__builtin_fmax(1, 2), __builtin_fmin(1, 2), __builtin_fmaxf(-1, -2), __builtin_fminl(3, 3)};

int main(void) {
  assert(!same && different);
  assert(orders[0] == 0 && orders[1] < 0 && orders[2] == 0 && orders[3] > 0 && orders[4] == 0 && orders[5] > 0);
  assert(__builtin_memcmp("a\0b", "a\0c", 3) < 0);
  assert(*found[0] == 'c' && found[1][0] == 0 && found[1][-1] == 'c' && !found[2]);
  assert(extremes[0] == 2 && extremes[1] == 1 && extremes[2] == -1 && extremes[3] == 3);
#ifdef __OPTIMIZE__
  const int width = 3;
  struct { unsigned field : width; } narrow = {7};
  switch (++narrow.field + 3) {
    case width: return 0;
  }
  return 1;
#endif
}
