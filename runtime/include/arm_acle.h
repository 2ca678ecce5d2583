/* The intrinsics of the Arm C Language Extensions for 32-bit ARM, apart from NEON.
   Each is one instruction. Those that read or set the Q and GE flags are volatile, which keeps their order. */
#ifndef __ARM_ACLE_H
#define __ARM_ACLE_H

#ifndef __arm__
#error "<arm_acle.h> is for 32-bit ARM"
#endif

#include <stdint.h>

#define __ACLE_INLINE static __inline__ __attribute__((__always_inline__, __artificial__, __unused__))

#define __ACLE_UNARY(name, result, type)                    \
  __ACLE_INLINE result __##name(type __a) {                 \
    result __r;                                             \
    __asm__(#name " %0, %1" : "=r"(__r) : "r"(__a));        \
    return __r;                                             \
  }
#define __ACLE_BINARY(name, result, first, second)                                \
  __ACLE_INLINE result __##name(first __a, second __b) {                          \
    result __r;                                                                   \
    __asm__ __volatile__(#name " %0, %1, %2" : "=r"(__r) : "r"(__a), "r"(__b));   \
    return __r;                                                                   \
  }
#define __ACLE_ACCUMULATING(name, result, type)                                                 \
  __ACLE_INLINE result __##name(type __a, type __b, result __c) {                               \
    result __r;                                                                                 \
    __asm__ __volatile__(#name " %0, %1, %2, %3" : "=r"(__r) : "r"(__a), "r"(__b), "r"(__c));   \
    return __r;                                                                                 \
  }
#define __ACLE_ACCUMULATING_LONG(name)                                                    \
  __ACLE_INLINE int64_t __##name(int32_t __a, int32_t __b, int64_t __c) {                 \
    uint32_t __low = (uint32_t)__c, __high = (uint32_t)((uint64_t)__c >> 32);             \
    __asm__(#name " %0, %1, %2, %3" : "+r"(__low), "+r"(__high) : "r"(__a), "r"(__b));    \
    return (int64_t)((uint64_t)__high << 32 | __low);                                     \
  }
/* The width is a constant, so these are macros. */
#define __ACLE_SATURATE(name, result, value, width)                                          \
  __extension__({                                                                            \
    result __r;                                                                              \
    __asm__ __volatile__(name " %0, %1, %2" : "=r"(__r) : "n"(width), "r"((int32_t)(value))); \
    __r;                                                                                     \
  })

/* Saturation. */

#ifdef __ARM_FEATURE_SAT
#define __ssat(value, width) __ACLE_SATURATE("ssat", int32_t, value, width)
#define __usat(value, width) __ACLE_SATURATE("usat", uint32_t, value, width)
#endif

#ifdef __ARM_FEATURE_QBIT
__ACLE_INLINE void __ignore_saturation(void) {}

__ACLE_INLINE int __saturation_occurred(void) {
  uint32_t __status;
  __asm__ __volatile__("mrs %0, APSR" : "=r"(__status));
  return __status >> 27 & 1;
}

__ACLE_INLINE void __set_saturation_occurred(int __has_occurred) {
  __asm__ __volatile__("msr APSR_nzcvq, %0" : : "r"((uint32_t)(__has_occurred != 0) << 27) : "cc");
}
#endif

#ifdef __ARM_FEATURE_DSP
__ACLE_BINARY(qadd, int32_t, int32_t, int32_t)
__ACLE_BINARY(qsub, int32_t, int32_t, int32_t)
__ACLE_INLINE int32_t __qdbl(int32_t __a) { return __qadd(__a, __a); }
__ACLE_ACCUMULATING(smlabb, int32_t, int32_t)
__ACLE_ACCUMULATING(smlabt, int32_t, int32_t)
__ACLE_ACCUMULATING(smlatb, int32_t, int32_t)
__ACLE_ACCUMULATING(smlatt, int32_t, int32_t)
__ACLE_ACCUMULATING(smlawb, int32_t, int32_t)
__ACLE_ACCUMULATING(smlawt, int32_t, int32_t)
#endif

/* Bytes and halfwords side by side in a word. */

