// The entries of many functions are written in parts. Past 127 kinds of entry, a code takes two bytes and moves every
// entry, reference and address that follows it.
// RUN: prismcc -g -w %s -o program && readelf --debug-dump=abbrev program | grep -cE '^ +129 '
// RUN: gdb -batch -ex 'whatis is0111011' -ex 'whatis is0000000' -ex 'info line last' -ex 'info scope last' program
// CHECK: 1
// CHECK-NEXT: type = struct pair *(int)
// CHECK-NEXT: type = void ()
// CHECK-NEXT: Line {{\d+}} of {{.*}} starts at address {{.*}} <last>
// CHECK: Symbol inside is
// CHECK: length 8.

struct pair {
  int one, other;
};

#define IF0(...)
#define IF1(...) __VA_ARGS__
#define RESULT0 void
#define RESULT1 struct pair *
#define PARAMETERS00
#define PARAMETERS01 a
#define PARAMETERS10 void
#define PARAMETERS11 int a

#define FUNCTION(a, b, c, d, e, f, g)                               \
  IF##a(static) IF##b(__attribute__((artificial))) IF##c(_Noreturn) \
  RESULT##d is##a##b##c##d##e##f##g() IF##e(__asm__("renamed" #a #b #c #d #f #g)); \
  __attribute__((used)) RESULT##d is##a##b##c##d##e##f##g(PARAMETERS##f##g) { for (;;) continue; }

#define BOTH1(...) FUNCTION(__VA_ARGS__, 0) FUNCTION(__VA_ARGS__, 1)
#define BOTH2(...) BOTH1(__VA_ARGS__, 0) BOTH1(__VA_ARGS__, 1)
#define BOTH3(...) BOTH2(__VA_ARGS__, 0) BOTH2(__VA_ARGS__, 1)
#define BOTH4(...) BOTH3(__VA_ARGS__, 0) BOTH3(__VA_ARGS__, 1)
#define BOTH5(...) BOTH4(__VA_ARGS__, 0) BOTH4(__VA_ARGS__, 1)
#define BOTH6(...) BOTH5(__VA_ARGS__, 0) BOTH5(__VA_ARGS__, 1)

BOTH6(0)
BOTH6(1)

int main(void) {
  return 0;
}

int last(void) {
  struct pair inside = {1, 2};
  return inside.other;
}
