/* Compares each helper of runtime/builtins, renamed to own_NAME, with what gcc makes of the same operation: the
   machine's instruction, or libgcc. The argument is the number of random cases; all pairs of edge cases come first. */
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef __arm__
#define BASE __attribute__((pcs("aapcs")))
#else
#define BASE
#endif
#define CALL(Result, name, parameters)        \
  ({                                          \
    extern BASE Result own_##name parameters; \
    own_##name;                               \
  })

#ifdef __SIZEOF_INT128__
#define WITH_INT128(...) __VA_ARGS__
typedef __int128 int128_t;
typedef unsigned __int128 uint128_t;
#else
#define WITH_INT128(...)
#endif
#if __LDBL_MANT_DIG__ == 113 || __LDBL_MANT_DIG__ == 64
#define WITH_QUAD(...) __VA_ARGS__
#else
#define WITH_QUAD(...)
#endif

/* QEMU 7 goes through a double for this machine's conversion of 64 bits to a float. */
#ifdef __powerpc64__
#define ROUNDS_TWICE 1
#else
#define ROUNDS_TWICE 0
#endif

static long failures, round_number;

static void expect(int holds, const char* name) {
  if (!holds && ++failures <= 20) printf("%s is wrong in round %ld\n", name, round_number);
}

#define SAME(name, Type, own, reference)                                                                       \
  do {                                                                                                         \
    const volatile Type x = own, y = reference;                                                                \
    expect(x != x ? y != y : x == y && !__builtin_signbit((double)x) == !__builtin_signbit((double)y), #name); \
  } while (0)

static uint64_t random_word(void) {
  static uint64_t state = 0x9e3779b97f4a7c15;
  state ^= state << 13, state ^= state >> 7, state ^= state << 17;
  return state;
}

/* Long runs of equal bits are what make ties and carries. */
static uint64_t random_pattern(void) {
  const uint64_t ones = ~0ull >> random_word() % 64 << random_word() % 64;
  switch (random_word() % 6) {
    case 0: return ones;
    case 1: return ~ones;
    case 2: return ones ^ 1ull << random_word() % 64;
    case 3: return random_word() & ones;
    case 4: return random_word() % 3 - 1;
    default: return random_word();
  }
}

enum { edge_exponents = 8, edge_fractions = 5, edge_count = 2 * edge_exponents * edge_fractions };

/* Fills in a float of any IEEE format: edge case number `edge`, or a random one if that is negative. */
static void make_float(void* to, size_t size, int edge) {
  const int exponent_bits = size == 4 ? 8 : size == 8 ? 11 : 15, highest = (1 << exponent_bits) - 1, bias = highest / 2;
  const int exponents[edge_exponents] = {0, 1, 2, bias - 1, bias, bias + 1, highest - 1, highest};
  uint64_t high = random_pattern(), low = random_pattern(), sign = random_word() & 1;
  int exponent = (exponents[random_word() % edge_exponents] + random_word() % 261 - 130) & highest;
  if (random_word() % 4 == 0) exponent = random_word() & highest;
  if (edge >= 0) {
    const uint64_t lowest = 1ull << (size == 16 ? 0 : 64 - 8 * size + 1 + exponent_bits);
    const uint64_t highs[edge_fractions] = {0, size == 16 ? 0 : lowest, 1ull << 63, ~0ull >> 1, ~0ull};
    const uint64_t lows[edge_fractions] = {0, 1ull << 16, 0, ~0ull, ~0ull};
    sign = edge % 2;
    exponent = exponents[edge / 2 % edge_exponents];
    high = highs[edge / 2 / edge_exponents], low = lows[edge / 2 / edge_exponents];
  }
  const uint64_t words[2] = {sign << 63 | (uint64_t)exponent << (63 - exponent_bits) | high >> (exponent_bits + 1),
                             high << (63 - exponent_bits) | low >> (exponent_bits + 1)};
  for (size_t index = 0; index < size; ++index) {
    const size_t place = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? index : size - 1 - index;
    ((unsigned char*)to)[place] = words[index / 8] >> (56 - index % 8 * 8);
  }
}

#define RANDOM_INTEGER(Type) \
  ((Type)((Type)random_pattern() << (sizeof(Type) * 4) ^ random_pattern() >> random_word() % 64))

#define ARITHMETIC(T, name, op) SAME(name, T, CALL(T, name, (T, T))(a, b), a op b)
#define COMPARISON(T, name, op) expect((CALL(long, name, (T, T))(a, b) op 0) == (a op b), #name)
#define CONVERSION(From, To, name, value) SAME(name, To, CALL(To, name, (From))(value), (To)(value))

#define TO_INTEGERS(T, m, bits, i, value)                                                                           \
  do {                                                                                                              \
    if (value >= -0x1p##bits##L / 2 && value < 0x1p##bits##L / 2) CONVERSION(T, int##bits##_t, __fix##m##i, value); \
    if (value > -1 && value < 0x1p##bits##L) CONVERSION(T, uint##bits##_t, __fixuns##m##i, value);                  \
  } while (0)
#define FROM_INTEGERS(T, m, bits, i)                                  \
  do {                                                                \
    const volatile uint##bits##_t n = RANDOM_INTEGER(uint##bits##_t); \
    if (ROUNDS_TWICE && sizeof(T) == 4 && bits == 64) break;          \
    CONVERSION(int##bits##_t, T, __float##i##m, (int##bits##_t)n);    \
    CONVERSION(uint##bits##_t, T, __floatun##i##m, n);                \
  } while (0)
#define INTEGERS(T, m, bits, i)  \
  TO_INTEGERS(T, m, bits, i, a); \
  FROM_INTEGERS(T, m, bits, i)

#define FORMAT(T, m, ...)                                                            \
  static void check_##m(int first, int second) {                                     \
    T a, b;                                                                          \
    make_float(&a, sizeof a, first), make_float(&b, sizeof b, second);               \
    ARITHMETIC(T, __add##m##3, +);                                                   \
    ARITHMETIC(T, __sub##m##3, -);                                                   \
    ARITHMETIC(T, __mul##m##3, *);                                                   \
    ARITHMETIC(T, __div##m##3, /);                                                   \
    COMPARISON(T, __eq##m##2, ==);                                                   \
    COMPARISON(T, __ne##m##2, !=);                                                   \
    COMPARISON(T, __lt##m##2, <);                                                    \
    COMPARISON(T, __le##m##2, <=);                                                   \
    COMPARISON(T, __gt##m##2, >);                                                    \
    COMPARISON(T, __ge##m##2, >=);                                                   \
    expect(!CALL(long, __unord##m##2, (T, T))(a, b) == !isunordered(a, b), "unord"); \
    INTEGERS(T, m, 32, si);                                                          \
    INTEGERS(T, m, 64, di);                                                          \
    WITH_INT128(INTEGERS(T, m, 128, ti));                                            \
    __VA_ARGS__;                                                                     \
    /* Nearly equal numbers cancel. */                                               \
    b = -a * (1 + (T)(random_word() % 9) / (1ull << random_word() % 64));            \
    ARITHMETIC(T, __add##m##3, +);                                                   \
  }

FORMAT(float, sf, CONVERSION(float, double, __extendsfdf2, a);
       WITH_QUAD(CONVERSION(float, _Float128, __extendsftf2, a)))
FORMAT(double, df, CONVERSION(double, float, __truncdfsf2, a);
       WITH_QUAD(CONVERSION(double, _Float128, __extenddftf2, a)))
WITH_QUAD(FORMAT(_Float128, tf, CONVERSION(_Float128, float, __trunctfsf2, a);
                 CONVERSION(_Float128, double, __trunctfdf2, a)))

#ifdef __arm__
#define ARM_COMPARISON(name, op) expect(CALL(int, __aeabi_dcmp##name, (double, double))(a, b) == (a op b), #name)
#define ARM_FLAGS(name, first, second)                                                                              \
  do {                                                                                                              \
    register uint64_t x __asm__("r0") = bits[0], y __asm__("r2") = bits[1];                                         \
    uint32_t flags;                                                                                                 \
    __asm__("bl own_" #name "\n\tmrs %0, apsr" : "=r"(flags), "+r"(x), "+r"(y) : : "ip", "lr", "cc");               \
    expect(x == bits[0] && y == bits[1] && (flags >> 30 & 1) == (a == b) && (flags >> 29 & 1) == !(first < second), \
           #name);                                                                                                  \
  } while (0)

static void check_arm_comparisons(int first, int second) {
  double a, b;
  uint64_t bits[2];
  make_float(&a, sizeof a, first), make_float(&b, sizeof b, second);
  memcpy(&bits[0], &a, sizeof a), memcpy(&bits[1], &b, sizeof b);
  ARM_COMPARISON(eq, ==);
  ARM_COMPARISON(lt, <);
  ARM_COMPARISON(le, <=);
  ARM_COMPARISON(gt, >);
  ARM_COMPARISON(ge, >=);
  ARM_FLAGS(__aeabi_cdcmple, a, b);
  ARM_FLAGS(__aeabi_cdrcmple, b, a);
}
#endif

#if __LDBL_MANT_DIG__ == 64
static void check_long_double(int edge) {
  _Float128 quad;
  make_float(&quad, sizeof quad, edge);
  const long double a = quad;
  CONVERSION(_Float128, long double, __trunctfxf2, quad);
  CONVERSION(long double, _Float128, __extendxftf2, a);
  INTEGERS(long double, xf, 64, di);
  WITH_INT128(INTEGERS(long double, xf, 128, ti));
}
#elif __LDBL_MANT_DIG__ == 106
#define NEARLY(name, op, scale) \
  expect(fabsl(CALL(long double, name, (long double, long double))(a, b) - (a op b)) <= fabsl(scale) * 0x1p-101L, #name)

static void check_long_double(int edge) {
  const long double a = (int64_t)random_pattern() / (edge + 3.0L), b = random_pattern() / 7.0L + 1;
  NEARLY(__gcc_qadd, +, fabsl(a) + b);
  NEARLY(__gcc_qsub, -, fabsl(a) + b);
  NEARLY(__gcc_qmul, *, a * b);
  NEARLY(__gcc_qdiv, /, a / b);
  INTEGERS(long double, tf, 64, di);
}
#else
static void check_long_double(int edge) { (void)edge; }
#endif

/* Annex G fixes only whether a result is infinite, and not what its parts are then. */
static void expect_near(_Complex double own, _Complex double reference, const char* name) {
  const double error = hypot(__real__ own - __real__ reference, __imag__ own - __imag__ reference);
  const double size = hypot(__real__ reference, __imag__ reference), own_size = hypot(__real__ own, __imag__ own);
  expect(isnan(size) ? isnan(own_size) : isinf(size) ? isinf(own_size) : error <= size * 0x1p-50, name);
}

static void check_complex(void) {
  static const double parts[] = {0, -0.0, 1, -2.5, 1e-100, 3e100, 0.1, INFINITY, -INFINITY, NAN};
  double p[4];
  for (int index = 0; index < 4; ++index) p[index] = parts[random_word() % (sizeof parts / sizeof *parts)];
  const volatile _Complex double x = __builtin_complex(p[0], p[1]), y = __builtin_complex(p[2], p[3]);
  _Complex double own___muldc3(double, double, double, double), own___divdc3(double, double, double, double);
  expect_near(own___muldc3(p[0], p[1], p[2], p[3]), x * y, "__muldc3");
  expect_near(own___divdc3(p[0], p[1], p[2], p[3]), x / y, "__divdc3");
  double own___powidf2(double, int);
  const int power = random_word() % 41 - 20;
  expect_near(own___powidf2(-2.5, power), __builtin_powi(-2.5, power), "__powidf2");
}

/* Each part of a quotient is accurate by itself, however far apart the exponents are. In double, floats cannot underflow. */
static void check_complex_range(void) {
  float p[4];
  for (int index = 0; index < 4; ++index) p[index] = ldexp(1 + random_word() % 1024 / 1024.0, (int)(random_word() % 277) - 149);
  const double a = p[0], b = p[1], c = p[2], d = p[3], norm = c * c + d * d;
  const double real = (a * c + b * d) / norm, imaginary = (b * c - a * d) / norm;
  if (hypot(real, imaginary) > 0x1p126) return;
  _Complex float own___divsc3(float, float, float, float);
  const _Complex float own = own___divsc3(p[0], p[1], p[2], p[3]);
  expect(fabs(__real__ own - real) <= real * 0x1p-21 + 0x1p-146 &&
             fabs(__imag__ own - imaginary) <= (b * c + a * d) / norm * 0x1p-21 + 0x1p-146,
         "__divsc3");
}

#define EQUAL(name, own, reference) expect((own) == (reference), #name)
#ifdef __arm__
/* The quotient and the remainder come back together in registers, as a vector does. */
#define ARM_DIVISION(T, name)                                        \
  {                                                                  \
    typedef T Both __attribute__((vector_size(2 * sizeof(T))));      \
    const Both both = CALL(Both, name, (T, T))(a, b);                \
    expect(both[0] == (T)a / (T)b && both[1] == (T)a % (T)b, #name); \
  }
#define DIVISION_si(S, U) ARM_DIVISION(U, __aeabi_uidivmod) if ((S)b != -1) ARM_DIVISION(S, __aeabi_idivmod)
#define DIVISION_di(S, U) ARM_DIVISION(U, __aeabi_uldivmod) if ((S)b != -1) ARM_DIVISION(S, __aeabi_ldivmod)
#define DIVISION(S, U, i) DIVISION_##i(S, U)
#else
#define DIVISION(S, U, i)                                                \
  EQUAL(__udiv##i##3, CALL(U, __udiv##i##3, (U, U))(a, b), a / b);       \
  EQUAL(__umod##i##3, CALL(U, __umod##i##3, (U, U))(a, b), a % b);       \
  if ((S)b != -1) {                                                      \
    EQUAL(__div##i##3, CALL(S, __div##i##3, (S, S))(a, b), (S)a / (S)b); \
    EQUAL(__mod##i##3, CALL(S, __mod##i##3, (S, S))(a, b), (S)a % (S)b); \
  }
#endif

#define WIDTH(S, U, i, ...)                                                            \
  static void check_##i(void) {                                                        \
    enum { bits = 8 * sizeof(U) };                                                     \
    const U a = RANDOM_INTEGER(U), b = RANDOM_INTEGER(U) >> random_word() % bits;      \
    const int count = random_word() % bits;                                            \
    if (b == 0) return;                                                                \
    DIVISION(S, U, i)                                                                  \
    int leading = 0, trailing = 0, ones = 0, overflows;                                \
    for (int bit = 0; bit < bits; ++bit) {                                             \
      leading += b >> bit == 0, trailing += (U)(b << bit) == 0, ones += b >> bit & 1;  \
    }                                                                                  \
    EQUAL(__clz##i##2, CALL(int, __clz##i##2, (U))(b), leading);                       \
    EQUAL(__ctz##i##2, CALL(int, __ctz##i##2, (U))(b), trailing);                      \
    EQUAL(__ffs##i##2, CALL(int, __ffs##i##2, (U))(b), trailing + 1);                  \
    EQUAL(__popcount##i##2, CALL(int, __popcount##i##2, (U))(b), ones);                \
    EQUAL(__parity##i##2, CALL(int, __parity##i##2, (U))(b), ones % 2);                \
    if (leading) EQUAL(__clrsb##i##2, CALL(int, __clrsb##i##2, (S))(~b), leading - 1); \
    S product;                                                                         \
    CALL(S, __mulo##i##4, (S, S, int*))(a, b, &overflows);                             \
    EQUAL(__mulo##i##4, overflows, __builtin_mul_overflow((S)a, (S)b, &product));      \
    if (!overflows) EQUAL(__mulv##i##3, CALL(S, __mulv##i##3, (S, S))(a, b), product); \
    (void)count;                                                                       \
    __VA_ARGS__;                                                                       \
  }
#define WIDE(S, U, i)                                                            \
  EQUAL(__mul##i##3, CALL(U, __mul##i##3, (U, U))(a, b), a* b);                  \
  EQUAL(__ashl##i##3, CALL(U, __ashl##i##3, (U, int))(a, count), a << count);    \
  EQUAL(__lshr##i##3, CALL(U, __lshr##i##3, (U, int))(a, count), a >> count);    \
  EQUAL(__ashr##i##3, CALL(S, __ashr##i##3, (S, int))(a, count), (S)a >> count); \
  U rest;                                                                        \
  expect(CALL(U, __udivmod##i##4, (U, U, U*))(a, b, &rest) == a / b && rest == a % b, "__udivmod" #i "4")

WIDTH(int32_t, uint32_t, si, EQUAL(__bswapsi2, CALL(uint32_t, __bswapsi2, (uint32_t))(a), __builtin_bswap32(a)))
WIDTH(int64_t, uint64_t, di, WIDE(int64_t, uint64_t, di))
WITH_INT128(WIDTH(int128_t, uint128_t, ti, WIDE(int128_t, uint128_t, ti)))

int main(int argc, char** argv) {
  const long rounds = edge_count * edge_count + (argc > 1 ? atol(argv[1]) : 0);
  for (; round_number < rounds; ++round_number) {
    const int is_edge = round_number < edge_count * edge_count;
    const int first = is_edge ? round_number % edge_count : -1, second = is_edge ? round_number / edge_count : -1;
    check_sf(first, second), check_df(first, second), check_long_double(first), check_complex();
    check_si(), check_di(), check_complex_range();
    WITH_QUAD(check_tf(first, second));
    WITH_INT128(check_ti());
#ifdef __arm__
    check_arm_comparisons(first, second);
#endif
  }
  printf("%ld rounds, %ld failures\n", rounds, failures);
  return failures != 0;
}
