// With soft float, floats travel in integer registers, and the object says so.
// TARGETS: mips mipsel
// RUN: prismcc -O2 -fno-pic -mno-abicalls -msoft-float -march=4kc -c %s -o test.o
// RUN: readelf -hA test.o && %target-objdump -dr --no-show-raw-insn test.o
// CHECK: Flags: 0x50001001, noreorder, o32, mips32
// CHECK: FP ABI: Soft float
#if !defined __mips_soft_float || defined __mips_hard_float || __mips_isa_rev != 1
#error wrong macros
#endif

// CHECK: <second>:
// CHECK: move v0,a1
float second(float x, float y) { return y; }

// CHECK: <sum>:
// CHECK-NOT: $f
// CHECK: R_MIPS_26 __adddf3
double sum(double x, double y) { return x + y; }
