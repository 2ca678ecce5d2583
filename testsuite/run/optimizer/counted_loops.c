// Each loop is written twice: once for the optimizer to count, and once with a volatile counter that it cannot.
#include <assert.h>
#include <limits.h>
#include <stddef.h>

enum { SIZE = 160 };
static int words[SIZE];
static unsigned char bytes[SIZE];

#define LOOP(name, Type, start, test, step, body)                                   \
  __attribute__((noinline)) static unsigned name(Type from, Type to) {              \
    unsigned sum = 1;                                                               \
    int* word = words;                                                              \
    for (Type i = start; test; step) body;                                          \
    return sum + (word - words);                                                    \
  }                                                                                 \
  __attribute__((noinline)) static unsigned name##_slowly(Type from, Type to) {     \
    unsigned sum = 1;                                                               \
    int* volatile word = words;                                                     \
    for (volatile Type i = start; test; step) body;                                 \
    return sum + (word - words);                                                    \
  }
#define NEXT sum = sum * 3 + *word++
#define CHECK(name, from, to) assert(name(from, to) == name##_slowly(from, to))

LOOP(less, int, from, i < to, i++, NEXT)
LOOP(up_to, int, from, i <= to, i++, NEXT)
LOOP(greater, int, to, i > from, i--, NEXT)
LOOP(down_to, int, to, i >= from, i--, NEXT)
LOOP(until, int, from, i != to, i++, NEXT)
LOOP(by_four, int, from, i < to, i += 4, NEXT)
LOOP(down_by_two, long, to, i >= from, i -= 2, NEXT)
LOOP(below, unsigned, from, i < to, i++, NEXT)
LOOP(wrapping, unsigned, from, i != to, i++, NEXT)
LOOP(old_value, unsigned, to - from, i--, (void)0, NEXT)
LOOP(wide, long long, from, i < to, i++, NEXT)
LOOP(indexed, int, from, i < to, i++, sum = sum * 3 + words[i] + bytes[i + 1])
LOOP(indexed_by_two, int, from, i <= to, i += 2, sum = sum * 3 + bytes[i])
LOOP(backwards, int, to, i >= from, i--, sum = sum * 3 + words[i])
LOOP(constant, size_t, 3, i < 150, i++, sum = sum * 3 + bytes[i] + from + to)
// With a distant limit, the last pointer wraps round to one that is passed on the way.
LOOP(left_early, size_t, from, i < to, i++, if (*word++ == words[20]) break)
LOOP(left_early_up_to, int, from, i <= to, i++, if (*word++ == words[20]) break)

__attribute__((noinline)) static int between_pointers(const int* from, const int* to) {
  int count = 0;
  for (; from < to; from += 2) count += *from != 0;
  return count;
}

// The old values of both counters are wanted after their steps, in the loop and beyond it.
__attribute__((noinline)) static int shift_until(unsigned char* at, unsigned char wanted, unsigned char** end) {
  unsigned char carried = *at;
  int count = 0;
  for (;;) {
    unsigned char* before = at++;
    const int index = count++;
    const unsigned char found = *at;
    *at = carried;
    carried = found;
    if (found == wanted) return *end = before, index;
    if (index == 100) return -1;
  }
}

int main(void) {
  for (int i = 0; i < SIZE; i++) words[i] = bytes[i] = i + 1;
  for (int from = 0; from < 3; from++) {
    for (int to = 0; to < 20; to++) {
      CHECK(less, from - 9, to - 9), CHECK(up_to, from, to), CHECK(greater, from, to), CHECK(down_to, from - 1, to);
      CHECK(until, from, from + to), CHECK(by_four, from, to), CHECK(down_by_two, from, to), CHECK(below, from, to);
      CHECK(less, INT_MAX - to, INT_MAX), CHECK(greater, INT_MIN, INT_MIN + to), CHECK(below, -1 - to, -1);
      CHECK(wrapping, -to, from), CHECK(old_value, from, from + to), CHECK(wide, UINT_MAX - 2LL, UINT_MAX + 1LL * to);
      CHECK(indexed, from, to), CHECK(indexed_by_two, from, to), CHECK(backwards, from, to), CHECK(constant, from, to);
      CHECK(left_early, from, (size_t)-1 / 4 + to), CHECK(left_early_up_to, from, INT_MAX - to);
      assert(between_pointers(words + from, words + to) == (to > from ? (to - from + 1) / 2 : 0));
    }
  }
  unsigned char* end;
  assert(shift_until(bytes, 9, &end) == 7 && end == bytes + 7 && bytes[8] == 8 && bytes[9] == 10);
  assert(shift_until(bytes, 0, &end) == -1);
  return 0;
}
