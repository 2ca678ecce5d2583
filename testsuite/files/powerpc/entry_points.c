// A function that needs the TOC pointer has a local entry point, and r2 is reloaded after each call that may change it.
// TARGETS: powerpc64le
// RUN: prismcc -O2 -c %s -o a.o && %target-readelf -s a.o && %target-objdump -dr --no-show-raw-insn a.o
// CHECK: DEFAULT {{\d+}} leaf
// CHECK: [<localentry>: 8] {{\d+}} caller
// CHECK: <leaf>:
// CHECK-NOT: r2
// CHECK-NOT: stdu
// CHECK: blr
int leaf(int x) {
    volatile int in_red_zone = x;
    return in_red_zone;
}

// CHECK: <caller>:
// CHECK-NEXT: addis r2,r12,0
// CHECK-NEXT: R_PPC64_REL16_HA .TOC.
// CHECK: R_PPC64_REL24 elsewhere
// CHECK-NEXT: nop
// CHECK: std r2,24(r1)
// CHECK-NEXT: bctrl
// CHECK-NEXT: ld r2,24(r1)
void elsewhere(void);
void caller(void (*pointer)(void)) {
    elsewhere();
    pointer();
}
