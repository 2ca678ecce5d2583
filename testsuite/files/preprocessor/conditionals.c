// RUN: prismcc -E -P %s
#define ONE 1
#define HAS_ONE defined(ONE)
#if HAS_ONE && !defined TWO && (2 || 1 / 0) && -1 < 0 && -1 > 0u && (1 ? -1 : 0u) > 0 && 'a' == 97 && -7 >> 1 == -4
arithmetic
#endif
// CHECK: arithmetic

#if 0
  don't "mind /* this
  #if 1
  #else
  #bogus
  #endif
  /*
#else
  */
#elifdef TWO
#elifndef TWO
skipping
#elif 1 / 0
#else
#endif
// CHECK-NEXT: skipping

%:if __has_include(<stddef.h>) && !__has_include("absent.h") && defined __has_include
  /* a comment */ # /* and another */ define FOUND found
%:endif
FOUND
// CHECK-NEXT: found

#pragma push_macro("ONE")
#undef ONE
ONE
#pragma pop_macro("ONE")
ONE
// CHECK-NEXT: ONE
// CHECK-NEXT: 1
