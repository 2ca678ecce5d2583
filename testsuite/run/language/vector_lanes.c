// Each operator on vectors of 16 bytes gives, in every lane, what it gives on scalars.
#define CHECK(condition) if (!(condition)) __builtin_abort()
#define LANES(v) (int i = 0; i < (int)(sizeof v / sizeof v[0]); i++)
#define KEEP __attribute__((noinline))

static volatile unsigned long long seed = 1;
static unsigned long long next(void) { return (seed = seed * 6364136223846793005 + 1442695040888963407) >> 7 ^ seed << 13; }

// Signed lanes wrap.
#define WRAPPING(op) { V r = a op b; for LANES(a) CHECK(r[i] == (T)((unsigned long long)a[i] op b[i])); }
#define BINARY(op) { V r = a op b; for LANES(a) CHECK(r[i] == (T)(a[i] op b[i])); }
#define COMPARE(op) { __typeof__(a op b) r = a op b; for LANES(a) CHECK(r[i] == -(a[i] op b[i])); }
#define COMPARE_ALL COMPARE(==) COMPARE(!=) COMPARE(<) COMPARE(<=) COMPARE(>) COMPARE(>=)
#define SHIFT(n) { V l = a << n, r = a >> n; for LANES(a) CHECK(l[i] == (T)((unsigned long long)a[i] << n) && r[i] == a[i] >> n); }

#define INTEGERS(name, type)                                                                   \
  static KEEP void name(void) {                                                                \
    typedef type T;                                                                            \
    typedef T V __attribute__((vector_size(16)));                                              \
    V a, b;                                                                                    \
    for LANES(a) a[i] = next(), b[i] = next() % 4 ? (T)next() : a[i];                          \
    WRAPPING(+) WRAPPING(-) WRAPPING(*) BINARY(&) BINARY(|) BINARY(^) COMPARE_ALL              \
    T count = next() % (8 * sizeof(T));                                                        \
    SHIFT(3) SHIFT(count)                                                                      \
    { V r = -a, s = ~a + count; for LANES(a) CHECK(r[i] == (T)(0ull - a[i]) && s[i] == (T)(~0ull - a[i] + count)); } \
    { V m = (V)(a < b), r = (a & m) | (b & ~m); for LANES(a) CHECK(r[i] == (a[i] < b[i] ? a[i] : b[i])); } \
    { V r = (a & ~b) ^ (b | ~a); for LANES(a) CHECK(r[i] == (T)-1); }            \
    { V r = b - a * a, s = b + a * b; \
      for LANES(a) CHECK(r[i] == (T)(b[i] - 1ull * a[i] * a[i]) && s[i] == (T)(b[i] + 1ull * a[i] * b[i])); } \
    { V r = (a ^ (T)0x3400) | (T)~0x7d0000; for LANES(a) CHECK(r[i] == (T)((a[i] ^ 0x3400) | ~0x7d0000)); } \
    b = (b & 7) + 1;                                                                           \
    BINARY(/) BINARY(%)                                                                        \
    b -= 1;                                                                                    \
    BINARY(>>)                                                                                 \
    { V r = a; r[1] = count; for LANES(a) CHECK(r[i] == (i == 1 ? count : a[i])); }            \
    { V r = {count, b[0]}; for LANES(a) CHECK(r[i] == (i == 0 ? count : i == 1 ? b[0] : 0)); } \
  }

#define FLOATS(name, type)                                                                  \
  static KEEP void name(void) {                                                             \
    typedef type T;                                                                         \
    typedef T V __attribute__((vector_size(16)));                                           \
    V a, b;                                                                                 \
    for LANES(a) a[i] = (int)(next() % 9) - 4, b[i] = 1 << next() % 3;                      \
    BINARY(+) BINARY(-) BINARY(*) BINARY(/)                                                 \
    { V r = -a * b[1]; for LANES(a) CHECK(r[i] == -a[i] * b[1]); }                          \
    { V r = a; r[1] = 9; r[0] = b[1]; for LANES(a) CHECK(r[i] == (i > 1 ? a[i] : i ? 9 : b[1])); } \
    b[0] = __builtin_nan("");                                                               \
    COMPARE_ALL                                                                             \
  }