#ifdef __ARM_FEATURE_SIMD32
typedef int32_t int8x4_t;
typedef uint32_t uint8x4_t;
typedef int32_t int16x2_t;
typedef uint32_t uint16x2_t;

#define __ssat16(value, width) __ACLE_SATURATE("ssat16", int16x2_t, value, width)
#define __usat16(value, width) __ACLE_SATURATE("usat16", int16x2_t, value, width)

/* `prefix` says whether the lanes wrap, saturate or are halved. */
#define __ACLE_LANES(prefix, type)                 \
  __ACLE_BINARY(prefix##add8, type, type, type)    \
  __ACLE_BINARY(prefix##sub8, type, type, type)    \
  __ACLE_BINARY(prefix##add16, type, type, type)   \
  __ACLE_BINARY(prefix##sub16, type, type, type)   \
  __ACLE_BINARY(prefix##asx, type, type, type)     \
  __ACLE_BINARY(prefix##sax, type, type, type)
__ACLE_LANES(s, int32_t)
__ACLE_LANES(q, int32_t)
__ACLE_LANES(sh, int32_t)
__ACLE_LANES(u, uint32_t)
__ACLE_LANES(uq, uint32_t)
__ACLE_LANES(uh, uint32_t)
#undef __ACLE_LANES

__ACLE_BINARY(sel, uint8x4_t, uint8x4_t, uint8x4_t)
__ACLE_BINARY(usad8, uint32_t, uint8x4_t, uint8x4_t)
__ACLE_ACCUMULATING(usada8, uint32_t, uint8x4_t)
__ACLE_UNARY(sxtb16, int16x2_t, int8x4_t)
__ACLE_UNARY(uxtb16, uint16x2_t, uint8x4_t)
__ACLE_BINARY(sxtab16, int16x2_t, int16x2_t, int8x4_t)
__ACLE_BINARY(uxtab16, uint16x2_t, uint16x2_t, uint8x4_t)

__ACLE_BINARY(smuad, int32_t, int16x2_t, int16x2_t)
__ACLE_BINARY(smuadx, int32_t, int16x2_t, int16x2_t)
__ACLE_BINARY(smusd, int32_t, int16x2_t, int16x2_t)
__ACLE_BINARY(smusdx, int32_t, int16x2_t, int16x2_t)
__ACLE_ACCUMULATING(smlad, int32_t, int16x2_t)
__ACLE_ACCUMULATING(smladx, int32_t, int16x2_t)
__ACLE_ACCUMULATING(smlsd, int32_t, int16x2_t)
__ACLE_ACCUMULATING(smlsdx, int32_t, int16x2_t)
__ACLE_ACCUMULATING_LONG(smlald)
__ACLE_ACCUMULATING_LONG(smlaldx)
__ACLE_ACCUMULATING_LONG(smlsld)
__ACLE_ACCUMULATING_LONG(smlsldx)
#endif

/* Checksums. */

#ifdef __ARM_FEATURE_CRC32
#define __ACLE_CHECKSUM(name)                                                       \
  __ACLE_BINARY(name##b, uint32_t, uint32_t, uint8_t)                               \
  __ACLE_BINARY(name##h, uint32_t, uint32_t, uint16_t)                              \
  __ACLE_BINARY(name##w, uint32_t, uint32_t, uint32_t)                              \
  __ACLE_INLINE uint32_t __##name##d(uint32_t __a, uint64_t __b) {                  \
    return __##name##w(__##name##w(__a, (uint32_t)__b), (uint32_t)(__b >> 32));     \
  }
__ACLE_CHECKSUM(crc32)
__ACLE_CHECKSUM(crc32c)
#undef __ACLE_CHECKSUM
#endif

/* Coprocessors. All but the values are constants. */

#ifdef __ARM_FEATURE_COPROC
#define __ACLE_OPERATE(name, unit, first, d, n, m, second)                 \
  __extension__({                                                          \
    __asm__ __volatile__(name " p%c0, %c1, c%c2, c%c3, c%c4, %c5"          \
                         :                                                 \
                         : "n"(unit), "n"(first), "n"(d), "n"(n), "n"(m), "n"(second)); \
  })
#define __ACLE_TRANSFER(name, unit, d, address)                                                        \
  __extension__({                                                                                      \
    __asm__ __volatile__(name " p%c0, c%c1, [%2]" : : "n"(unit), "n"(d), "r"(address) : "memory");     \
  })
#define __ACLE_WRITE(name, unit, first, value, n, m, second)                                            \
  __extension__({                                                                                       \
    __asm__ __volatile__(name " p%c0, %c1, %2, c%c3, c%c4, %c5"                                         \
                         :                                                                              \
                         : "n"(unit), "n"(first), "r"((uint32_t)(value)), "n"(n), "n"(m), "n"(second)); \
  })
#define __ACLE_READ(name, unit, first, n, m, second)                            \
  __extension__({                                                               \
    uint32_t __r;                                                               \
    __asm__ __volatile__(name " p%c1, %c2, %0, c%c3, c%c4, %c5"                 \
                         : "=r"(__r)                                            \
                         : "n"(unit), "n"(first), "n"(n), "n"(m), "n"(second)); \
    __r;                                                                        \
  })
#define __ACLE_WRITE_PAIR(name, unit, first, value, m)                                                            \
  __extension__({                                                                                                 \
    __asm__ __volatile__(name " p%c0, %c1, %Q2, %R2, c%c3" : : "n"(unit), "n"(first), "r"((uint64_t)(value)), "n"(m)); \
  })
#define __ACLE_READ_PAIR(name, unit, first, m)                                                          \
  __extension__({                                                                                       \
    uint64_t __r;                                                                                       \
    __asm__ __volatile__(name " p%c1, %c2, %Q0, %R0, c%c3" : "=r"(__r) : "n"(unit), "n"(first), "n"(m)); \
    __r;                                                                                                \
  })

#define __arm_cdp(unit, first, d, n, m, second) __ACLE_OPERATE("cdp", unit, first, d, n, m, second)
#define __arm_ldc(unit, d, address) __ACLE_TRANSFER("ldc", unit, d, address)
#define __arm_ldcl(unit, d, address) __ACLE_TRANSFER("ldcl", unit, d, address)
#define __arm_stc(unit, d, address) __ACLE_TRANSFER("stc", unit, d, address)
#define __arm_stcl(unit, d, address) __ACLE_TRANSFER("stcl", unit, d, address)
#define __arm_mcr(unit, first, value, n, m, second) __ACLE_WRITE("mcr", unit, first, value, n, m, second)
#define __arm_mrc(unit, first, n, m, second) __ACLE_READ("mrc", unit, first, n, m, second)
#if __ARM_FEATURE_COPROC & 2
#define __arm_cdp2(unit, first, d, n, m, second) __ACLE_OPERATE("cdp2", unit, first, d, n, m, second)
#define __arm_ldc2(unit, d, address) __ACLE_TRANSFER("ldc2", unit, d, address)
#define __arm_ldc2l(unit, d, address) __ACLE_TRANSFER("ldc2l", unit, d, address)
#define __arm_stc2(unit, d, address) __ACLE_TRANSFER("stc2", unit, d, address)
#define __arm_stc2l(unit, d, address) __ACLE_TRANSFER("stc2l", unit, d, address)
#define __arm_mcr2(unit, first, value, n, m, second) __ACLE_WRITE("mcr2", unit, first, value, n, m, second)
#define __arm_mrc2(unit, first, n, m, second) __ACLE_READ("mrc2", unit, first, n, m, second)
#endif
#if __ARM_FEATURE_COPROC & 4
#define __arm_mcrr(unit, first, value, m) __ACLE_WRITE_PAIR("mcrr", unit, first, value, m)
#define __arm_mrrc(unit, first, m) __ACLE_READ_PAIR("mrrc", unit, first, m)
#endif
#if __ARM_FEATURE_COPROC & 8
#define __arm_mcrr2(unit, first, value, m) __ACLE_WRITE_PAIR("mcrr2", unit, first, value, m)
#define __arm_mrrc2(unit, first, m) __ACLE_READ_PAIR("mrrc2", unit, first, m)
#endif
#endif

#undef __ACLE_INLINE
#undef __ACLE_UNARY
#undef __ACLE_BINARY
#undef __ACLE_ACCUMULATING
#undef __ACLE_ACCUMULATING_LONG

#endif
