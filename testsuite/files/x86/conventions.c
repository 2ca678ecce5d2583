// regparm, stdcall, fastcall and thiscall agree with gcc in both directions.
// TARGETS: i686
// RUN: for flags in -O0 -O2 '-O2 -mregparm=2 -mpreferred-stack-boundary=2'; do for side in CALLER CALLEE; do \
//   prismcc $flags -DOWN=$side -c %s -o ours.o; %target-gcc $flags -w -DOTHER=$side -c %s -o theirs.o; \
//   prismcc ours.o theirs.o -o mixed; %run ./mixed; done; done; echo agreed
// CHECK: agreed
#define CALLER 1
#define CALLEE 2
#if OWN == CALLER || OTHER == CALLEE
#define IS_CALLER
#endif

struct three { char c[3]; };
struct pair { int a, b; };
struct real { float f; };

#ifdef IS_CALLER
#define BODY(...) ;
#else
#define BODY(...) { __VA_ARGS__; }
#endif

#define FUNCTIONS(name, attributes)                                                                               \
  attributes int name##_words(char a, short b, int c, int d) BODY(return a + 2 * b + 3 * c + 4 * d)               \
  attributes int name##_wide(int a, long long b, int c) BODY(return a + 2 * (int)(b >> 32) + 3 * (int)b + 4 * c)  \
  attributes int name##_late(int a, int b, long long c, int d) BODY(return a + 2 * b + 3 * (int)c + 4 * d)        \
  attributes int name##_floats(double a, struct real b, int c, int d) BODY(return a + 2 * b.f + 3 * c + 4 * d)    \
  attributes int name##_structs(struct three a, int b, struct pair c) BODY(return a.c[2] + 2 * b + 3 * c.a + 4 * c.b) \
  attributes struct pair name##_result(int a, int b, int c) BODY(return (struct pair){a + 2 * b, 3 * c})          \
  attributes struct pair name##_variadic(int a, ...)                                                              \
      BODY(__builtin_va_list l; __builtin_va_start(l, a); return (struct pair){a, __builtin_va_arg(l, int)})      \
  CALLS(name)

#ifdef IS_CALLER
#define CALLS(name)                                                                                        \
  static int name(void) {                                                                                  \
    __typeof__(name##_words) *volatile pointer = name##_words;                                             \
    return pointer(1, 2, 3, 4) != 30 || name##_wide(1, 2LL << 32 | 3, 4) != 30 ||                          \
           name##_late(1, 2, 3, 4) != 30 || name##_floats(1, (struct real){2}, 3, 4) != 30 ||              \
           name##_structs((struct three){{9, 9, 1}}, 2, (struct pair){3, 4}) != 30 ||                      \
           name##_result(1, 2, 3).b != 9 || name##_variadic(1, 2).b != 2;                                  \
  }
#else
#define CALLS(name)
#endif

FUNCTIONS(usual, __attribute__((cdecl)))
FUNCTIONS(none, __attribute__((regparm(0))))
FUNCTIONS(one, __attribute__((regparm(1))))
FUNCTIONS(three, __attribute__((regparm(3))))
FUNCTIONS(standard, __attribute__((stdcall)))
FUNCTIONS(both, __attribute__((stdcall, regparm(2))))
FUNCTIONS(fast, __attribute__((fastcall)))
FUNCTIONS(member, __attribute__((thiscall)))

#ifdef IS_CALLER
int main(void) { return usual() | none() << 1 | one() << 2 | three() << 3 | standard() << 4 | both() << 5 | fast() << 6 | member() << 7; }
#endif
