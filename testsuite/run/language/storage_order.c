// Records that keep their scalars in a byte order of their own, whatever the target's.
#include <assert.h>
#include <string.h>

#define BYTES(object, text) (sizeof(object) == sizeof(text) - 1 && memcmp((void *)&(object), text, sizeof(object)) == 0)

struct __attribute__((packed, scalar_storage_order("big-endian"))) big {
  unsigned version : 4, length : 12;
  short words[2];
  long long count;
  float ratio;
};

#pragma scalar_storage_order little-endian
struct __attribute__((packed)) little {
  unsigned version : 4, length : 12;
  short words[2];
  long long count;
  float ratio;
};
struct pair {
  _Complex float z;
};
#pragma scalar_storage_order default

#define BIG "\x41\x23\x01\x02\xff\xfe\x00\x00\x00\x01\x02\x03\x04\x05\x3f\xc0\x00\x00"
#define LITTLE "\x34\x12\x02\x01\xfe\xff\x05\x04\x03\x02\x01\x00\x00\x00\x00\x00\xc0\x3f"
#define VALUES(n) {4, 0x123, {n, -2}, 0x102030405, 1.5f}

static const struct big constant = VALUES(0x102);
struct little variable = VALUES(0x102);

__attribute__((noinline)) static struct big make(short word) {
  struct big made = VALUES(word);
  return made;
}

int main(void) {
  assert(BYTES(constant, BIG) && BYTES(variable, LITTLE));
  assert(constant.length == 0x123 && constant.words[1] == -2 && constant.ratio == 1.5f);
  assert(variable.version == 4 && variable.count == 0x102030405);

  struct big made = make(0x102);
  assert(BYTES(made, BIG));
  long long copy = make(0).count;
  __typeof__(made.count) native = made.count;
  assert(memcmp(&copy, &native, 8) == 0 && *(long long *)&native == 0x102030405);

  int length = made.length, lengths[] = {made.length};
  assert(length == 0x123 && *(int *)&length == lengths[0] && made.version - 5 < 0);

  made.length += 0xdd;
  made.words[1]++;
  made.ratio *= -2;
  assert(BYTES(made, "\x42\x00\x01\x02\xff\xff\x00\x00\x00\x01\x02\x03\x04\x05\xc0\x40\x00\x00"));

  struct pair pair = {1.5f};
  __imag__ pair.z = -2;
  assert(BYTES(pair, "\x00\x00\xc0\x3f\x00\x00\x00\xc0") && __real__(pair.z * 2) == 3);
}
