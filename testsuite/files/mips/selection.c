// TARGETS: mips
// RUN: prismcc -O2 -c %s -o test.o && %target-objdump -d --no-show-raw-insn test.o

// CHECK: <wide_product>:
// CHECK-NEXT: mult
// CHECK-NOT: mul
long long wide_product(int a, int b) { return (long long)a * b; }

// CHECK: <quotient_and_remainder>:
// CHECK-NEXT: div zero,a0,a1
// CHECK-NEXT: teq a1,zero,0x7
// CHECK-NOT: div
int quotient_and_remainder(int a, int b) { return a / b ^ a % b; }

struct fields {
  unsigned before : 3, middle : 9, after : 20;
};

// CHECK: <insert>:
// CHECK: ins {{\w+}},a1,0x14,0x9
void insert(struct fields* fields, unsigned value) { fields->middle = value; }

// CHECK: <extract>:
// CHECK: ext v0,{{\w+}},0x14,0x9
unsigned extract(struct fields* fields) { return fields->middle; }

struct __attribute__((packed)) packed {
  char tag;
  int value;
};

// CHECK: <unaligned>:
// CHECK: lwl v0,1(a0)
// CHECK: lwr v0,4(a0)
int unaligned(struct packed* packed) { return packed->value; }

// CHECK: <zero_unless>:
// CHECK: movz {{\w+}},zero,a1
int zero_unless(int value, int keep) { return keep ? value : 0; }

// A double's upper half is reached in the way that works for either width of the FPU's registers.
// CHECK: <negate>:
// CHECK: mfhc1 {{\w+}},$f12
// CHECK: mthc1
double negate(double x) { return -x; }
