// The same initializers for static and for automatic objects.
#include <assert.h>
#include <string.h>

struct point { int x, y; };
struct shape { char name[4]; struct point corners[2]; union { int code; unsigned char bytes[8]; }; unsigned flag : 1; };
int table[4];

#define DECLARE(storage)                                                                                    \
  storage struct shape elided[] = {"abcd", 1, 2, 3, 4, 5, 1, {"e"}};                                        \
  storage struct shape again = {.corners = {{1, 2}, {3, 4}}, .corners[1] = {9}, .code = -1, .bytes[7] = 6}; \
  storage short ranged[3][4] = {[0 ... 1][1 ... 2] = 7, 8, [2] = {[0 ... 3] = 1, [2] = 5}};                 \
  storage int *pointers[] = {[0 ... 2] = &table[1], [1] = 0, [3] = table + 3};                              \
  storage char braced[] = {"hi"};                                                                           \
  storage int many[40] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18};                   \
  storage int scalar = {3};                                                                                 \
  assert(sizeof elided == 2 * sizeof *elided && !memcmp(elided[0].name, "abcd", 4));                        \
  assert(elided[0].corners[1].y == 4 && elided[0].code == 5 && elided[0].flag && !elided[1].corners[0].x);  \
  assert(again.corners[0].y == 2 && again.corners[1].x == 9 && again.corners[1].y == 0);                    \
  assert(again.code == 0 && again.bytes[7] == 6);                                                           \
  assert(!memcmp(ranged, (short[]){0, 7, 7, 0, 0, 7, 7, 8, 1, 1, 5, 1}, sizeof ranged));                    \
  assert(pointers[0] == table + 1 && !pointers[1] && pointers[2] == table + 1 && pointers[3] == table + 3); \
  assert(sizeof braced == 3 && many[17] == 18 && many[18] == 0 && many[39] == 0 && scalar == 3)

static const int limit = 6;
static const struct point origin = {2, 3};
static struct point copied = origin, *literal = &(struct point){.y = limit * 2};
static long distance = (char *)&table[3] - (char *)table + "abc"[1];
static struct { int count; short items[]; } flexible = {3, {7, 8, 9}};
static double not_a_number = 0.0 / 0.0;

static int calls;
static int next(void) { return ++calls; }

int main(void) {
  { DECLARE(static); }
  { DECLARE(auto); }
  assert(copied.y == 3 && literal->y == 12 && distance == 3 * sizeof(int) + 'b');
  assert(flexible.items[2] == 9 && not_a_number != not_a_number);

  int once[4] = {[0 ... 3] = next()};
  assert(calls == 1 && once[0] == 1 && once[3] == 1);
  struct point swapped = origin;
  swapped = (struct point){swapped.y, swapped.x};
  assert(swapped.x == 3 && swapped.y == 2);
  return 0;
}
