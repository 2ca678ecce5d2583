/* SSE's intrinsics. Most are one instruction, and just another name for a builtin, which costs little to read. */
#ifndef _XMMINTRIN_H_INCLUDED
#define _XMMINTRIN_H_INCLUDED

#ifndef __SSE2__
#error "<xmmintrin.h> needs SSE2: give -msse2, and neither -mno-sse nor -mgeneral-regs-only"
#endif
#if __STDC_HOSTED__
#include <mm_malloc.h>
#endif

#define __PRISM_INTRINSIC \
  __extension__ extern __inline __attribute__((__gnu_inline__, __always_inline__, __artificial__))

typedef int __m64 __attribute__((__vector_size__(8), __may_alias__));
typedef float __m128 __attribute__((__vector_size__(16), __may_alias__));
typedef double __m128d __attribute__((__vector_size__(16), __may_alias__));
__extension__ typedef long long __m128i __attribute__((__vector_size__(16), __may_alias__));
typedef float __m128_u __attribute__((__vector_size__(16), __may_alias__, __aligned__(1)));
typedef float __v4sf __attribute__((__vector_size__(16)));
typedef int __v4si __attribute__((__vector_size__(16)));
typedef short __v8hi __attribute__((__vector_size__(16)));

/* These may lie anywhere. A double moves any eight bytes unchanged, with one instruction on i686 too. */
typedef float __prism_float __attribute__((__may_alias__, __aligned__(1)));
typedef double __prism_double __attribute__((__may_alias__, __aligned__(1)));

#define _MM_SHUFFLE(d, c, b, a) ((d) << 6 | (c) << 4 | (b) << 2 | (a))

#define _mm_pause __builtin_ia32_pause
#define _mm_sfence __builtin_ia32_sfence
#define _mm_stream_ps __builtin_ia32_mm_stream_ps
#define _mm_add_ps __builtin_ia32_mm_add_ps
#define _mm_add_ss __builtin_ia32_mm_add_ss
#define _mm_sub_ps __builtin_ia32_mm_sub_ps
#define _mm_sub_ss __builtin_ia32_mm_sub_ss
#define _mm_mul_ps __builtin_ia32_mm_mul_ps
#define _mm_mul_ss __builtin_ia32_mm_mul_ss
#define _mm_div_ps __builtin_ia32_mm_div_ps
#define _mm_div_ss __builtin_ia32_mm_div_ss
#define _mm_min_ps __builtin_ia32_mm_min_ps
#define _mm_min_ss __builtin_ia32_mm_min_ss
#define _mm_max_ps __builtin_ia32_mm_max_ps
#define _mm_max_ss __builtin_ia32_mm_max_ss
#define _mm_and_ps __builtin_ia32_mm_and_ps
#define _mm_andnot_ps __builtin_ia32_mm_andnot_ps
#define _mm_or_ps __builtin_ia32_mm_or_ps
#define _mm_xor_ps __builtin_ia32_mm_xor_ps
#define _mm_unpacklo_ps __builtin_ia32_mm_unpacklo_ps
#define _mm_unpackhi_ps __builtin_ia32_mm_unpackhi_ps
#define _mm_sqrt_ps __builtin_ia32_mm_sqrt_ps
#define _mm_move_ss __builtin_ia32_mm_move_ss
#define _mm_shuffle_ps __builtin_ia32_mm_shuffle_ps
#define _mm_movemask_ps __builtin_ia32_mm_movemask_ps
#define _mm_cvtss_si32 __builtin_ia32_mm_cvtss_si32
#define _mm_cvttss_si32 __builtin_ia32_mm_cvttss_si32
#define _mm_cvtsi32_ss __builtin_ia32_mm_cvtsi32_ss
#define _mm_rcp_ps __builtin_ia32_mm_rcp_ps
#define _mm_rsqrt_ps __builtin_ia32_mm_rsqrt_ps
#define _mm_movehl_ps __builtin_ia32_mm_movehl_ps
#define _mm_movelh_ps __builtin_ia32_mm_movelh_ps
#ifdef __x86_64__
#define _mm_cvtss_si64 __builtin_ia32_mm_cvtss_si64
#define _mm_cvttss_si64 __builtin_ia32_mm_cvttss_si64
#define _mm_cvtsi64_ss __builtin_ia32_mm_cvtsi64_ss
#define _mm_cvtss_si64x _mm_cvtss_si64
#define _mm_cvttss_si64x _mm_cvttss_si64
#define _mm_cvtsi64x_ss _mm_cvtsi64_ss
#endif
#define _mm_cvt_ss2si _mm_cvtss_si32
#define _mm_cvtt_ss2si _mm_cvttss_si32
#define _mm_cvt_si2ss _mm_cvtsi32_ss

