// A struct or union with a tag or a typedef name may be an anonymous member.
// FLAGS: -fms-extensions
struct point { int x, y; };
typedef union { int number; unsigned bits; } payload;

struct item {
  char kind;
  struct point;
  payload;
  struct extra { short z; };
};

int main(void) {
  struct item item = {.kind = 1, .y = 2, .number = -1, .z = 3};
  struct local {
    struct point;
    struct extra;
  } local = {{4, 5}, {6}};
  if (item.x != 0 || item.y != 2 || item.bits != ~0U || item.z != 3) return 1;
  return sizeof item != 20 || local.x != 4 || local.y != 5 || local.z != 6;
}
