// What goes into a delay slot, and what must stay out.
// TARGETS: mips mipsel
// RUN: prismcc -O2 -c %s -o test.o && %target-objdump -d --no-show-raw-insn test.o

int callee(int);

// CHECK: <earlier_instruction>:
// CHECK-NEXT: jr ra
// CHECK-NEXT: addu v0,a0,a1
int earlier_instruction(int a, int b) { return a + b; }

// The argument is set in the call's slot, and the frame is released in that of the return.
// CHECK: <argument_and_frame>:
// CHECK: jalr t9
// CHECK-NEXT: li a0,7
// CHECK: jr ra
// CHECK-NEXT: addiu sp,sp,32
int argument_and_frame(void) { return callee(7) + 1; }

// The jump needs its target before the slot runs.
// CHECK: <target_stays>:
// CHECK-NEXT: lw t9,0(a0)
// CHECK-NEXT: jr t9
// CHECK-NEXT: nop
void target_stays(void (**function)(void)) { (*function)(); }

// CHECK: <accesses_keep_their_order>:
// CHECK-NEXT: sw zero,0(a0)
// CHECK-NEXT: jr ra
// CHECK-NEXT: sw zero,0(a1)
void accesses_keep_their_order(volatile int* first, volatile int* second) {
  *first = 0;
  *second = 0;
}

// The other way starts with a store, which must stay, so the slot takes the start of the branch's own target.
// CHECK: <from_the_target>:
// CHECK-NEXT: {{b(eq|ne)z}} a0,
// CHECK-NEXT: xori
void from_the_target(int a, volatile int* b, int c) {
  if (__builtin_expect(a, 1)) {
    *b = 0;
  } else {
    b[1] = (c ^ 5) * c;
  }
}

// Nothing before the loop's branch can wait, so its slot repeats the loop's first instruction, which it then skips.
// CHECK: <copy_of_the_target>:
// CHECK: andi
// CHECK: bnez
// CHECK-NEXT: andi
int copy_of_the_target(const int* next, int index) {
  do index = next[index & 255];
  while (index);
  return *next;
}
