// Packing and alignment of structs, by attributes and by #pragma pack.
#include <assert.h>
#include <stddef.h>

typedef int __attribute__((aligned(1))) loose_int;
struct __attribute__((packed)) packed { char c; int i; short items[3]; };
struct raised { char c; int i __attribute__((aligned(16))); };
struct lowered { char c; loose_int i; };
struct __attribute__((packed)) both { char c; int i __attribute__((aligned(2))); };
#pragma pack(push, outer, 2)
struct by_two { char c; int i; int straddles : 31, too : 9; };
#pragma pack(push, 1)
struct by_one { char c; int i __attribute__((aligned(8))); };
#pragma pack(pop, outer)
struct natural { char c; int i; };
enum __attribute__((packed)) small { LAST = 255 };
enum large { HUGE = 1LL << 40, NEGATIVE = -1 };

_Static_assert(sizeof(struct packed) == 11 && _Alignof(struct packed) == 1, "");
_Static_assert(offsetof(struct raised, i) == 16 && sizeof(struct raised) == 32, "");
_Static_assert(sizeof(struct lowered) == 5 && sizeof(struct both) == 6, "");
_Static_assert(sizeof(struct by_two) == 12 && sizeof(struct by_one) == 5 && sizeof(struct natural) == 8, "");
_Static_assert(sizeof(enum small) == 1 && sizeof(enum large) == 8 && sizeof NEGATIVE == sizeof(int), "");

int main(void) {
  static struct packed row[2];
  volatile int one = 1;
  row[one].i = 0x12345678;
  row[0].items[one] = -2;
  row[0] = row[one], row[0].items[2] += 3;
  assert(row[0].i == 0x12345678 && row[0].items[1] == 0 && row[0].items[2] == 3);
  return 0;
}
