# TARGETS: mips mips64el
# A loop whose branches cannot reach runs in each way of finding addresses, and on the first release of the processor.
cat > main.c <<'END'
#include <stdio.h>
volatile unsigned total;
_Thread_local int rounds;
#define TEN(x) x x x x x x x x x x
#define STEP total += 3;
__attribute__((noinline)) static void work(int count) {
  for (; count > 0; --count) {
    if (count == 2) continue;
    TEN(TEN(TEN(TEN(STEP)))) TEN(TEN(TEN(STEP)))
  }
}
int main(int count, char **) {
  work(count + 2);
  rounds += count;
  volatile double scale = 2.5;
  printf("%u %d %g %x\n", total, rounds, -scale * count, __builtin_bswap32((signed char)total));
}
END
first_release=$(prismcc -dumpmachine | grep -q 64 && echo -mips64 || echo -mips32)
# The linker's stubs for calls into the C library reach only addresses of 32 bits.
for mode in -fPIE "-fno-pic -no-pie $first_release" '-fno-pic -mno-abicalls -static -Wl,-Ttext-segment=0x400000'; do
  prismcc -O1 $mode main.c
  test "$($RUN ./a.out)" = '66000 1 -2.5 d0ffffff'
done