__PRISM_INTRINSIC __m128 _mm_sqrt_ss(__m128 __a) { return __builtin_ia32_mm_sqrt_ss(__a, __a); }
__PRISM_INTRINSIC __m128 _mm_rcp_ss(__m128 __a) { return __builtin_ia32_mm_rcp_ss(__a, __a); }
__PRISM_INTRINSIC __m128 _mm_rsqrt_ss(__m128 __a) { return __builtin_ia32_mm_rsqrt_ss(__a, __a); }

/* Comparisons. A scalar one keeps the upper lanes of its first operand. */
__PRISM_INTRINSIC __m128 _mm_cmpeq_ps(__m128 __a, __m128 __b) { return __builtin_ia32_mm_cmp_ps(__a, __b, 0); }
__PRISM_INTRINSIC __m128 _mm_cmplt_ps(__m128 __a, __m128 __b) { return __builtin_ia32_mm_cmp_ps(__a, __b, 1); }
__PRISM_INTRINSIC __m128 _mm_cmple_ps(__m128 __a, __m128 __b) { return __builtin_ia32_mm_cmp_ps(__a, __b, 2); }
__PRISM_INTRINSIC __m128 _mm_cmpunord_ps(__m128 __a, __m128 __b) { return __builtin_ia32_mm_cmp_ps(__a, __b, 3); }
__PRISM_INTRINSIC __m128 _mm_cmpneq_ps(__m128 __a, __m128 __b) { return __builtin_ia32_mm_cmp_ps(__a, __b, 4); }
__PRISM_INTRINSIC __m128 _mm_cmpnlt_ps(__m128 __a, __m128 __b) { return __builtin_ia32_mm_cmp_ps(__a, __b, 5); }
__PRISM_INTRINSIC __m128 _mm_cmpnle_ps(__m128 __a, __m128 __b) { return __builtin_ia32_mm_cmp_ps(__a, __b, 6); }
__PRISM_INTRINSIC __m128 _mm_cmpord_ps(__m128 __a, __m128 __b) { return __builtin_ia32_mm_cmp_ps(__a, __b, 7); }
__PRISM_INTRINSIC __m128 _mm_cmpgt_ps(__m128 __a, __m128 __b) { return _mm_cmplt_ps(__b, __a); }
__PRISM_INTRINSIC __m128 _mm_cmpge_ps(__m128 __a, __m128 __b) { return _mm_cmple_ps(__b, __a); }
__PRISM_INTRINSIC __m128 _mm_cmpngt_ps(__m128 __a, __m128 __b) { return _mm_cmpnlt_ps(__b, __a); }
__PRISM_INTRINSIC __m128 _mm_cmpnge_ps(__m128 __a, __m128 __b) { return _mm_cmpnle_ps(__b, __a); }
__PRISM_INTRINSIC __m128 _mm_cmpeq_ss(__m128 __a, __m128 __b) { return __builtin_ia32_mm_cmp_ss(__a, __b, 0); }
__PRISM_INTRINSIC __m128 _mm_cmplt_ss(__m128 __a, __m128 __b) { return __builtin_ia32_mm_cmp_ss(__a, __b, 1); }
__PRISM_INTRINSIC __m128 _mm_cmple_ss(__m128 __a, __m128 __b) { return __builtin_ia32_mm_cmp_ss(__a, __b, 2); }
__PRISM_INTRINSIC __m128 _mm_cmpunord_ss(__m128 __a, __m128 __b) { return __builtin_ia32_mm_cmp_ss(__a, __b, 3); }
__PRISM_INTRINSIC __m128 _mm_cmpneq_ss(__m128 __a, __m128 __b) { return __builtin_ia32_mm_cmp_ss(__a, __b, 4); }
__PRISM_INTRINSIC __m128 _mm_cmpnlt_ss(__m128 __a, __m128 __b) { return __builtin_ia32_mm_cmp_ss(__a, __b, 5); }
__PRISM_INTRINSIC __m128 _mm_cmpnle_ss(__m128 __a, __m128 __b) { return __builtin_ia32_mm_cmp_ss(__a, __b, 6); }
__PRISM_INTRINSIC __m128 _mm_cmpord_ss(__m128 __a, __m128 __b) { return __builtin_ia32_mm_cmp_ss(__a, __b, 7); }
__PRISM_INTRINSIC __m128 _mm_cmpgt_ss(__m128 __a, __m128 __b) { return _mm_move_ss(__a, _mm_cmplt_ss(__b, __a)); }
__PRISM_INTRINSIC __m128 _mm_cmpge_ss(__m128 __a, __m128 __b) { return _mm_move_ss(__a, _mm_cmple_ss(__b, __a)); }
__PRISM_INTRINSIC __m128 _mm_cmpngt_ss(__m128 __a, __m128 __b) { return _mm_move_ss(__a, _mm_cmpnlt_ss(__b, __a)); }
__PRISM_INTRINSIC __m128 _mm_cmpnge_ss(__m128 __a, __m128 __b) { return _mm_move_ss(__a, _mm_cmpnle_ss(__b, __a)); }
__PRISM_INTRINSIC int _mm_comieq_ss(__m128 __a, __m128 __b) { return __a[0] == __b[0]; }
#define _mm_ucomieq_ss _mm_comieq_ss
__PRISM_INTRINSIC int _mm_comineq_ss(__m128 __a, __m128 __b) { return __a[0] != __b[0]; }
#define _mm_ucomineq_ss _mm_comineq_ss
__PRISM_INTRINSIC int _mm_comilt_ss(__m128 __a, __m128 __b) { return __a[0] < __b[0]; }
__PRISM_INTRINSIC int _mm_ucomilt_ss(__m128 __a, __m128 __b) { return __builtin_isless(__a[0], __b[0]); }
__PRISM_INTRINSIC int _mm_comile_ss(__m128 __a, __m128 __b) { return __a[0] <= __b[0]; }
__PRISM_INTRINSIC int _mm_ucomile_ss(__m128 __a, __m128 __b) { return __builtin_islessequal(__a[0], __b[0]); }
__PRISM_INTRINSIC int _mm_comigt_ss(__m128 __a, __m128 __b) { return __a[0] > __b[0]; }
__PRISM_INTRINSIC int _mm_ucomigt_ss(__m128 __a, __m128 __b) { return __builtin_isgreater(__a[0], __b[0]); }
__PRISM_INTRINSIC int _mm_comige_ss(__m128 __a, __m128 __b) { return __a[0] >= __b[0]; }
__PRISM_INTRINSIC int _mm_ucomige_ss(__m128 __a, __m128 __b) { return __builtin_isgreaterequal(__a[0], __b[0]); }

