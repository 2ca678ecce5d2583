// RUN: prismcc -E -P %s
#define self self + 1
#define ping pong
#define pong ping
self ping pong
// CHECK: self + 1 ping pong

// A call may take its arguments from beyond the expansion that names it.
#define times(a) a * more
#define more(a) times(a)
times(2)(9)
// CHECK-NEXT: 2 * 9 * more

// A name that was met inside its own expansion stays as it is, even as an argument.
#define same(x) x
#define open same(open
same(same)(1) open)
// CHECK-NEXT: same(1) open

// A call is recognized across lines and comments, but not once something else has followed the name.
#define nothing
same /* */
  (3) same nothing (4)
// CHECK-NEXT: 3 same (4)

same(
#ifdef same
  taken
#else
  dropped
#endif
)
// CHECK-NEXT: taken

// An argument is expanded once, however often it is used.
#define twice(x) x x
twice(__COUNTER__) __COUNTER__
// CHECK-NEXT: 0 0 1
