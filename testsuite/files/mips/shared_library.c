// Each way through the global offset table: lazy and tail calls, distant elements, weak and thread-local symbols.
// TARGETS: mips mipsel mips64el
// RUN: prismcc -O2 -fPIC -shared -DLIBRARY %s -o libpart.so
// RUN: prismcc -O2 %s -L. -lpart -Wl,-rpath,. -o program && %run ./program
// CHECK: 109 101 8 10 1

extern __thread int shared_local;
extern int distant[20000], (*pointer)(int);
int from_library(void), by_tail_call(int), from_program(int);

#ifdef LIBRARY

__thread int shared_local = 4;
static __thread long long private_locals[4] = {1, 2, 3, 4};
int distant[20000];

static int twice(int x) { return 2 * x; }
int (*pointer)(int) = twice;

int from_library(void) { return (private_locals[2] += shared_local) + from_program(distant[19999]); }
int by_tail_call(int x) { return from_program(x); }

#else

#include <stdio.h>

static __thread int own_locals[3] = {7, 8, 9};
extern int absent __attribute__((weak));

int from_program(int x) { return x + 100; }

int main(int count, char** arguments) {
  shared_local++;
  own_locals[2] += count;
  distant[19999] = 1;
  printf("%d %d %d %d %d\n", from_library(), by_tail_call(1), pointer(4), own_locals[2], &absent == 0);
}

#endif