/* Making, loading and storing. */
__PRISM_INTRINSIC __m128 _mm_setr_ps(float __a, float __b, float __c, float __d) {
  return (__m128){__a, __b, __c, __d};
}
__PRISM_INTRINSIC __m128 _mm_set_ps(float __d, float __c, float __b, float __a) { return (__m128){__a, __b, __c, __d}; }
__PRISM_INTRINSIC __m128 _mm_set1_ps(float __a) { return (__m128){__a, __a, __a, __a}; }
__PRISM_INTRINSIC __m128 _mm_set_ss(float __a) { return (__m128){__a, 0, 0, 0}; }
__PRISM_INTRINSIC __m128 _mm_setzero_ps(void) { return (__m128){0, 0, 0, 0}; }
__PRISM_INTRINSIC float _mm_cvtss_f32(__m128 __a) { return __a[0]; }
__PRISM_INTRINSIC __m128 _mm_load_ps(const float *__p) { return *(const __m128 *)__p; }
__PRISM_INTRINSIC __m128 _mm_loadu_ps(const float *__p) { return *(const __m128_u *)__p; }
__PRISM_INTRINSIC __m128 _mm_load_ss(const float *__p) { return _mm_set_ss(*(const __prism_float *)__p); }
__PRISM_INTRINSIC __m128 _mm_load1_ps(const float *__p) { return _mm_set1_ps(*(const __prism_float *)__p); }
__PRISM_INTRINSIC __m128 _mm_loadr_ps(const float *__p) {
  __m128 __a = _mm_load_ps(__p);
  return _mm_shuffle_ps(__a, __a, 0x1b);
}
__PRISM_INTRINSIC void _mm_store_ps(float *__p, __m128 __a) { *(__m128 *)__p = __a; }
__PRISM_INTRINSIC void _mm_storeu_ps(float *__p, __m128 __a) { *(__m128_u *)__p = __a; }
__PRISM_INTRINSIC void _mm_store_ss(float *__p, __m128 __a) { *(__prism_float *)__p = __a[0]; }
__PRISM_INTRINSIC void _mm_store1_ps(float *__p, __m128 __a) { _mm_storeu_ps(__p, _mm_shuffle_ps(__a, __a, 0)); }
__PRISM_INTRINSIC void _mm_storer_ps(float *__p, __m128 __a) { _mm_store_ps(__p, _mm_shuffle_ps(__a, __a, 0x1b)); }
#define _mm_undefined_ps _mm_setzero_ps
#define _mm_set_ps1 _mm_set1_ps
#define _mm_load_ps1 _mm_load1_ps
#define _mm_store_ps1 _mm_store1_ps

