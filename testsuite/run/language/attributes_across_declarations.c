// Which declaration decides a name or an alignment, and what `copy` carries over.
// FLAGS: -w
#include <assert.h>

int placed __attribute__((aligned(64))) = 1;
int beside __attribute__((copy(placed))) = 2;

int real(void) { return 3; }
int renamed(void) __asm__("real");
int renamed(void) __asm__("absent");

static __attribute__((cold, section(".text.start"))) int start(void) { return 4; }
int exported(void) __attribute__((copy(start), alias("start")));

typedef int aligned __attribute__((aligned(32)));
typedef int aligned __attribute__((aligned(8)));
_Static_assert(_Alignof(aligned) == 32 && __alignof__(beside) == 64, "");

int main(void) { assert(renamed() == 3 && exported() == 4); }
