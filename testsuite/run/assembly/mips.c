// MIPS's constraints and modifiers, and macros and branches under `.set reorder`.
// TARGETS: mips mipsel mips64el
int stored = 9;

static int larger(int a, int b) {
  __asm__("bge %0, %1, 1f; move %0, %1; 1:" : "+d"(a) : "d"(b));
  return a;
}

int main(int count, char**) {
  if (larger(count, 5) != 5 || larger(count, -5) != 1) return 1;

  int sum;
  __asm__("addu %0, %z1, %z2; addiu %0, %3; ori %0, %x4" : "=r"(sum) : "Jr"(0), "Jr"(count), "I"(-32768), "K"(0x100));
  if (sum != (-32767 | 0x100)) return 2;

  int low;
  __asm__("mult %1, %2" : "=l"(low) : "r"(count + 6), "r"(6) : "hi");
  if (low != 42) return 3;
  float single;
  __asm__("mtlo %1" : "=l"(single) : "r"(0x40200000));
  __asm__("" : "+l"(single));
  if (single != 2.5f) return 9;

  int pair[2] = {3, 4}, second;
  __asm__("lw %0, %D1" : "=r"(second) : "R"(pair));
  if (second != 4) return 4;
  __asm__("1: ll %0, %1; addiu %0, %m2; sc %0, %1; beqz %0, 1b" : "=&r"(second), "+ZC"(stored) : "i"(2));
  if (stored != 10) return 5;

  double root;
  __asm__("sqrt.d %0, %1" : "=f"(root) : "f"(count * 6.25));
  if (root != 2.5) return 6;

#ifndef __mips64
  unsigned long long product;
  __asm__("multu %1, %1" : "=x"(product) : "r"(count << 20 | 1));
  if (product != 0x10000200001) return 7;
  unsigned high;
  __asm__("subu %0, %M1, %L1" : "=r"(high) : "r"(product));
  if (high != 0x100U - 0x200001) return 8;
#endif
  register int third __asm__("$3") = count;
  __asm__("sll $3, 2" : "+r"(third) : : "$1", "$fcc0", "$f2");
  return third != 4;
}
