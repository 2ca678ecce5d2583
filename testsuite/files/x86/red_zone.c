// A function that calls nothing keeps small locals below the stack pointer.
// RUN: prismcc -O2 -stop-after=finish -c %s
// RUN(NONE): prismcc -O2 -mno-red-zone -stop-after=finish -c %s

// CHECK: small:
// CHECK-NOT: sub
// CHECK: movl %edi, -{{\d+}}(%rsp)
// NONE: small:
// NONE: subq ${{\d+}}, %rsp
// NONE: large:
void small(int value) { volatile int local = value; }

// CHECK: large:
// CHECK: subq ${{\d+}}, %rsp
void large(int index) {
  volatile char local[129];
  local[index] = 0;
}