INTEGERS(s8, signed char) INTEGERS(u8, unsigned char) INTEGERS(s16, short) INTEGERS(u16, unsigned short)
INTEGERS(s32, int) INTEGERS(u32, unsigned) INTEGERS(s64, long long) INTEGERS(u64, unsigned long long)
FLOATS(f32, float) FLOATS(f64, double)

#define SHUFFLE(type, ...)                                                                        \
  {                                                                                               \
    typedef type V __attribute__((vector_size(16)));                                              \
    static const int from[] = {__VA_ARGS__};                                                      \
    static volatile V first, second;                                                              \
    for LANES(first) first[i] = i, second[i] = 16 / sizeof(type) + i;                             \
    V a = first, b = second, r = __builtin_shufflevector(a, b, __VA_ARGS__);                      \
    for LANES(r) CHECK(r[i] == from[i]);                                                          \
  }

static KEEP void shuffles(void) {
  SHUFFLE(int, 3, 1, 0, 0) SHUFFLE(int, 0, 4, 1, 5) SHUFFLE(float, 6, 2, 7, 3) SHUFFLE(float, 1, 0, 7, 4)
  SHUFFLE(int, 0, 5, 6, 3) SHUFFLE(int, 4, 1, 2, 3) SHUFFLE(double, 1, 2) SHUFFLE(long long, 3, 1)
  SHUFFLE(short, 4, 12, 5, 13, 6, 14, 7, 15) SHUFFLE(short, 3, 2, 1, 0, 4, 4, 7, 6) SHUFFLE(short, 7, 6, 5, 9, 3, 2, 1, 0)
  SHUFFLE(char, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23)
  SHUFFLE(char, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 31, 1, 0)
  SHUFFLE(int, 2, 2, 2, 2) SHUFFLE(int, 1, 2, 3, 4) SHUFFLE(int, 7, 0, 1, 2) SHUFFLE(int, 3, 0, 1, 2) SHUFFLE(int, 1, 0, 3, 2)
  SHUFFLE(int, 1, 3, 5, 7) SHUFFLE(int, 4, 6, 0, 2) SHUFFLE(int, 0, 4, 2, 6) SHUFFLE(int, 1, 5, 3, 7) SHUFFLE(int, 0, 1, 0, 3)
  SHUFFLE(short, 0, 2, 4, 6, 8, 10, 12, 14) SHUFFLE(short, 3, 2, 1, 0, 7, 6, 5, 4) SHUFFLE(short, 8, 9, 10, 3, 12, 13, 14, 15)
  SHUFFLE(char, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18)
  SHUFFLE(char, 9, 9, 0, 1, 15, 2, 7, 8, 3, 6, 5, 4, 3, 2, 1, 0)
}

typedef int Words __attribute__((vector_size(16)));
typedef float Floats __attribute__((vector_size(16)));

// Parts of a vector are read and written as other types.
static KEEP int parts(Words words, int round) {
  union { Words whole; short halves[8]; double wide[2]; char bytes[16]; } u = {words};
  u.halves[5] = 0x101;
  __builtin_memset(u.bytes + 1, 0, 2);
  Words kept = u.whole, other = round ? kept : words;
  kept++;
  return u.halves[5] + (kept - other)[3] + u.bytes[2] + __builtin_convertvector(words, Floats)[1];
}

int main(void) {
  for (int round = 0; round < 20; round++) s8(), u8(), s16(), u16(), s32(), u32(), s64(), u64(), f32(), f64();
  shuffles();
  CHECK(parts((Words){-1, 7, 0, 0}, 1) == 0x101 + 1 + 7);
}
