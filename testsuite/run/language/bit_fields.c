// Layout, loads, stores and constant images of bit-fields, in either byte order.
#include <assert.h>
#include <string.h>

struct flags { unsigned low : 3; int middle : 7; unsigned char after; _Bool set : 1; long long wide : 40; };
struct __attribute__((packed)) tight { char first : 3; unsigned long long spans_nine : 63; int last : 6; };
struct header { unsigned version : 4, length : 4; };
struct gap { char before; int : 0; char after; };

static struct flags fixed = {5, -3, 200, 1, -0x1234567890};
static struct tight packed = {1, 0x7123456789abcdef, -17};

int main(void) {
  volatile int seven = 7;
  struct flags built = {0};
  built.low = seven + 6;
  built.middle = -3;
  built.after = 200;
  built.set = seven - 1;
  built.wide = -0x1234567890;
  assert(built.low == 5 && built.middle == -3 && built.set == 1 && built.wide == -0x1234567890);
  assert(memcmp(&built, &fixed, sizeof built) == 0);

  // An assignment gives what the field then holds, and a narrow unsigned field is promoted to int.
  assert((built.low = seven + 2) == 1 && (built.middle += 70) == -61 && built.low-- == 1 && --built.low == 7);
  assert(built.low - 8 < 0 && built.after == 200);

  assert(sizeof packed == 9 && packed.spans_nine == 0x7123456789abcdef && packed.last == -17);
  packed.spans_nine += seven;
  assert(packed.first == 1 && packed.spans_nine == 0x7123456789abcdf6 && packed.last == -17);

  // One that is wider than int computes in its own width.
  struct { unsigned long long counter : 40; } wide = {0xffffffffff - 6};
  assert(wide.counter + seven == 0 && wide.counter << 8 == 0xfffffff900 && wide.counter + 7ULL == 1ULL << 40);

  struct header header = {4, seven};
  assert(*(unsigned char *)&header == (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? 0x47 : 0x74));
  assert(__builtin_offsetof(struct gap, after) == 4);
  return 0;
}
