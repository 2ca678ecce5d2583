// In 32-bit position-independent code, only a function that uses the global offset table computes r30.
// TARGETS: powerpc
// RUN: prismcc -O2 -fPIC -c %s -o a.o && %target-objdump -dr --no-show-raw-insn a.o

// CHECK: <sum>:
// CHECK-NOT: r30
// CHECK: addc
// CHECK-NEXT: adde
long long sum(long long x, long long y) { return x + y; }

// CHECK: <report>:
// CHECK: bcl
// CHECK-NEXT: mflr r30
// CHECK: R_PPC_REL16_HA _GLOBAL_OFFSET_TABLE_
// CHECK: R_PPC_GOT16_HA measured
// CHECK: crset 4*cr1+eq
// CHECK: R_PPC_PLTREL24 print
extern double measured;
void print(int, ...);
void report(void) { print(1, measured); }
