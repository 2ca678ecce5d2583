// The constraints and modifiers that are x86's own.
// TARGETS: x86_64 i686
#define CHECK(condition) if (!(condition)) return __LINE__

typedef int Words __attribute__((vector_size(16)));
static int counter = 40;
static volatile int five = 5;

static int integers(void) {
  int is_below, value = five;
  _Bool is_zero;
  __asm__("subl %3, %0" : "+r"(value), "=@ccz"(is_zero), "=@ccb"(is_below) : "ri"(6));
  CHECK(value == -1 && !is_zero && is_below == 1);

  unsigned short pair = 0x1234;
  __asm__("xchgb %b0, %h0" : "+Q"(pair));
  CHECK(pair == 0x3412);
  unsigned char a = five, b = 2, c = 3, d;
  __asm__("movb %1, %0; addb %2, %0; addb %3, %0" : "=&r"(d) : "r"(a), "r"(b), "r"(c));
  CHECK(d == 10);

  __asm__("lock; add%z0 %1, %0" : "+m"(counter) : "I"(2) : "cc");
  CHECK(counter == 42);
  long sum;
  __asm__("lea %c2(%1), %0" : "=r"(sum) : "r"((long)five), "n"(7));
  CHECK(sum == 12);
  __asm__("{movl $1, %k0|mov %k0, 2}" : "=R"(sum));
  CHECK(sum == 1);

#ifdef __x86_64__
  unsigned __int128 product;
#else
  unsigned long long product;
#endif
  __asm__("mul %2" : "=A"(product) : "a"(-1UL), "r"(16UL));
  CHECK(product >> 8 * sizeof(long) == 15);

  char from[4] = "abc", to[4], *source = from, *target = to;
  long count = sizeof from;
  __asm__ volatile("rep movsb" : "+S"(source), "+D"(target), "+c"(count) : : "memory");
  CHECK(to[2] == 'c' && count == 0);
  return 0;
}

static int floats(void) {
  double root, sine, cosine;
  long double scaled;
  __asm__("fsqrt" : "=t"(root) : "0"(five + 4.0));
  __asm__("fsincos" : "=t"(cosine), "=u"(sine) : "0"(five - 5.0));
  __asm__("fscale" : "=t"(scaled) : "0"(3.0L), "u"((long double)five));
  CHECK(root == 3 && cosine == 1 && sine == 0 && scaled == 96);
  __asm__("fyl2x" : "=t"(root) : "0"(8.0), "u"((double)five) : "st(1)");
  CHECK(root == 15);
  __asm__("fadd %2, %0" : "=&t"(root) : "0"(1.0), "f"((double)five));
  int rounded;
  __asm__("fistpl %0" : "=m"(rounded) : "t"(root) : "st");
  CHECK(rounded == 6);

  Words words = {1, 2, 3, five};
  float single = five;
  __asm__("paddd %1, %0" : "+x"(words) : "xm"(words));
  __asm__("mulss %0, %0" : "+x"(single));
  CHECK(words[3] == 10 && single == 25);

#ifdef __i386__
  // A register that is named must hold the bits, also where no instruction reads them.
  unsigned long long bits;
  __asm__("" : "=A"(bits) : "A"((double)five));
  CHECK(bits == 0x4014000000000000);
#endif
  return 0;
}

int main(void) {
  const int line = integers();
  return line ? line : floats();
}
