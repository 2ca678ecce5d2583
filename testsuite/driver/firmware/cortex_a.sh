# TARGETS: arm
# On a Cortex-A, a handler in C takes a real exception and leaves every register as it was.
TARGET=arm-none-eabi
cat > handler.c <<'END'
static volatile int count;
__attribute__((noinline)) static void work(void) {
  __asm__ volatile("mov r0, #0; mov r1, #0; mov r2, #0; mov r3, #0; mov r12, #0" : : : "r0", "r1", "r2", "r3", "r12");
  ++count;
}
__attribute__((interrupt("UNDEF"), used)) static void undefined(void) { work(); }
__attribute__((naked, aligned(32))) static void vectors(void) { __asm__("b .; b undefined"); }

int main(void) {
  __asm__ volatile("mcr p15, 0, %0, c12, c0, 0; isb" : : "r"(vectors));
  register int first __asm__("r0") = 10, second __asm__("r3") = 20, third __asm__("r12") = 30;
  __asm__ volatile("udf #0; udf #0" : "+r"(first), "+r"(second), "+r"(third));
  return first + second + third + count != 62;
}
END
for level in -O0 -O2; do
  prismcc -mcpu=cortex-a15 $level --specs=rdimon.specs handler.c -Wl,-Ttext-segment=0x40100000
  timeout 20 qemu-system-arm -M virt -cpu cortex-a15 -nodefaults -display none -semihosting -kernel a.out
done
