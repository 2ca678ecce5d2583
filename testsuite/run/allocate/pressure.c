// More values than registers, in the shapes that make the allocator split, spill and shuffle. Each function is run
// beside a twin whose variables are volatile, and so never in a register for long.
// FLAGS: -fregister-limit=4 -ffp-contract=off

static volatile unsigned calls;
__attribute__((noinline)) static unsigned disturb(unsigned x) { return x * 7 + ++calls; }
__attribute__((noinline)) static long double widen(long double x) { return x + 1; }

// The values change places on every round, which makes cycles of copies on the back edge.
#define ROTATE(Q)                                                               \
  Q unsigned a = n, b = n + 1, c = n * 3, d = n ^ 5, e = n << 2, f = 9, g = 11; \
  for (unsigned i = 0; i < n; i++) {                                            \
    unsigned first = a;                                                         \
    a = b, b = c, c = d, d = e, e = f, f = g, g = first;                        \
    if (i % 5 == 0) first = b, b = f, f = first + i;                            \
  }                                                                             \
  return a + 3 * b + 5 * c + 7 * d + 11 * e + 13 * f + 17 * g;

// Hot values that live through rare calls, some of them changed between the calls.
#define INTERPRET(Q)                                                  \
  Q unsigned top = 1, base = n, mask = n | 64, steps = 0, spare = ~n; \
  Q double level = 0.5;                                               \
  for (unsigned pc = 0; pc < 40 * n; pc++, steps += 2) {              \
    switch ((pc * 5 + top) % 7) {                                     \
      case 0: top += base; break;                                     \
      case 1: base = disturb(top) & mask; break;                      \
      case 2: level = level / 2 + (top & 7); break;                   \
      case 3:                                                         \
        if (__builtin_expect(top % 3 == 0, 0)) spare ^= disturb(base); \
        top -= mask;                                                  \
        break;                                                        \
      case 4: mask = mask * 3 + 1; continue;                          \
      default: top ^= steps;                                          \
    }                                                                 \
    spare += top;                                                     \
  }                                                                   \
  return top + base + mask + steps + spare + (unsigned)level;

// Each loop needs the registers that the values of the other only pass through.
#define TWO_LOOPS(Q)                                                           \
  Q unsigned a = n, b = 2, c = 3, d = n + 4, p = 5, q = n * 6, r = 7, s = 8;   \
  for (unsigned round = 0; round < 3; round++) {                               \
    for (unsigned i = 0; i < n; i++) a += b ^ i, b -= c, c += d >> 1, d ^= a;  \
    if (round == 1) p += disturb(a);                                           \
    for (unsigned i = 0; i < n; i++) p ^= q + i, q += r, r -= s << 1, s += p;  \
  }                                                                            \
  return a ^ b ^ c ^ d ^ p ^ q ^ r ^ s;

// A loop with two entries, and operations whose result takes the place of an operand that is still wanted.
#define TANGLE(Q)                                     \
  Q unsigned x = n, y = 100, z = 3, fuel = 50;        \
  if (n & 1) goto second;                             \
  first:                                              \
  x = y - x, z = x << (z & 7);                        \
  if (--fuel == 0) return x + y + z;                  \
  second:                                             \
  y = z / (x | 1) + y % 13, z -= y;                   \
  if (y & 2) x += disturb(z);                         \
  goto first;

// Some targets keep only half of a vector register through a call.
#define WIDTHS(Q)                                                   \
  Q float f = n;                                                    \
  Q double d = n + 0.25, e = 3;                                     \
  Q long double l = n + 1.0L / 3, m = 1.0L / 7;                     \
  for (unsigned i = 0; i < n; i++) m = widen(m), f += 1, d += e, e = f; \
  return (unsigned)(f + d + e + m) + (l == n + 1.0L / 3);

#define SHAPES(X) X(ROTATE) X(INTERPRET) X(TWO_LOOPS) X(TANGLE) X(WIDTHS)
#define DEFINE(SHAPE)                                                              \
  __attribute__((noinline)) static unsigned SHAPE##_free(unsigned n) { SHAPE() } \
  __attribute__((noinline)) static unsigned SHAPE##_pinned(unsigned n) { SHAPE(volatile) }
SHAPES(DEFINE)

static int agree(unsigned (*one)(unsigned), unsigned (*other)(unsigned)) {
  for (unsigned n = 0; n < 20; n++) {
    calls = 0;
    const unsigned expected = other(n);
    calls = 0;
    if (one(n) != expected) return 0;
  }
  return 1;
}

int main(void) {
  int number = 0;
#define COMPARE(SHAPE) \
  if (++number, !agree(SHAPE##_free, SHAPE##_pinned)) return number;
  SHAPES(COMPARE)
  return 0;
}
