// The literals of inline assembly may name symbols, and reach the pool of their function.
// TARGETS: arm
// RUN: prismcc -O2 -fno-pic -no-pie %s -o thumb && %run ./thumb && prismcc -marm -fno-pic -no-pie %s -o a32 && %run ./a32
// CHECK: 7 42
// CHECK: 7 42
#include <stdio.h>

int variable = 7;
int answer(void) { return 42; }

int main(void) {
  int *place, (*function)(void);
  __asm__("ldr %0, =variable\n\tldr %1, =answer" : "=r"(place), "=r"(function));
  printf("%d %d\n", *place, function());
}
