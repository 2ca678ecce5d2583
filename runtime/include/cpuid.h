/* The instruction `cpuid`, and the bits by which it tells what the processor has. */
#ifndef _CPUID_H_INCLUDED
#define _CPUID_H_INCLUDED

/* Leaf 1, in %ecx. */
#define bit_SSE3 (1U << 0)
#define bit_PCLMUL (1U << 1)
#define bit_SSSE3 (1U << 9)
#define bit_FMA (1U << 12)
#define bit_CMPXCHG16B (1U << 13)
#define bit_SSE4_1 (1U << 19)
#define bit_SSE4_2 (1U << 20)
#define bit_MOVBE (1U << 22)
#define bit_POPCNT (1U << 23)
#define bit_AES (1U << 25)
#define bit_XSAVE (1U << 26)
#define bit_OSXSAVE (1U << 27)
#define bit_AVX (1U << 28)
#define bit_F16C (1U << 29)
#define bit_RDRND (1U << 30)

/* Leaf 1, in %edx. */
#define bit_CMPXCHG8B (1U << 8)
#define bit_CMOV (1U << 15)
#define bit_MMX (1U << 23)
#define bit_FXSAVE (1U << 24)
#define bit_SSE (1U << 25)
#define bit_SSE2 (1U << 26)

/* Leaf 7, in %ebx. */
#define bit_FSGSBASE (1U << 0)
#define bit_SGX (1U << 2)
#define bit_BMI (1U << 3)
#define bit_HLE (1U << 4)
#define bit_AVX2 (1U << 5)
#define bit_BMI2 (1U << 8)
#define bit_RTM (1U << 11)
#define bit_AVX512F (1U << 16)
#define bit_AVX512DQ (1U << 17)
#define bit_RDSEED (1U << 18)
#define bit_ADX (1U << 19)
#define bit_AVX512IFMA (1U << 21)
#define bit_CLFLUSHOPT (1U << 23)
#define bit_CLWB (1U << 24)
#define bit_AVX512PF (1U << 26)
#define bit_AVX512ER (1U << 27)
#define bit_AVX512CD (1U << 28)
#define bit_SHA (1U << 29)
#define bit_AVX512BW (1U << 30)
#define bit_AVX512VL (1U << 31)

/* Leaf 7, in %ecx. */
#define bit_PREFETCHWT1 (1U << 0)
#define bit_AVX512VBMI (1U << 1)
#define bit_PKU (1U << 3)
#define bit_OSPKE (1U << 4)
#define bit_WAITPKG (1U << 5)
#define bit_AVX512VBMI2 (1U << 6)
#define bit_SHSTK (1U << 7)
#define bit_GFNI (1U << 8)
#define bit_VAES (1U << 9)
#define bit_VPCLMULQDQ (1U << 10)
#define bit_AVX512VNNI (1U << 11)
#define bit_AVX512BITALG (1U << 12)
#define bit_AVX512VPOPCNTDQ (1U << 14)
#define bit_RDPID (1U << 22)
#define bit_KL (1U << 23)
#define bit_CLDEMOTE (1U << 25)
#define bit_MOVDIRI (1U << 27)
#define bit_MOVDIR64B (1U << 28)
#define bit_ENQCMD (1U << 29)

/* Leaf 7, in %edx. */
#define bit_AVX5124VNNIW (1U << 2)
#define bit_AVX5124FMAPS (1U << 3)
#define bit_UINTR (1U << 5)
#define bit_AVX512VP2INTERSECT (1U << 8)
#define bit_SERIALIZE (1U << 14)
#define bit_TSXLDTRK (1U << 16)
#define bit_PCONFIG (1U << 18)
#define bit_IBT (1U << 20)
#define bit_AMX_BF16 (1U << 22)
#define bit_AVX512FP16 (1U << 23)
#define bit_AMX_TILE (1U << 24)
#define bit_AMX_INT8 (1U << 25)

/* Leaf 7 with count 1, in %eax. */
#define bit_AVXVNNI (1U << 4)
#define bit_AVX512BF16 (1U << 5)
#define bit_HRESET (1U << 22)

/* Leaf 13 with count 1, in %eax. */
#define bit_XSAVEOPT (1U << 0)
#define bit_XSAVEC (1U << 1)
#define bit_XSAVES (1U << 3)

/* Leaf 0x80000001, in %ecx. */
#define bit_LAHF_LM (1U << 0)
#define bit_ABM (1U << 5)
#define bit_LZCNT (1U << 5)
#define bit_SSE4a (1U << 6)
#define bit_PRFCHW (1U << 8)
#define bit_XOP (1U << 11)
#define bit_LWP (1U << 15)
#define bit_FMA4 (1U << 16)
#define bit_TBM (1U << 21)
#define bit_MWAITX (1U << 29)

/* Leaf 0x80000001, in %edx. */
#define bit_MMXEXT (1U << 22)
#define bit_LM (1U << 29)
#define bit_3DNOWP (1U << 30)
#define bit_3DNOW (1U << 31)

/* Leaf 0x80000008, in %ebx. */
#define bit_CLZERO (1U << 0)
#define bit_WBNOINVD (1U << 9)

/* The vendor's name in leaf 0. */
#define signature_AMD_ebx 0x68747541
#define signature_AMD_edx 0x69746e65
#define signature_AMD_ecx 0x444d4163
#define signature_CENTAUR_ebx 0x746e6543
#define signature_CENTAUR_edx 0x48727561
#define signature_CENTAUR_ecx 0x736c7561
#define signature_INTEL_ebx 0x756e6547
#define signature_INTEL_edx 0x49656e69
#define signature_INTEL_ecx 0x6c65746e
#define signature_VIA_ebx 0x20414956
#define signature_VIA_edx 0x20414956
#define signature_VIA_ecx 0x20414956

#define __cpuid_count(leaf, count, a, b, c, d) \
  __asm__ __volatile__("cpuid" : "=a"(a), "=b"(b), "=c"(c), "=d"(d) : "0"(leaf), "2"(count))
#define __cpuid(leaf, a, b, c, d) __cpuid_count(leaf, 0, a, b, c, d)

/* The highest leaf of the range that starts at 0 or 0x80000000. Every i686 has the instruction. */
static __inline unsigned __get_cpuid_max(unsigned __range, unsigned *__signature) {
  unsigned __a, __b, __c, __d;
  __cpuid(__range, __a, __b, __c, __d);
  if (__signature) *__signature = __b;
  return __a;
}

/* Gives 0, and stores nothing, if the processor has no such leaf. */
static __inline int __get_cpuid_count(unsigned __leaf, unsigned __count, unsigned *__a, unsigned *__b, unsigned *__c,
                                      unsigned *__d) {
  unsigned __highest = __get_cpuid_max(__leaf & 0x80000000, 0);
  if (__highest == 0 || __highest < __leaf) return 0;
  __cpuid_count(__leaf, __count, *__a, *__b, *__c, *__d);
  return 1;
}

static __inline int __get_cpuid(unsigned __leaf, unsigned *__a, unsigned *__b, unsigned *__c, unsigned *__d) {
  return __get_cpuid_count(__leaf, 0, __a, __b, __c, __d);
}

static __inline void __cpuidex(int __registers[4], int __leaf, int __count) {
  __cpuid_count(__leaf, __count, __registers[0], __registers[1], __registers[2], __registers[3]);
}

#endif
