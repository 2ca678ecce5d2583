// In o32, a function computes gp only if it needs it, and reloads it only after calls that it outlives.
// TARGETS: mips mipsel
// RUN: prismcc -O2 -fPIC -c %s -o test.o && %target-objdump -dr --no-show-raw-insn test.o

int callee(void);
static int counts[100];

// CHECK: <leaf>:
// CHECK-NOT: gp
int leaf(int x) { return x + 1; }

// CHECK: <two_calls>:
// CHECK-NEXT: lui gp,0x0
// CHECK-NEXT: R_MIPS_HI16 _gp_disp
// CHECK: R_MIPS_CALL16 callee
// CHECK: R_MIPS_JALR callee
// CHECK-NEXT: sw gp,[[save:\d+]](sp)
// CHECK: lw gp,[[save]](sp)
// CHECK: R_MIPS_JALR callee
// CHECK-NOT: gp
int two_calls(void) { return callee() + callee(); }

// The low half of a local address is the offset of the access.
// CHECK: <local_element>:
// CHECK: R_MIPS_GOT16 .bss
// CHECK: sw a0,40(
// CHECK-NEXT: R_MIPS_LO16 .bss
void local_element(int value) { counts[10] = value; }
int* all_counts(void) { return counts; }

extern int shared[100000];

// One load from the global offset table serves all accesses within an offset's reach.
// CHECK: <neighbours>:
// CHECK: R_MIPS_GOT16 shared
// CHECK-NOT: R_MIPS_GOT16
// CHECK: <distant_neighbours>:
// CHECK: R_MIPS_GOT16 shared
// CHECK-NOT: R_MIPS_GOT16
int neighbours(void) { return shared[0] + shared[1] + shared[8000]; }
int distant_neighbours(void) { return shared[90000] + shared[90001] + shared[82000]; }
