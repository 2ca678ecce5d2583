// A frame's address lies between the variables of its caller and its own, and stays the same.
// RUN: prismcc --interpret %s
typedef __UINTPTR_TYPE__ address;

static int is_between(address outer, int size) {
  address frame = (address)__builtin_frame_address(0);
  char inner[size];
  return outer > frame && frame > (address)inner && frame == (address)__builtin_frame_address(0);
}

int main(void) {
  char outer;
  return !is_between((address)&outer, 100);
}
