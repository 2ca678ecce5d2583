// Vectors stay in registers, and intrinsics are the instructions that they name.
// RUN: prismcc -O2 -stop-after=finish -c %s
// RUN(TEXT): prismcc -O2 -emit-ir %s -o first.ir && prismcc -emit-ir first.ir -o -
#include <emmintrin.h>

// CHECK: saturated:
// CHECK: paddusb (%rdi), %xmm0
// CHECK-NEXT: ret
// TEXT: v128 = intrinsic
__m128i saturated(__m128i a, const __m128i *b) { return _mm_adds_epu8(a, _mm_load_si128(b)); }

// CHECK: operators:
// CHECK: mulps %xmm1, %xmm0
// CHECK-NEXT: cmpltps %xmm2, %xmm0
// CHECK-NEXT: ret
// TEXT: vmul {{.*}} f32
// TEXT: vcmp {{.*}} f32 flt
__v4si operators(__v4sf a, __v4sf b, __v4sf c) { return a * b < c; }

// CHECK: reversed:
// CHECK: pshufd $27, %xmm0, %xmm0
// CHECK-NEXT: ret
// TEXT: shuffle
__v4si reversed(__v4si a) { return __builtin_shuffle(a, (__v4si){3, 2, 1, 0}); }

// CHECK: lane:
// CHECK: pextrw $5, %xmm0, %eax
// CHECK-NOT: rsp
// TEXT: extract {{.*}} i16 5
int lane(__v8hu a) { return a[5]; }
