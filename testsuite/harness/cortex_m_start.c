// Starts a program with newlib on a Cortex-M whose memory begins at DATA, and ends it on any fault.
void _start(void);
void _exit(int status);

// A test may define its own.
__attribute__((weak)) void supervisor_call(void) { _exit(98); }

static void fault(void) { _exit(99); }

static void reset(void) {
#ifdef __ARM_FP
  *(volatile unsigned *)0xe000ed88 = 0xf << 20;  // Turns on the floating-point unit.
#endif
  _start();
}

__attribute__((section(".vectors"), used)) static void (*const vectors[16])(void) = {
    (void (*)(void))(DATA + 0x100000), reset, fault, fault, [11] = supervisor_call,
};
