/* The C type `Real` of REAL_BITS bits, for helpers that compute with the compiler's own arithmetic. */
#pragma once

#include "helpers.h"

#if REAL_BITS == 32 && HAS_FLOATS
#define REAL float
#define REAL_LETTER s
#define REAL_SUFFIX f
#define SMALLEST_NORMAL __FLT_MIN__
#elif REAL_BITS == 64 && HAS_FLOATS
#define REAL double
#define REAL_LETTER d
#define REAL_SUFFIX
#define SMALLEST_NORMAL __DBL_MIN__
#elif REAL_BITS == 80 && HAS_X87
#define REAL long double
#define REAL_LETTER x
#define REAL_SUFFIX l
#define SMALLEST_NORMAL __LDBL_MIN__
#elif REAL_BITS == 128 && HAS_FLOATS && __LDBL_MANT_DIG__ > 64
#define REAL long double
#define REAL_LETTER t
#define REAL_SUFFIX l
#define SMALLEST_NORMAL __LDBL_MIN__
#elif REAL_BITS == 128 && HAS_QUAD
#define REAL _Float128
#define REAL_LETTER t
#define REAL_SUFFIX f128
#define SMALLEST_NORMAL __FLT128_MIN__
#endif

#ifdef REAL
typedef REAL Real;
#define REAL_NAME(before, after) PASTE(before, REAL_LETTER, after, )
#define REAL_BUILTIN(name) PASTE(__builtin_, name, REAL_SUFFIX, )
#endif
