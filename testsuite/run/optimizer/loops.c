// Loops in which moving or widening too eagerly would show.
#include <limits.h>
#include <stdlib.h>

#define OPAQUE __attribute__((noinline))

OPAQUE static int never_entered(const int *p, int divisor, int count) {
  int sum = 0;
  for (int i = 0; i < count; i++) sum += *p + 100 / divisor;
  return sum;
}

OPAQUE static int left_first(const int *p, const int *stops) {
  for (int i = 0;; i++) {
    if (stops[i]) return i;
    if (*p) return -1;
  }
}

OPAQUE static void total_among_items(int *total, const int *items, int count) {
  for (int i = 0; i < count; i++) *total += items[i];
}

OPAQUE static long long wrapping_counter(unsigned first) {
  long long sum = 0;
  for (unsigned i = first; i != first + 3; i++) sum += (int)i;
  return sum;
}

OPAQUE static int backwards(int (*rows)[3], int last) {
  int sum = 0;
  for (int i = last; i > -3; i -= 2) sum = sum * 10 + rows[i + 2][1];
  return sum;
}

OPAQUE static int entered_in_the_middle(int n, int skips) {
  int a = 0, b = 1, old;
  if (skips) goto middle;
  while (n-- > 0) {
    old = a, a = b, b += old;
  middle:
    b++;
  }
  return a * 100 + b;
}

int main(void) {
  int items[] = {1, 2, 3}, rows[5][3] = {{0, 1}, {0, 2}, {0, 3}, {0, 4}, {0, 5}};
  if (never_entered(NULL, 0, 0) != 0 || left_first(NULL, items) != 0) abort();
  total_among_items(&items[1], items, 3);
  if (items[1] != 9 || wrapping_counter(INT_MAX) != (long long)INT_MIN) abort();
  return !(backwards(rows, 2) == 531 && entered_in_the_middle(3, 0) == 407 && entered_in_the_middle(3, 1) == 610);
}
