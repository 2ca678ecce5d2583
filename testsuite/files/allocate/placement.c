// Where the allocator puts values, their stores and their reloads.
// RUN: prismcc -O2 -c %s -o code.o && %target-objdump -d --no-show-raw-insn code.o

void report(void);
long work(long);

// The operand that dies is the tied one, and the result goes straight to its register.
// CHECK: <commute>:
// CHECK: imul %rsi,%rax
// CHECK-NEXT: ret
long commute(long* p, long a) { return a * (a * *p + 1); }

// A value that lives only through a rare call takes no register that must be saved.
// CHECK: <rare_call>:
// CHECK-NOT: %rbx
// CHECK: call
// CHECK-NOT: %rbx
// CHECK: <usual_call>:
long rare_call(long a, long b) {
  if (__builtin_expect(a < 0, 0)) report();
  return a * b;
}

// CHECK-NEXT: push %rbx
// CHECK-NEXT: mov %rsi,%rbx
long usual_call(long a, long b) { return work(a) * b; }

// A constant is made again after a call.
// CHECK: <constant>:
// CHECK: movabs
// CHECK: call
// CHECK: movabs
void constant(long* p, long n) {
  for (; n > 0; n -= 2) {
    p[n] ^= 0x123456789abcdef;
    if (__builtin_expect(p[n] == 0, 0)) report();
  }
}
