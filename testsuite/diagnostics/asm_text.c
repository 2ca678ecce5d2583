// FLAGS: -c -O1
// TARGETS: aarch64
void number(int x) { __asm__("mov x0, %1" ::"r"(x)); }        // error: has no operand number 1
void name(int x) { __asm__("mov x0, %[y]" ::[x] "r"(x)); }    // error: has no operand named 'y'
void modifier(int x) { __asm__("mov x0, %c0" ::"r"(x)); }     // error: '%c0' does not suit its operand
void unknown(void) { __asm__("nop\n\tfrobnicate x0"); }       // error: unknown instruction 'frobnicate'
void feature(void) { __asm__("crc32b w0, w0, w1"); }          // error: needs the feature 'crc'
__asm__(".nonsense");                                         // error: .nonsense