#define _MM_TRANSPOSE4_PS(a, b, c, d)                                          \
  do {                                                                         \
    __m128 __low_ab = _mm_unpacklo_ps(a, b), __low_cd = _mm_unpacklo_ps(c, d); \
    __m128 __top_ab = _mm_unpackhi_ps(a, b), __top_cd = _mm_unpackhi_ps(c, d); \
    (a) = _mm_movelh_ps(__low_ab, __low_cd);                                   \
    (b) = _mm_movehl_ps(__low_cd, __low_ab);                                   \
    (c) = _mm_movelh_ps(__top_ab, __top_cd);                                   \
    (d) = _mm_movehl_ps(__top_cd, __top_ab);                                   \
  } while (0)

/* The control register and the caches. */
#define _MM_EXCEPT_INVALID 0x0001
#define _MM_EXCEPT_DENORM 0x0002
#define _MM_EXCEPT_DIV_ZERO 0x0004
#define _MM_EXCEPT_OVERFLOW 0x0008
#define _MM_EXCEPT_UNDERFLOW 0x0010
#define _MM_EXCEPT_INEXACT 0x0020
#define _MM_EXCEPT_MASK 0x003f
#define _MM_MASK_INVALID 0x0080
#define _MM_MASK_DENORM 0x0100
#define _MM_MASK_DIV_ZERO 0x0200
#define _MM_MASK_OVERFLOW 0x0400
#define _MM_MASK_UNDERFLOW 0x0800
#define _MM_MASK_INEXACT 0x1000
#define _MM_MASK_MASK 0x1f80
#define _MM_ROUND_NEAREST 0x0000
#define _MM_ROUND_DOWN 0x2000
#define _MM_ROUND_UP 0x4000
#define _MM_ROUND_TOWARD_ZERO 0x6000
#define _MM_ROUND_MASK 0x6000
#define _MM_FLUSH_ZERO_OFF 0x0000
#define _MM_FLUSH_ZERO_ON 0x8000
#define _MM_FLUSH_ZERO_MASK 0x8000

