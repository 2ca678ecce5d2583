// -march takes gcc's names from the i686 on, and knows which of them lack SSE2.
// TARGETS: i686
// RUN: for name in tigerlake bdver2 c7 athlon-xp nehemiah; do echo $name $(prismcc -march=$name -E -P %s); done
// RUN: ! prismcc -march=k6-2 -E %s

// CHECK: tigerlake sse2
// CHECK-NEXT: bdver2 sse2
// CHECK-NEXT: c7 sse2
// CHECK-NEXT: athlon-xp x87
// CHECK-NEXT: nehemiah x87
// CHECK-NEXT: option '-march=k6-2' is not supported
#ifdef __SSE2__
sse2
#else
x87
#endif
