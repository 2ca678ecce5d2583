// FLAGS: -c -O1
// TARGETS: aarch64
void variable(int x) { __asm__("brk %0" ::"i"(x)); }                 // error: operand 0 is not a constant
void range(void) { __asm__("add x0, x0, %0" ::"I"(5000)); }          // error: is 5000, which is out of range
void letter(int x) { __asm__("nop" ::"j"(x)); }                      // error: impossible constraint 'j'
void matching(int x) { __asm__("nop" ::"r"(x), "0"(x)); }            // error: names no output
void clobber(void) { __asm__("nop" ::: "x99"); }                     // error: unknown register name 'x99'
void clobbered_operand(int x) {
  register int y __asm__("x5") = x;
  __asm__("nop" ::"r"(y) : "x5");  // error: both an operand of 'asm' and in its clobber list
}
__attribute__((naked)) void framed(void) {  // error: this naked function needs a stack frame
  volatile int x = 1;
}
