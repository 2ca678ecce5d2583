// Which declaration decides a section, a name or an alignment, and what `copy` carries over.
// FLAGS: -w
#include <assert.h>

extern int __start_kept[], __stop_kept[];
extern int placed __attribute__((section(("kept"))));
int placed __attribute__((section("ignored"), aligned(64))) = 1;
int beside __attribute__((copy(placed))) = 2;

int real(void) { return 3; }
int renamed(void) __asm__("real");
int renamed(void) __asm__("absent");

static __attribute__((cold, section(".text.start"))) int start(void) { return 4; }
int exported(void) __attribute__((copy(start), alias("start")));

typedef int aligned __attribute__((aligned(32)));
typedef int aligned __attribute__((aligned(8)));
_Static_assert(_Alignof(aligned) == 32 && __alignof__(beside) == 64, "");

static int is_kept(int *volatile object) { return object >= __start_kept && object < __stop_kept; }

int main(void) { assert(is_kept(&placed) && is_kept(&beside) && renamed() == 3 && exported() == 4); }
