// What folds into one instruction.
// TARGETS: aarch64
// RUN: prismcc -O2 -c %s -o code.o && %target-objdump -d --no-show-raw-insn code.o

// CHECK: <multiply_add>:
// CHECK-NEXT: smaddl x0, w0, w1, x2
long multiply_add(int a, int b, long c) { return (long)a * b + c; }

// CHECK: <element>:
// CHECK-NEXT: ldrsh x0, [x0, w1, sxtw #1]
long element(short* array, int index) { return array[index]; }

// CHECK: <field>:
// CHECK-NEXT: ubfx w0, w0, #7, #5
unsigned field(unsigned word) { return word >> 7 & 31; }

// CHECK: <mask>:
// CHECK-NEXT: and x0, x0, #0xff00ff00ff00ff
unsigned long mask(unsigned long word) { return word & 0x00ff00ff00ff00ff; }

// CHECK: <mostly_ones>:
// CHECK-NEXT: mov x0, #0xffffffffffff1234
// CHECK-NEXT: movk x0, #0x5678, lsl #32
// CHECK-NEXT: ret
unsigned long mostly_ones(void) { return 0xffff5678ffff1234; }

// CHECK: <test_bit>:
// CHECK-NEXT: {{tbn?z}} x0, #40
void test_bit(long word, int* flag) {
  if (word & 1L << 40) *flag = 0;
}

// CHECK: <pair>:
// CHECK-NEXT: ldp {{x\d+, x\d+}}, [x0, #8]
long pair(long* p) { return p[1] ^ p[2]; }

// CHECK: <volatile_pair>:
// CHECK-NOT: ldp
// CHECK: ret
long volatile_pair(volatile long* p) { return p[1] ^ p[2]; }

// CHECK: <walk>:
// CHECK: str wzr, [{{x\d+}}], #12
void walk(int* p, int* end) {
  for (; p != end; p += 3) *p = 0;
}
