// A loop whose body is beyond the megabyte that a conditional branch reaches in Thumb.
// TARGETS: arm
// RUN: prismcc %s -o t && %run ./t
// CHECK: 131072 0
#include <stdio.h>

#define X8(s) s s s s s s s s
#define X512(s) X8(X8(X8(s)))

static volatile int counter;

static int huge(int rounds) {
  counter = 0;
  while (rounds--) {
    X512(X8(X8(counter++; counter++;)))
  }
  return counter;
}

int main(void) { printf("%d %d\n", huge(2), huge(0)); }
