// The prologue follows the branch that leaves early, on every family, unless size comes first.
// TARGETS: x86_64 aarch64 arm powerpc64le mips
// RUN: prismcc -O2 -g -S %s -o - | grep -E '^early:|\.cfi_def_cfa|^\s(j[a-z]+|b[a-z.]+[-+]?|cbn?z)\s'
// RUN(SMALL): prismcc -Os -g -S %s -o - | grep -E '^early:|\.cfi_def_cfa|^\s(j[a-z]+|b[a-z.]+[-+]?|cbn?z)\s'
__attribute__((visibility("hidden"))) int work(int);

// CHECK: early:
// CHECK-NOT: cfi_def_cfa
// CHECK: {{\s[jbc]\w+}}
// CHECK: cfi_def_cfa
// SMALL: early:
// SMALL-NEXT: cfi_def_cfa
int early(int a, int b) { return a == 0 ? 0 : work(a) * b; }
