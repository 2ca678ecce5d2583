// Code that is not position-independent calls with `jal`, and uses gp only for small data.
// TARGETS: mips mipsel
// RUN: prismcc -O2 -fno-pic -c %s -o test.o && readelf -h test.o && %target-objdump -dr --no-show-raw-insn test.o
// RUN(SMALL): prismcc -O2 -fno-pic -mno-abicalls -G8 -c %s -o test.o && readelf -h test.o
// RUN(SMALL): %target-objdump -tdr --no-show-raw-insn test.o
// RUN(PIC): ! prismcc -fPIC -mno-abicalls -c %s -o test.o
// CHECK: noreorder, cpic, o32
// SMALL: noreorder, o32
// PIC: error: position-independent code needs '-mabicalls'

// SMALL: .sdata 00000004 own
int own = 1;
extern int small, large[3];
int near_callee(int), far_callee(int) __attribute__((long_call));

// CHECK: <calls>:
// CHECK-NOT: gp
// CHECK: R_MIPS_HI16 small
// CHECK: jal
// CHECK-NEXT: R_MIPS_26 near_callee
// CHECK: R_MIPS_HI16 far_callee
// CHECK: jr t9
// SMALL: <calls>:
// SMALL: lw a0,0(gp)
// SMALL-NEXT: R_MIPS_GPREL16 small
int calls(void) { return far_callee(near_callee(small)); }

// SMALL: <too_large>:
// SMALL: R_MIPS_HI16 large
int too_large(void) { return large[1]; }
