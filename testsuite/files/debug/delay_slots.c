// The sum moves into the call's delay slot. A debugger looks there for the caller's line, which must be the call's.
// TARGETS: mips mips64el
// RUN: prismcc -O2 -g -c %s -o slots.o && llvm-objdump-19 -dl --no-show-raw-insn slots.o
// CHECK: delay_slots.c:12
// CHECK-NOT: delay_slots.c
// CHECK: {{jalr|bal}}
// CHECK-NEXT: addu
int take(int value);

int caller(int first, int second) {
  int sum = first + second;
  return take(sum) + 1;
}
