// Operators on _Atomic objects, and the __atomic and __sync builtins.
#include <assert.h>

struct pair { short first, second; };

// A variable is aligned as its atomic type is, not as the parts of that type are.
static _Atomic _Complex double whole;
_Static_assert(__alignof__(whole) == _Alignof(_Atomic _Complex double), "");

int main(void) {
  _Atomic signed char narrow = 127;
  assert(narrow++ == 127 && narrow == -128 && (narrow -= 1) == 127 && (narrow /= 2) == 63 && (narrow *= 1.5) == 94);
  _Atomic float real = 1.5f;
  assert((real += 2) == 3.5f && real-- == 3.5f && real == 2.5f);
  int items[4];
  int *_Atomic cursor = items;
  assert((cursor += 3) == items + 3 && --cursor == items + 2);
  _Atomic struct pair shared = (struct pair){1, 2};
  struct pair seen = shared;
  shared = (struct pair){seen.second, seen.first};
  assert((seen = shared).first == 2);

  short word = -5, expected = 0;
  assert(!__atomic_compare_exchange_n(&word, &expected, 9, 0, __ATOMIC_ACQ_REL, __ATOMIC_RELAXED) && expected == -5);
  assert(__atomic_compare_exchange_n(&word, &expected, 9, 0, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST) && word == 9);
  assert(__atomic_sub_fetch(&word, 10, __ATOMIC_RELAXED) == -1 && __sync_nand_and_fetch(&word, 6) == -7);
  assert(__sync_bool_compare_and_swap(&word, -7, 1) && __sync_val_compare_and_swap(&word, 2, 3) == 1);

  struct pair __attribute__((aligned(4))) plain = {3, 4};
  __atomic_exchange(&plain, &seen, &seen, __ATOMIC_SEQ_CST);
  assert(plain.first == 2 && seen.first == 3);

  int *next = items;
  assert(__atomic_is_lock_free(sizeof *next, next++) && next == items + 1);
  return 0;
}
