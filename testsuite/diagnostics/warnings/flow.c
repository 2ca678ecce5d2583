// FLAGS: -Wall -Wextra
#include <assert.h>
#include <stdlib.h>

int get(int *);
void use(int);

int certain(int c) {
  int a, sum;
  use(a);                                 // warning: 'a' is used uninitialized
  for (int i = 0; i < c; ++i) sum += i;   // warning: 'sum' is used uninitialized
  return sum;
}

int sometimes(int c) {
  int a;
  if (c == 1) a = 1;
  else if (c == 2) a = 2;
  return a;  // warning: 'a' may be used uninitialized
}

int all_set(int c) {
  int passed, guarded, last, chosen, jumped, tested, ignored;
  (void)ignored;
  get(&passed);
  if (c) guarded = 1;
  if (c) use(guarded);
  for (int i = 0; i < c; ++i) {
    if (i) use(last);
    last = i;
  }
  if (c > 1) chosen = 1;
  else assert(0);
  use(chosen);
  if (c && (tested = get(0))) use(tested);
  goto set;
back:
  return passed + jumped;
set:
  jumped = 1;
  goto back;
}

int falls_off(int c) {
  if (c) return 1;
}  // warning: control reaches end of non-void function

int never_ends(int c) {
  while (c || 1) {
    if (get(0)) return 1;
  }
}

int dies(int c) { c ? exit(1) : abort(); }

_Noreturn void comes_back(void) { use(0); }  // warning: 'noreturn' function does return

void cases(int c) {
  switch (c) {
    case 0:
    case 1:
      use(1);  // warning: this statement may fall
    case 2:
      use(2);
      /* Falls through. */
    case 3:
      use(3);
      __attribute__((fallthrough));
    case 4:
      if (c) return;
      abort();
    case 5:
      use(5);
    case 6:
      while (get(0)) {
        use(6);
        case 7: use(7);
      }
    default:
      break;
  }
}

struct packet { int sizes[2]; char data[1]; };

int indices(struct packet *p) {
  int a[4] = {0}, *end = &a[4];
  a[4] = 1;                    // warning: array subscript 4 is above array bounds of 'int[4]'
  if (sizeof a > 99) a[9] = 1;
  return *end + p->data[5] + p->sizes[-1];  // warning: array subscript -1 is below
}
