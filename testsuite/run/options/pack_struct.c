// Every record is packed, whatever a pragma says.
// FLAGS: -fpack-struct -Wno-pragmas
struct header {
  char kind;
  int length;
  short wide __attribute__((aligned(2)));
};
#pragma pack(4)
struct later {
  char kind;
  int length;
};

_Static_assert(__builtin_offsetof(struct header, length) == 1 && __builtin_offsetof(struct header, wide) == 6, "");
_Static_assert(sizeof(struct header) == 8 && sizeof(struct later) == 5, "");

struct later rows[2] = {{1, 0x01020304}, {2, 0x05060708}};
struct later* volatile second = rows + 1;

int main(void) { return rows[0].length + second->length != 0x06080a0c; }
