/* What all the helpers share. Each .c or .S file of this folder is one member of the library, so a program gets only
   what it calls. Most .c files just choose a width for a generic header.

   The names are libgcc's, made of an operation and machine modes: `__fixunsdfdi` converts ("fix") a double ("df") to
   an unsigned ("uns") 64-bit integer ("di"). A helper must not use the operation that it implements. */
#pragma once

#include <stdint.h>

#define PASTE_EXPANDED(a, b, c, d) a##b##c##d
#define PASTE(a, b, c, d) PASTE_EXPANDED(a, b, c, d)
#define QUOTE_EXPANDED(name) #name
#define QUOTE(name) QUOTE_EXPANDED(name)

#define ALIAS(name, function) extern __typeof__(function) name __attribute__((alias(QUOTE(function))))

/* The name that ARM's run-time ABI has for a helper. */
#ifdef __ARM_EABI__
#define ARM_ALIAS(name, function) ALIAS(PASTE(__aeabi_, name, , ), function)
#else
#define ARM_ALIAS(name, function) extern __typeof__(function) function
#endif

#ifdef __SIZEOF_INT128__
typedef __int128 int128_t;
typedef unsigned __int128 uint128_t;
#else
typedef unsigned _BitInt(128) uint128_t;
#endif

#define UNSIGNED(bits) PASTE(uint, bits, _t, )

/* Where the options forbid floating-point registers, these targets have no way to pass a float. */
#if (defined __aarch64__ && !defined __ARM_FP) || (defined __x86_64__ && !defined __SSE2__)
#define HAS_FLOATS 0
#else
#define HAS_FLOATS 1
#endif
#ifdef _SOFT_FLOAT
#define HAS_X87 0
#else
#define HAS_X87 (HAS_FLOATS && __LDBL_MANT_DIG__ == 64)
#endif
#define HAS_DOUBLE_DOUBLE (__LDBL_MANT_DIG__ == 106)
#define HAS_QUAD (HAS_FLOATS && (__LDBL_MANT_DIG__ == 113 || __SIZEOF_FLOAT128__ == 16))
