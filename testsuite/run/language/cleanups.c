// Every way out of a scope runs its cleanups, innermost first, and frees its variable-length arrays.
#include <assert.h>
#include <string.h>

static char trail[32];
static void note(char *mark) { strncat(trail, mark, 1); *mark = '!'; }
#define MARK(name) char name __attribute__((cleanup(note))) = #name[0]

static char leave(void) {
  MARK(a);
  for (int round = 0;; round++) {
    MARK(b);
    if (round == 0) continue;
    { MARK(c); if (round == 2) goto out; }
  }
out:
  assert(({ MARK(d); d; }) == 'd');
  return a;
}

int main(void) {
  assert(leave() == 'a' && strcmp(trail, "bcbcbda") == 0);

  volatile int size = 4096;
  int rounds = 0;
again:;
  char buffer[size];
  ((volatile char *)buffer)[size - 1] = 1;
  if (++rounds < 100000) goto again;
  return 0;
}
