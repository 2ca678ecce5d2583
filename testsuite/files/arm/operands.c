// Shifts, constants, bit fields and extensions that ride along in one instruction.
// TARGETS: arm
// RUN: prismcc -O2 -c %s -o t.o && %target-objdump -d --no-show-raw-insn t.o

// CHECK: <shifted>:
// CHECK-NEXT: eor.w r0, r0, r1, lsr #7
unsigned shifted(unsigned a, unsigned b) { return a ^ b >> 7; }

// CHECK: <inverted_constant>:
// CHECK-NEXT: bic.w r0, r0, #261120
unsigned inverted_constant(unsigned a) { return a & ~0x3fc00; }

// CHECK: <extract>:
// CHECK-NEXT: ubfx r0, r0, #5, #11
unsigned extract(unsigned a) { return a >> 5 & 0x7ff; }

// CHECK: <insert>:
// CHECK-NEXT: bfi r0, r1, #8, #12
unsigned insert(unsigned a, unsigned b) { return (a & ~0xfff00) | (b & 0xfff) << 8; }

// CHECK: <add_byte>:
// CHECK-NEXT: uxtab r0, r0, r1, ror #8
unsigned add_byte(unsigned a, unsigned b) { return a + (b >> 8 & 0xff); }

// CHECK: <element>:
// CHECK-NEXT: ldr.w r0, [r0, r1, lsl #2]
int element(int* array, int index) { return array[index]; }

// CHECK: <multiply_add>:
// CHECK-NEXT: vmla.f64 d0, d1, d2
double multiply_add(double a, double b, double c) { return a + b * c; }
