// Where the blocks of a loop, its constants and its tables go.
// TARGETS: aarch64
// RUN: prismcc -O2 -c %s -o code.o && %target-objdump -d --no-show-raw-insn code.o

int work(int);

// A byte indexes a table of all its values, whose address is made once.
// CHECK: <interpret>:
// CHECK: adrp
// CHECK: ldrb
// CHECK-NOT: cmp
// CHECK-NOT: adrp
// CHECK: br x
int interpret(const unsigned char* code, int value) {
  for (;;) {
    switch (*code++) {
      case 1 ... 30: value += 3; break;
      case 31 ... 40: value ^= 5; break;
      case 41 ... 50: value *= value; break;
#define TWO(n) case n: value -= *code; break; case n + 1: value <<= *code; break;
#define EIGHT(n) TWO(n) TWO(n + 2) TWO(n + 4) TWO(n + 6)
      EIGHT(60) EIGHT(80) EIGHT(100) EIGHT(120) EIGHT(140)
      default: return value;
    }
  }
}

// A constant that each round needs waits in a register that calls keep.
// CHECK: <among_calls>:
// CHECK: movk w{{19|2\d}}
// CHECK: bl
// CHECK-NOT: movk
// CHECK: ret
int among_calls(int value) {
  while (value > 0) value = work(value) * 0x12345679;
  return value;
}

// The copy on the way back stands before the loop's start, so a round takes one branch and no jump.
// CHECK: <last_node>:
// CHECK: [[again:[0-9a-f]+]]: mov x{{\d+}}, x{{\d+}}
// CHECK-NEXT: ldr
// CHECK-NEXT: cbnz x{{\d+}}, [[again]]
void** last_node(void** node) {
  while (*node) node = *node;
  return node;
}
