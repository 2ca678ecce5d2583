// Objects of rising alignment lie at the same offsets with and without -S.
// RUN: prismcc -c %s -o direct.o && prismcc -S %s -o text.s && prismcc -c text.s -o text.o
// RUN: diff <(objdump -s -j .rodata direct.o | tail -n +3) <(objdump -s -j .rodata text.o | tail -n +3) && echo same
// CHECK: same
int work(int);
int choose(int x) {
  switch (x) {
    case 0: return work(3);
    case 1: return work(5) + 1;
    case 2: return work(7) * 2;
    case 3: return work(9) - 4;
    case 4: return work(11) ^ 8;
  }
  return 0;
}
const char first = 1;
const long second = 2;
