// An inlined call behaves as the call did.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define INLINE static inline __attribute__((always_inline))

struct pair {
  int first, second;
};

INLINE struct pair exchanged(struct pair own, const struct pair *original) {
  own.first = original->second;
  own.second = original->first;
  return own;
}

INLINE int format(char *buffer, const char *text, ...) {
  return sprintf(buffer, text, __builtin_va_arg_pack());
}

INLINE int format_with_seven(char *buffer, const char *text, ...) {
  return format(buffer, text, 7, __builtin_va_arg_pack()) * 10 + __builtin_va_arg_pack_len();
}

__attribute__((noinline)) static int fill(char *bytes, int size) {
  memset(bytes, size, size);
  return bytes[size - 1];
}

// Without giving the stack back, the loop below would need 4 GB of it.
INLINE int with_array(int size) {
  char bytes[size];
  return fill(bytes, 8);
}

static int with_buffer(int size) {
  char bytes[40];
  return fill(bytes, size) + bytes[0];
}

static int is_odd(unsigned n);
static int is_even(unsigned n) { return n == 0 || is_odd(n - 1); }
static int is_odd(unsigned n) { return n != 0 && is_even(n - 1); }

static int apply(int (*function)(unsigned), unsigned n) { return function(n); }

int main(void) {
  struct pair pair = {1, 2};
  pair = exchanged(pair, &pair);
  if (pair.first != 2 || pair.second != 1) abort();

  char text[20];
  if (format_with_seven(text, "%d %s %.1f", "x", 0.5) != 72 || strcmp(text, "7 x 0.5") != 0) abort();

  for (int i = 0; i < 40000; i++) {
    if (with_array(100000 + i) != 8) abort();
  }

  char outer[40];
  fill(outer, 40);
  if (with_buffer(3) + with_buffer(5) != 16 || outer[0] != 40) abort();
  return !(apply(is_even, 10) && apply(is_odd, 7));
}