__PRISM_INTRINSIC unsigned _mm_getcsr(void) {
  unsigned __bits;
  __builtin_ia32_mm_stmxcsr(&__bits);
  return __bits;
}
__PRISM_INTRINSIC void _mm_setcsr(unsigned __bits) { __builtin_ia32_mm_ldmxcsr(&__bits); }
#define _MM_GET_EXCEPTION_STATE() (_mm_getcsr() & _MM_EXCEPT_MASK)
#define _MM_SET_EXCEPTION_STATE(bits) _mm_setcsr((_mm_getcsr() & ~_MM_EXCEPT_MASK) | (bits))
#define _MM_GET_EXCEPTION_MASK() (_mm_getcsr() & _MM_MASK_MASK)
#define _MM_SET_EXCEPTION_MASK(bits) _mm_setcsr((_mm_getcsr() & ~_MM_MASK_MASK) | (bits))
#define _MM_GET_ROUNDING_MODE() (_mm_getcsr() & _MM_ROUND_MASK)
#define _MM_SET_ROUNDING_MODE(bits) _mm_setcsr((_mm_getcsr() & ~_MM_ROUND_MASK) | (bits))
#define _MM_GET_FLUSH_ZERO_MODE() (_mm_getcsr() & _MM_FLUSH_ZERO_MASK)
#define _MM_SET_FLUSH_ZERO_MODE(bits) _mm_setcsr((_mm_getcsr() & ~_MM_FLUSH_ZERO_MASK) | (bits))

enum _mm_hint { _MM_HINT_NTA, _MM_HINT_T2, _MM_HINT_T1, _MM_HINT_T0, _MM_HINT_ET1 = 6, _MM_HINT_ET0 };
__PRISM_INTRINSIC void _mm_prefetch(const void *__p, int __hint) {
  if ((__hint & 3) == _MM_HINT_NTA) __builtin_ia32_mm_prefetch_nta(__p);
  if ((__hint & 3) == _MM_HINT_T2) __builtin_ia32_mm_prefetch_t2(__p);
  if ((__hint & 3) == _MM_HINT_T1) __builtin_ia32_mm_prefetch_t1(__p);
  if ((__hint & 3) == _MM_HINT_T0) __builtin_ia32_mm_prefetch_t0(__p);
}

