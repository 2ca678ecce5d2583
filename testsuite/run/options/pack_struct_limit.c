// The option is where '#pragma pack' starts and returns to. Unlike the pragma, it limits a zero-width bit-field too.
// FLAGS: -fpack-struct=2
struct first { char kind; int length; };
struct gap { char before; int : 0; char after; };
#pragma pack(4)
struct wider { char kind; int length; };
#pragma pack()
struct again { char kind; int length; };

int main(void) {
  if (sizeof(struct first) != 6 || _Alignof(struct first) != 2) return 1;
  if (__builtin_offsetof(struct gap, after) != 2) return 2;
  return sizeof(struct wider) != 8 || sizeof(struct again) != 6;
}
