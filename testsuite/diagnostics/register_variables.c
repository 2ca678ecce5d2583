register int counter __asm__("r12");
register int started __asm__("r13") = 1;               // error: has initial value
register struct { char bytes[32]; } big __asm__("r14");  // error: isn't suitable for a register
int* address(void) { return &counter; }                // error: address of global register variable
void in_memory(void) { __asm__("" ::"m"(counter)); }   // error: address of global register variable
