// What the last pass makes of Thumb code: short forms, `it` blocks and joined instructions.
// TARGETS: arm
// RUN: prismcc -O2 -c %s -o t.o && %target-objdump -d --no-show-raw-insn t.o
void call(void);

// The flags are dead, so the short form may set them.
// CHECK: <narrow>:
// CHECK-NEXT: 0: subs r0, r0, r1
// CHECK-NEXT: 2: bx lr
int narrow(int a, int b) { return a - b; }

// CHECK: <absolute>:
// CHECK-NEXT: cmp r0, #0
// CHECK-NEXT: it lt
// CHECK-NEXT: neglt r0, r0
int absolute(int a) { return a < 0 ? -a : a; }

// CHECK: <truth>:
// CHECK-NEXT: cmp r0, r1
// CHECK-NEXT: ite hi
// CHECK-NEXT: movhi r0, #1
// CHECK-NEXT: movls r0, #0
int truth(unsigned a, unsigned b) { return a > b; }

// CHECK: <if_zero>:
// CHECK-NEXT: {{cbn?z}} r0
void if_zero(int* a) {
  if (a) *a = 1;
}

// CHECK: <pair>:
// CHECK-NEXT: strd r2, r3, [r0, #8]
void pair(long long* a, long long b) { a[1] = b; }

// A pair of words would fault here.
// CHECK: <unaligned>:
// CHECK-NOT: strd
// CHECK: bx lr
struct __attribute__((packed)) odd {
  long long member;
};
void unaligned(struct odd* a, long long b) { a->member = b; }

// CHECK: <count_down>:
// CHECK: str.w {{.*}}], #4
// CHECK-NEXT: subs
// CHECK-NEXT: bne.n
void count_down(int* a, int n, int b) {
  do *a++ = b;
  while (--n);
}

// r3 is pushed only to align the stack.
// CHECK: <frame>:
// CHECK-NEXT: push {r3, lr}
// CHECK: pop {r3, pc}
int frame(void) { return call(), 1; }

// CHECK: <table>:
// CHECK: tbb [pc, r0]
int table(int a, int b) {
  switch (a) {
    case 0: return b + 1;
    case 1: return b * b;
    case 2: return b >> 3;
    case 3: return -b;
    case 4: return b | 5;
    case 5: return b ^ 9;
  }
  return 0;
}
