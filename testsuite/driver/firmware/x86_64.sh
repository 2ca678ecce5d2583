# Code for x86_64-none-elf runs as a Linux program that needs nothing of Linux but its exit.
cat > start.c <<'END'
volatile unsigned __int128 large = (unsigned __int128)1000003 << 70;
volatile double half = 0.5;
__attribute__((used)) static void run(void) {
  const int status = large / 1000003 >> 70 == 1 && half * 4 == 2 ? 0 : 1;
  __asm__ volatile("syscall" : : "a"(60), "D"(status));
}
__asm__(".globl _start; _start: call run");
END
prismcc --target=x86_64-elf -O2 -mno-red-zone -nostdlib start.c -lgcc
qemu-x86_64 a.out
