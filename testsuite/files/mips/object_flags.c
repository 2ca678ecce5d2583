// The linker and the loader check these against the C library's.
// TARGETS: mips
// RUN: prismcc -c %s -o test.o && readelf -hA test.o
// CHECK: Flags: 0x70001007, noreorder, pic, cpic, o32, mips32r2
// CHECK: Tag_GNU_MIPS_ABI_FP: Hard float (32-bit CPU, Any FPU)
// CHECK: ISA: MIPS32r2
// CHECK: FP ABI: Hard float (32-bit CPU, Any FPU)
int variable;
