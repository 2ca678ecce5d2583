// Comparisons, and what is done with their flags.
// RUN: prismcc -O2 -stop-after=finish -c %s

void report(void);

// CHECK: has_flag:
// CHECK: xorl %eax, %eax
// CHECK-NEXT: testb $4, 1(%rdi)
// CHECK-NEXT: setne %al
// CHECK-NEXT: ret
int has_flag(int* p) { return (*p & 0x400) != 0; }

// CHECK: smaller:
// CHECK: cmpl
// CHECK-NEXT: cmov
int smaller(int a, int b) { return a < b ? a : b; }

// CHECK: sort_two:
// CHECK: cmpl
// CHECK-NOT: cmp
// CHECK: cmov
// CHECK-NOT: cmp
// CHECK: cmov
void sort_two(int a, int b, int* sorted) {
  const int low = a < b ? a : b, high = a < b ? b : a;
  sorted[0] = low;
  sorted[1] = high;
}

// CHECK: release:
// CHECK: addl $-1
// CHECK-NOT: test
// CHECK: {{je|jne}}
void release(int* count) {
  if (--*count == 0) report();
}

// CHECK: checked_sum:
// CHECK: addl
// CHECK-NEXT: {{jo|jno}}
void checked_sum(int a, int b) {
  if (__builtin_add_overflow(a, b, &a)) report();
}

// CHECK: multiply_add:
// CHECK: mulq
// CHECK-NOT: mul
// CHECK: addq
// CHECK-NEXT: adcq
unsigned __int128 multiply_add(unsigned long a, unsigned long b, unsigned __int128 c) {
  return (unsigned __int128)a * b + c;
}

// CHECK: divide:
// CHECK: idivl
// CHECK-NOT: idiv
// CHECK: ret
int divide(int a, int b, int* remainder) {
  *remainder = a % b;
  return a / b;
}

// CHECK: least:
// CHECK: minsd %xmm1, %xmm0
double least(double a, double b) { return a < b ? a : b; }

// CHECK: converted:
// CHECK: xorps %xmm0, %xmm0
// CHECK-NEXT: cvtsi2sdl %edi, %xmm0
double converted(int a) { return a; }
