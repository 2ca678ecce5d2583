// The text must read back as the same tokens, and as no directive.
// RUN: prismcc -E -P %s
#define same(x) x
#define hash #
-same(-)same(>) same(a)b same(1)same(.)2 same(L)"s" /same(/) same(.)same(.). a+++b
// CHECK: - - > a b 1 . 2 L "s" / / . . . a+++b
hash define
// CHECK-NEXT: {{^ }}# define
before _Pragma("pack(push, 1)") after
// CHECK-NEXT: before
// CHECK-NEXT: {{^}}#pragma pack(push, 1)
// CHECK-NEXT: after
#define swap(a, b) b a
swap(_Pragma("one"), _Pragma("two"))
// CHECK-NEXT: #pragma two
// CHECK-NEXT: #pragma one
