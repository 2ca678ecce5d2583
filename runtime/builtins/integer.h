/* The integer types of INTEGER_BITS bits, which is 32, 64 or 128. */
#pragma once

#include "helpers.h"

#if INTEGER_BITS == 32
#define INTEGER_MODE si
#define HALF_BITS 16
#elif INTEGER_BITS == 64
#define INTEGER_MODE di
#define HALF_BITS 32
#else
#define INTEGER_MODE ti
#define HALF_BITS 64
#endif

#if INTEGER_BITS <= 64 || defined __SIZEOF_INT128__
#define HAS_INTEGER 1

typedef PASTE(int, INTEGER_BITS, _t, ) Signed;
typedef UNSIGNED(INTEGER_BITS) Unsigned;
typedef UNSIGNED(HALF_BITS) Half;

#define SIGNED_MAX ((Unsigned)-1 >> 1)

static inline Half low_half(Unsigned value) { return (Half)value; }
static inline Half high_half(Unsigned value) { return (Half)(value >> HALF_BITS); }
static inline Unsigned from_halves(Half high, Half low) { return (Unsigned)high << HALF_BITS | low; }
static inline Unsigned magnitude_of(Signed value) { return value < 0 ? -(Unsigned)value : (Unsigned)value; }
#endif

/* `INTEGER_NAME(__div, 3)` is `__divdi3` for 64 bits. */
#define INTEGER_NAME(operation, operands) PASTE(operation, INTEGER_MODE, operands, )
