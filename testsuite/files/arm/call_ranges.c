// `long_call`, `short_call` and -mlong-calls; a weak function is never the target of a jump.
// TARGETS: arm
// RUN: prismcc -O2 -fno-pic -mword-relocations -c %s -o t.o && %target-objdump -r t.o
// RUN(LONG): prismcc -O2 -fno-pic -mword-relocations -mlong-calls -c %s -o t.o && %target-objdump -r t.o
__attribute__((long_call)) void far(void);
__attribute__((short_call)) void near(void);
__attribute__((weak)) void absent(void);
void usual(void);

// CHECK: R_ARM_THM_CALL near
// CHECK-NEXT: R_ARM_THM_CALL usual
// CHECK-NEXT: R_ARM_THM_CALL absent
// CHECK-NEXT: R_ARM_ABS32 far
// LONG: R_ARM_THM_CALL near
// LONG-NOT: R_ARM_THM
void calls(void) { near(), usual(), far(), absent(); }
