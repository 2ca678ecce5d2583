// A copy or a fill of each small size touches exactly its bytes.
#include <assert.h>
#include <string.h>

static unsigned char from[48], to[48];

static void check(unsigned size, int is_copy) {
  for (unsigned index = 0; index < sizeof to; ++index) {
    const int is_inside = index >= 1 && index <= size;
    assert(to[index] == (!is_inside ? 0xee : is_copy ? index : 0));
    to[index] = 0xee;
  }
}

#define SIZE(n)                      \
  __builtin_memcpy(to + 1, from, n); \
  check(n, 1);                       \
  __builtin_memset(to + 1, 0, n);    \
  check(n, 0);
#define FOUR(n) SIZE(n) SIZE(n + 1) SIZE(n + 2) SIZE(n + 3)

int main(void) {
  for (unsigned index = 0; index < sizeof from; ++index) from[index] = index + 1;
  memset(to, 0xee, sizeof to);
  FOUR(1) FOUR(5) FOUR(9) FOUR(13) FOUR(21) FOUR(29) FOUR(39)
}
