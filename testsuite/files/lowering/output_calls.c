// RUN: prismcc -O1 -emit-ir %s -o -
// RUN(PLAIN): prismcc -O1 -fno-builtin -emit-ir %s -o -
// RUN(RAN): prismcc -O1 %s -o program && %run ./program
#include <stdio.h>

// CHECK: function @simple
// CHECK-NOT: printf
// CHECK: @puts
// CHECK: @putchar
// CHECK: @puts
// CHECK: @fputs
// CHECK: @fputc
// CHECK-NOT: printf
// CHECK: return
// PLAIN-NOT: @puts
// PLAIN: function @main
void simple(const char *text) {
  printf("one\n");
  (void)printf("%c", '2');
  printf("%s\n", text);
  printf("");
  fprintf(stdout, "%s", text);
  fprintf(stdout, "\n");
}

// CHECK: function @main
// CHECK: @printf
// CHECK: @printf
// CHECK: @printf
// RAN: one
// RAN-NEXT: 2three
// RAN-NEXT: three
// RAN-NEXT: 100%
// RAN-NEXT: no newline, counted
int main(void) {
  simple("three");
  printf("100%%\n");
  printf("no newline, ");
  return printf("counted\n") != 8;
}
