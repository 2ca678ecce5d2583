// The value of an assignment is what was stored, even if a call in the same expression changes its source.
#include <assert.h>

typedef int Lanes __attribute__((vector_size(32)));
struct pair {
  int x, y;
};

struct pair source, middle, last[1];
volatile struct pair device;
Lanes lanes, copied;

int change(void) {
  ++source.x;
  ++lanes[0];
  return 0;
}

int first(struct pair pair, int unused) { return pair.x; }

int main(void) {
  last[change()] = middle = source;
  assert(last[0].x == middle.x);

  int seen = first(middle = source, change());
  assert(seen == middle.x);
  seen = first(device = source, change());
  assert(seen == device.x);

  Lanes sum = (copied = lanes) + change();
  assert(sum[0] == copied[0]);
}