/* An __m64 is computed in the low half of an SSE register, so MMX's registers never need emptying. */
__PRISM_INTRINSIC __m128i __prism_widen(__m64 __a) { return (__m128i)(__m128d){*(__prism_double *)&__a, 0}; }
__PRISM_INTRINSIC __m64 __prism_narrow(__m128i __a) {
  __m64 __low;
  *(__prism_double *)&__low = ((__m128d)__a)[0];
  return __low;
}
__PRISM_INTRINSIC void _mm_empty(void) {}
__PRISM_INTRINSIC __m128 _mm_loadl_pi(__m128 __a, const __m64 *__p) {
  return (__m128)(__m128d){*(const __prism_double *)__p, ((__m128d)__a)[1]};
}
__PRISM_INTRINSIC __m128 _mm_loadh_pi(__m128 __a, const __m64 *__p) {
  return _mm_movelh_ps(__a, (__m128)(__m128d){*(const __prism_double *)__p, 0});
}
__PRISM_INTRINSIC void _mm_storel_pi(__m64 *__p, __m128 __a) { *(__prism_double *)__p = ((__m128d)__a)[0]; }
__PRISM_INTRINSIC void _mm_storeh_pi(__m64 *__p, __m128 __a) { *(__prism_double *)__p = ((__m128d)__a)[1]; }
__PRISM_INTRINSIC void _mm_stream_pi(__m64 *__p, __m64 __a) {
  __builtin_ia32_mm_stream_si32(__p, __a[0]);
  __builtin_ia32_mm_stream_si32((int *)__p + 1, __a[1]);
}
__PRISM_INTRINSIC __m64 _mm_cvtps_pi32(__m128 __a) {
  return __prism_narrow(__builtin_ia32_mm_cvtps_epi32(_mm_movelh_ps(__a, __a)));
}
__PRISM_INTRINSIC __m64 _mm_cvttps_pi32(__m128 __a) {
  return __prism_narrow(__builtin_ia32_mm_cvttps_epi32(_mm_movelh_ps(__a, __a)));
}
__PRISM_INTRINSIC __m64 _mm_cvtps_pi16(__m128 __a) {
  __m128i __words = __builtin_ia32_mm_cvtps_epi32(__a);
  return __prism_narrow(__builtin_ia32_mm_packs_epi32(__words, __words));
}
__PRISM_INTRINSIC __m64 _mm_cvtps_pi8(__m128 __a) {
  __m128i __halves = __prism_widen(_mm_cvtps_pi16(__a));
  return __prism_narrow(__builtin_ia32_mm_packs_epi16(__halves, (__m128i){0, 0}));
}
__PRISM_INTRINSIC __m128 _mm_cvtpi32x2_ps(__m64 __a, __m64 __b) {
  return __builtin_ia32_mm_cvtepi32_ps(__builtin_ia32_mm_unpacklo_epi64(__prism_widen(__a), __prism_widen(__b)));
}
__PRISM_INTRINSIC __m128 _mm_cvtpi32_ps(__m128 __a, __m64 __b) {
  return _mm_shuffle_ps(__builtin_ia32_mm_cvtepi32_ps(__prism_widen(__b)), __a, _MM_SHUFFLE(3, 2, 1, 0));
}
__PRISM_INTRINSIC __m128 _mm_cvtpi16_ps(__m64 __a) {
  __m128i __b = __prism_widen(__a);
  return __builtin_ia32_mm_cvtepi32_ps(__builtin_ia32_mm_srai_epi32(__builtin_ia32_mm_unpacklo_epi16(__b, __b), 16));
}
__PRISM_INTRINSIC __m128 _mm_cvtpi8_ps(__m64 __a) {
  __m128i __b = __prism_widen(__a);
  __b = __builtin_ia32_mm_unpacklo_epi8(__b, __b);
  return __builtin_ia32_mm_cvtepi32_ps(__builtin_ia32_mm_srai_epi32(__builtin_ia32_mm_unpacklo_epi16(__b, __b), 24));
}
__PRISM_INTRINSIC __m128 _mm_cvtpu16_ps(__m64 __a) {
  __m128i __b = __prism_widen(__a);
  return __builtin_ia32_mm_cvtepi32_ps(__builtin_ia32_mm_srli_epi32(__builtin_ia32_mm_unpacklo_epi16(__b, __b), 16));
}
__PRISM_INTRINSIC __m128 _mm_cvtpu8_ps(__m64 __a) {
  __m128i __b = __prism_widen(__a);
  __b = __builtin_ia32_mm_unpacklo_epi8(__b, __b);
  return __builtin_ia32_mm_cvtepi32_ps(__builtin_ia32_mm_srli_epi32(__builtin_ia32_mm_unpacklo_epi16(__b, __b), 24));
}
__PRISM_INTRINSIC __m64 _mm_max_pi16(__m64 __a, __m64 __b) {
  return __prism_narrow(__builtin_ia32_mm_max_epi16(__prism_widen(__a), __prism_widen(__b)));
}
__PRISM_INTRINSIC __m64 _mm_max_pu8(__m64 __a, __m64 __b) {
  return __prism_narrow(__builtin_ia32_mm_max_epu8(__prism_widen(__a), __prism_widen(__b)));
}
__PRISM_INTRINSIC __m64 _mm_min_pi16(__m64 __a, __m64 __b) {
  return __prism_narrow(__builtin_ia32_mm_min_epi16(__prism_widen(__a), __prism_widen(__b)));
}
__PRISM_INTRINSIC __m64 _mm_min_pu8(__m64 __a, __m64 __b) {
  return __prism_narrow(__builtin_ia32_mm_min_epu8(__prism_widen(__a), __prism_widen(__b)));
}
__PRISM_INTRINSIC __m64 _mm_mulhi_pu16(__m64 __a, __m64 __b) {
  return __prism_narrow(__builtin_ia32_mm_mulhi_epu16(__prism_widen(__a), __prism_widen(__b)));
}
__PRISM_INTRINSIC __m64 _mm_avg_pu8(__m64 __a, __m64 __b) {
  return __prism_narrow(__builtin_ia32_mm_avg_epu8(__prism_widen(__a), __prism_widen(__b)));
}
__PRISM_INTRINSIC __m64 _mm_avg_pu16(__m64 __a, __m64 __b) {
  return __prism_narrow(__builtin_ia32_mm_avg_epu16(__prism_widen(__a), __prism_widen(__b)));
}
__PRISM_INTRINSIC __m64 _mm_sad_pu8(__m64 __a, __m64 __b) {
  return __prism_narrow(__builtin_ia32_mm_sad_epu8(__prism_widen(__a), __prism_widen(__b)));
}
__PRISM_INTRINSIC int _mm_movemask_pi8(__m64 __a) { return __builtin_ia32_mm_movemask_epi8(__prism_widen(__a)); }
__PRISM_INTRINSIC int _mm_extract_pi16(__m64 __a, int __lane) {
  return (unsigned short)((__v8hi)__prism_widen(__a))[__lane & 3];
}
__PRISM_INTRINSIC __m64 _mm_insert_pi16(__m64 __a, int __value, int __lane) {
  __v8hi __b = (__v8hi)__prism_widen(__a);
  __b[__lane & 3] = (short)__value;
  return __prism_narrow((__m128i)__b);
}
#define _mm_shuffle_pi16(a, order) __prism_narrow(__builtin_ia32_mm_shufflelo_epi16(__prism_widen(a), order))
/* The instruction for 16 bytes might fault on the eight that follow. */
__PRISM_INTRINSIC void _mm_maskmove_si64(__m64 __a, __m64 __mask, char *__p) {
  int __chosen = _mm_movemask_pi8(__mask), __index;
  for (__index = 0; __index < 8; __index++)
    if (__chosen >> __index & 1) __p[__index] = ((char *)&__a)[__index];
}
#define _m_empty _mm_empty
#define _mm_cvt_ps2pi _mm_cvtps_pi32
#define _mm_cvtt_ps2pi _mm_cvttps_pi32
#define _mm_cvt_pi2ps _mm_cvtpi32_ps
#define _m_pextrw _mm_extract_pi16
#define _m_pinsrw _mm_insert_pi16
#define _m_pmaxsw _mm_max_pi16
#define _m_pmaxub _mm_max_pu8
#define _m_pminsw _mm_min_pi16
#define _m_pminub _mm_min_pu8
#define _m_pmovmskb _mm_movemask_pi8
#define _m_pmulhuw _mm_mulhi_pu16
#define _m_pshufw _mm_shuffle_pi16
#define _m_maskmovq _mm_maskmove_si64
#define _m_pavgb _mm_avg_pu8
#define _m_pavgw _mm_avg_pu16
#define _m_psadbw _mm_sad_pu8

/* As with gcc, this header brings in the next. */
#include <emmintrin.h>

#endif
