// TARGETS: aarch64
// RUN: prismcc -O2 -g -S %s -o -
// CHECK: .file "readable.c"
// CHECK: .arch armv8-a
// CHECK: .ascii "at file scope"
// CHECK: .globl greet
// CHECK: greet:
// CHECK: .cfi_startproc
// CHECK: .loc
// CHECK: .ascii "->size 24"
// CHECK: this is no assembly
// CHECK-NOT: unused
// CHECK: adrp x0, [[text:\.Ls\d+]]
// CHECK: b "put text"
// CHECK: .cfi_endproc
// CHECK: [[text]]:
// CHECK-NEXT: .asciz "hi \"you\"\n"
// CHECK: .section .debug_info
// RUN(OBJECT): ! prismcc -c %s -o object.o
// OBJECT: readable.c:{{\d+}}:3: error: unknown instruction 'this'
// OBJECT: note: in the assembly line 'this is no assembly'
__asm__(".ascii \"at file scope\"");
int put(const char* text) __asm__("put text");

int greet(void) {
  int ignored;
  __asm__ volatile(".ascii \"->size %c0\"" ::"i"(sizeof(long[3])));
  __asm__ volatile("this is no assembly");
  __asm__("unused %0" : "=r"(ignored));
  return put("hi \"you\"\n");
}
