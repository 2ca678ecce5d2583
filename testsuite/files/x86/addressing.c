// Addressing modes, and operands that stay in memory.
// RUN: prismcc -O2 -stop-after=finish -c %s

struct point {
  int x, y;
  long counts[8];
};

// CHECK: indexed:
// CHECK: movq 16(%rdi,%rsi,8), %rax
// CHECK-NEXT: ret
long indexed(struct point* p, long i) { return p->counts[i + 1]; }

// CHECK: three_terms:
// CHECK: leal 7(%rdi,%rsi,4), %eax
// CHECK-NEXT: ret
int three_terms(int a, int b) { return a + 4 * b + 7; }

// CHECK: times_40:
// CHECK: leaq (%rdi,%rdi,4), %rax
// CHECK-NEXT: shlq $3, %rax
long times_40(long a) { return a * 40; }

// CHECK: bump:
// CHECK: addl %esi, 4(%rdi)
// CHECK-NEXT: ret
void bump(struct point* p, int by) { p->y += by; }

// CHECK: bump_volatile:
// CHECK: movl (%rdi), [[value:%\w+]]
// CHECK: movl [[value]], (%rdi)
void bump_volatile(volatile int* p) { *p += 1; }

// A 32-bit addition has already cleared the upper half, but an argument may have anything there.
// CHECK: by_sum:
// CHECK: addl
// CHECK-NEXT: movq (%rdx,{{%\w+}},8), %rax
long by_sum(unsigned a, unsigned b, long* table) { return table[a + b]; }

// CHECK: by_argument:
// CHECK: movl %edi,
long by_argument(unsigned a, long* table) { return table[a]; }
