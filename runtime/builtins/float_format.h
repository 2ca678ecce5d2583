/* The IEEE binary format of FLOAT_BITS bits, which is 32, 64 or 128.

   Every operation takes its operands apart into an exponent and a significand whose leading one is the top bit of
   `Bits`, computes exactly or with a sticky lowest bit, and leaves the rest to `round_float`:

       1.5f     sign 0, exponent 127, significand 0xc0000000

   Rounding is always to nearest, with ties to even, and no exception flags are kept. */
#pragma once

#include "helpers.h"

#define EXPONENT_BITS_OF(bits) ((bits) == 32 ? 8 : (bits) == 64 ? 11 : 15)
#define MODE_32 sf
#define MODE_64 df
#define MODE_OF(bits) PASTE(MODE_, bits, , )
#define HAS_FORMAT_OF(bits) ((bits) == 128 ? HAS_QUAD || HAS_VECTOR_QUAD : HAS_FLOATS)

/* glibc for 64-bit PowerPC calls helpers for a binary128 that has a mode of its own and is passed as a vector is. */
#ifdef __powerpc64__
#define HAS_VECTOR_QUAD 1
#define MODE_128 kf
#define PASSED_128 QuadVector
typedef uint64_t QuadVector __attribute__((vector_size(16)));
#else
#define HAS_VECTOR_QUAD 0
#define MODE_128 tf
#define PASSED_128 _Float128
#endif

/* ARM's helpers take floats in integer registers, whatever the convention of other functions. */
#ifdef __ARM_EABI__
#define PASSED_32 uint32_t
#define PASSED_64 uint64_t
#else
#define PASSED_32 float
#define PASSED_64 double
#endif
#define PASSED(bits) PASTE(PASSED_, bits, , )

#define HAS_FORMAT HAS_FORMAT_OF(FLOAT_BITS)
#if HAS_FORMAT

/* `FLOAT_NAME(__add, 3)` is `__addsf3` for 32 bits, and `ARM_NAME(, add)` is `fadd`. */
#define FLOAT_NAME(operation, operands) PASTE(operation, MODE_OF(FLOAT_BITS), operands, )
#if FLOAT_BITS == 32
#define ARM_NAME(before, after) before##f##after
#else
#define ARM_NAME(before, after) before##d##after
#endif

typedef PASSED(FLOAT_BITS) Float;
typedef UNSIGNED(FLOAT_BITS) Bits;
typedef union {
  Float value;
  Bits bits;
} Representation;

enum {
  exponent_bits = EXPONENT_BITS_OF(FLOAT_BITS),
  fraction_bits = FLOAT_BITS - 1 - exponent_bits,
  highest_exponent = (1 << exponent_bits) - 1,
  bias = highest_exponent / 2,
};

#define TOP_BIT ((Bits)1 << (FLOAT_BITS - 1))
#define INFINITE ((Bits)highest_exponent << fraction_bits)
#define QUIET_BIT ((Bits)1 << (fraction_bits - 1))

/* Before 2008 MIPS gave the quiet bit the opposite meaning. Clearing it could leave an infinity. */
#if defined __mips__ && !defined __mips_nan2008
#define INVALID (INFINITE | (QUIET_BIT - 1))
static inline Bits quieted(Bits nan) { return nan & QUIET_BIT ? INVALID : nan; }
#else
#define INVALID (INFINITE | QUIET_BIT)
static inline Bits quieted(Bits nan) { return nan | QUIET_BIT; }
#endif

static inline Bits bits_of(Float value) { return (Representation){.value = value}.bits; }
static inline Float float_of(Bits bits) { return (Representation){.bits = bits}.value; }
static inline Bits without_sign(Bits bits) { return bits << 1 >> 1; }

/* These three are in float_round.h, so that a program has them once. */
#define significand_of FLOAT_NAME(__prismcc_significand_, )
#define shift_sticky FLOAT_NAME(__prismcc_shift_, )
#define round_float FLOAT_NAME(__prismcc_round_, )

/* For a positive, finite number. The exponent of a subnormal one comes out below 1. */
Bits significand_of(Bits magnitude, int *exponent);
/* Shifts right by any count, and sets the lowest bit if ones were lost. */
Bits shift_sticky(Bits value, int count);
/* The positive number nearest to a significand, which may be zero or start with zeros. */
Bits round_float(Bits significand, int exponent);

#endif
