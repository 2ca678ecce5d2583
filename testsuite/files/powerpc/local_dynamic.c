// A library finds its own thread-local variables at fixed distances within its block.
// TARGETS: powerpc64le powerpc
// RUN: prismcc -O2 -fPIC -DLIBRARY -c %s -o a.o && %target-objdump -dr a.o
// RUN(LINKED): prismcc -shared a.o -o liba.so && prismcc %s ./liba.so -o main && %run ./main && echo shared
// RUN(LINKED): prismcc %s a.o -o main && %run ./main && echo relaxed
// CHECK: GOT_TLSLD16_HA
// CHECK: {{R_PPC(64)?_TLSLD}}
// CHECK: DTPREL16_HA
// CHECK: DTPREL16_LO
// LINKED: shared
// LINKED: relaxed
#ifdef LIBRARY
static __thread char far[70000];
static __thread int count = 5;

int step(int index) { return ++far[index] + ++count; }
#else
int step(int index);

int main(void) { return step(69999) != 7 || step(69999) != 9 || step(0) != 9; }
#endif
