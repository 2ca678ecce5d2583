// Soft float, strict alignment and the embedded ABI's results.
// TARGETS: powerpc
// RUN: prismcc --target=powerpc-none-eabi -mcpu=8540 -msoft-float -O2 -c %s -o out.o
// RUN: %target-objdump -dr --no-show-raw-insn out.o && readelf -A out.o

// CHECK: <scale>:
// CHECK-NOT: {{\sf[a-z]+ |lfd}}
// CHECK: R_PPC_REL24 __muldf3
double scale(int unused, double value) { return value * 3; }

struct __attribute__((packed)) Packed {
  char first;
  int second;
};
// CHECK: <second_of>:
// CHECK-NOT: lwz
// CHECK: lbz
int second_of(const struct Packed *packed) { return packed->second; }

struct Pair {
  int first, second;
};
// CHECK: <pair>:
// CHECK-NOT: stw
// CHECK: li r4,2
struct Pair pair(void) { return (struct Pair){1, 2}; }

// CHECK: Tag_GNU_Power_ABI_FP: soft float
