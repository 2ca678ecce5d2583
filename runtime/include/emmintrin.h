/* SSE2's intrinsics. <xmmintrin.h> has the vector types, and tells how these are made. */
#ifndef _EMMINTRIN_H_INCLUDED
#define _EMMINTRIN_H_INCLUDED

#include <xmmintrin.h>

typedef double __m128d_u __attribute__((__vector_size__(16), __may_alias__, __aligned__(1)));
__extension__ typedef long long __m128i_u __attribute__((__vector_size__(16), __may_alias__, __aligned__(1)));
typedef double __v2df __attribute__((__vector_size__(16)));
__extension__ typedef long long __v2di __attribute__((__vector_size__(16)));
__extension__ typedef unsigned long long __v2du __attribute__((__vector_size__(16)));
typedef unsigned __v4su __attribute__((__vector_size__(16)));
typedef unsigned short __v8hu __attribute__((__vector_size__(16)));
typedef char __v16qi __attribute__((__vector_size__(16)));
typedef signed char __v16qs __attribute__((__vector_size__(16)));
typedef unsigned char __v16qu __attribute__((__vector_size__(16)));
typedef int __prism_int __attribute__((__may_alias__, __aligned__(1)));
typedef unsigned short __prism_short __attribute__((__may_alias__, __aligned__(1)));

#define _MM_SHUFFLE2(b, a) ((b) << 1 | (a))

#define _mm_lfence __builtin_ia32_lfence
#define _mm_mfence __builtin_ia32_mfence
#define _mm_clflush __builtin_ia32_clflush
#define _mm_stream_pd __builtin_ia32_mm_stream_pd
#define _mm_stream_si128 __builtin_ia32_mm_stream_si128
#define _mm_stream_si32 __builtin_ia32_mm_stream_si32
#define _mm_maskmoveu_si128 __builtin_ia32_mm_maskmoveu_si128
#define _mm_add_pd __builtin_ia32_mm_add_pd
#define _mm_add_sd __builtin_ia32_mm_add_sd
#define _mm_sub_pd __builtin_ia32_mm_sub_pd
#define _mm_sub_sd __builtin_ia32_mm_sub_sd
#define _mm_mul_pd __builtin_ia32_mm_mul_pd
#define _mm_mul_sd __builtin_ia32_mm_mul_sd
#define _mm_div_pd __builtin_ia32_mm_div_pd
#define _mm_div_sd __builtin_ia32_mm_div_sd
#define _mm_min_pd __builtin_ia32_mm_min_pd
#define _mm_min_sd __builtin_ia32_mm_min_sd
#define _mm_max_pd __builtin_ia32_mm_max_pd
#define _mm_max_sd __builtin_ia32_mm_max_sd
#define _mm_and_pd __builtin_ia32_mm_and_pd
#define _mm_andnot_pd __builtin_ia32_mm_andnot_pd
#define _mm_or_pd __builtin_ia32_mm_or_pd
#define _mm_xor_pd __builtin_ia32_mm_xor_pd
#define _mm_unpacklo_pd __builtin_ia32_mm_unpacklo_pd
#define _mm_unpackhi_pd __builtin_ia32_mm_unpackhi_pd
#define _mm_sqrt_pd __builtin_ia32_mm_sqrt_pd
#define _mm_sqrt_sd __builtin_ia32_mm_sqrt_sd
#define _mm_move_sd __builtin_ia32_mm_move_sd
#define _mm_shuffle_pd __builtin_ia32_mm_shuffle_pd
#define _mm_movemask_pd __builtin_ia32_mm_movemask_pd
#define _mm_cvtsd_si32 __builtin_ia32_mm_cvtsd_si32
#define _mm_cvttsd_si32 __builtin_ia32_mm_cvttsd_si32
#define _mm_cvtsi32_sd __builtin_ia32_mm_cvtsi32_sd
#define _mm_cvtps_pd __builtin_ia32_mm_cvtps_pd
#define _mm_cvtpd_ps __builtin_ia32_mm_cvtpd_ps
#define _mm_cvtepi32_ps __builtin_ia32_mm_cvtepi32_ps
#define _mm_cvtepi32_pd __builtin_ia32_mm_cvtepi32_pd
#define _mm_cvtps_epi32 __builtin_ia32_mm_cvtps_epi32
#define _mm_cvttps_epi32 __builtin_ia32_mm_cvttps_epi32
#define _mm_cvtpd_epi32 __builtin_ia32_mm_cvtpd_epi32
#define _mm_cvttpd_epi32 __builtin_ia32_mm_cvttpd_epi32
#define _mm_cvtsd_ss __builtin_ia32_mm_cvtsd_ss
#define _mm_cvtss_sd __builtin_ia32_mm_cvtss_sd
#define _mm_move_epi64 __builtin_ia32_mm_move_epi64
#define _mm_add_epi8 __builtin_ia32_mm_add_epi8
#define _mm_add_epi16 __builtin_ia32_mm_add_epi16
#define _mm_add_epi32 __builtin_ia32_mm_add_epi32
#define _mm_add_epi64 __builtin_ia32_mm_add_epi64
#define _mm_adds_epi8 __builtin_ia32_mm_adds_epi8
#define _mm_adds_epi16 __builtin_ia32_mm_adds_epi16
#define _mm_adds_epu8 __builtin_ia32_mm_adds_epu8
#define _mm_adds_epu16 __builtin_ia32_mm_adds_epu16
#define _mm_sub_epi8 __builtin_ia32_mm_sub_epi8
#define _mm_sub_epi16 __builtin_ia32_mm_sub_epi16
#define _mm_sub_epi32 __builtin_ia32_mm_sub_epi32
#define _mm_sub_epi64 __builtin_ia32_mm_sub_epi64
#define _mm_subs_epi8 __builtin_ia32_mm_subs_epi8
#define _mm_subs_epi16 __builtin_ia32_mm_subs_epi16
#define _mm_subs_epu8 __builtin_ia32_mm_subs_epu8
#define _mm_subs_epu16 __builtin_ia32_mm_subs_epu16
#define _mm_mullo_epi16 __builtin_ia32_mm_mullo_epi16
#define _mm_mulhi_epi16 __builtin_ia32_mm_mulhi_epi16
#define _mm_mulhi_epu16 __builtin_ia32_mm_mulhi_epu16
#define _mm_mul_epu32 __builtin_ia32_mm_mul_epu32
#define _mm_madd_epi16 __builtin_ia32_mm_madd_epi16
#define _mm_avg_epu8 __builtin_ia32_mm_avg_epu8
#define _mm_avg_epu16 __builtin_ia32_mm_avg_epu16
#define _mm_sad_epu8 __builtin_ia32_mm_sad_epu8
#define _mm_min_epu8 __builtin_ia32_mm_min_epu8
#define _mm_max_epu8 __builtin_ia32_mm_max_epu8
#define _mm_min_epi16 __builtin_ia32_mm_min_epi16
#define _mm_max_epi16 __builtin_ia32_mm_max_epi16
#define _mm_and_si128 __builtin_ia32_mm_and_si128
#define _mm_andnot_si128 __builtin_ia32_mm_andnot_si128
#define _mm_or_si128 __builtin_ia32_mm_or_si128
#define _mm_xor_si128 __builtin_ia32_mm_xor_si128
#define _mm_cmpeq_epi8 __builtin_ia32_mm_cmpeq_epi8
#define _mm_cmpeq_epi16 __builtin_ia32_mm_cmpeq_epi16
#define _mm_cmpeq_epi32 __builtin_ia32_mm_cmpeq_epi32
#define _mm_cmpgt_epi8 __builtin_ia32_mm_cmpgt_epi8
#define _mm_cmpgt_epi16 __builtin_ia32_mm_cmpgt_epi16
#define _mm_cmpgt_epi32 __builtin_ia32_mm_cmpgt_epi32
#define _mm_packs_epi16 __builtin_ia32_mm_packs_epi16
#define _mm_packs_epi32 __builtin_ia32_mm_packs_epi32
#define _mm_packus_epi16 __builtin_ia32_mm_packus_epi16
#define _mm_unpacklo_epi8 __builtin_ia32_mm_unpacklo_epi8
#define _mm_unpacklo_epi16 __builtin_ia32_mm_unpacklo_epi16
#define _mm_unpacklo_epi32 __builtin_ia32_mm_unpacklo_epi32
#define _mm_unpacklo_epi64 __builtin_ia32_mm_unpacklo_epi64
#define _mm_unpackhi_epi8 __builtin_ia32_mm_unpackhi_epi8
#define _mm_unpackhi_epi16 __builtin_ia32_mm_unpackhi_epi16
#define _mm_unpackhi_epi32 __builtin_ia32_mm_unpackhi_epi32
#define _mm_unpackhi_epi64 __builtin_ia32_mm_unpackhi_epi64
#define _mm_sll_epi16 __builtin_ia32_mm_sll_epi16
#define _mm_slli_epi16 __builtin_ia32_mm_slli_epi16
#define _mm_sll_epi32 __builtin_ia32_mm_sll_epi32
#define _mm_slli_epi32 __builtin_ia32_mm_slli_epi32
#define _mm_sll_epi64 __builtin_ia32_mm_sll_epi64
#define _mm_slli_epi64 __builtin_ia32_mm_slli_epi64
#define _mm_srl_epi16 __builtin_ia32_mm_srl_epi16
#define _mm_srli_epi16 __builtin_ia32_mm_srli_epi16
#define _mm_srl_epi32 __builtin_ia32_mm_srl_epi32
#define _mm_srli_epi32 __builtin_ia32_mm_srli_epi32
#define _mm_srl_epi64 __builtin_ia32_mm_srl_epi64
#define _mm_srli_epi64 __builtin_ia32_mm_srli_epi64
#define _mm_sra_epi16 __builtin_ia32_mm_sra_epi16
#define _mm_srai_epi16 __builtin_ia32_mm_srai_epi16
#define _mm_sra_epi32 __builtin_ia32_mm_sra_epi32
#define _mm_srai_epi32 __builtin_ia32_mm_srai_epi32
#define _mm_slli_si128 __builtin_ia32_mm_slli_si128
#define _mm_srli_si128 __builtin_ia32_mm_srli_si128
#define _mm_shuffle_epi32 __builtin_ia32_mm_shuffle_epi32
#define _mm_shufflelo_epi16 __builtin_ia32_mm_shufflelo_epi16
#define _mm_shufflehi_epi16 __builtin_ia32_mm_shufflehi_epi16
#define _mm_extract_epi16 __builtin_ia32_mm_extract_epi16
#define _mm_insert_epi16 __builtin_ia32_mm_insert_epi16
#define _mm_movemask_epi8 __builtin_ia32_mm_movemask_epi8
#define _mm_bslli_si128 _mm_slli_si128
#define _mm_bsrli_si128 _mm_srli_si128
#ifdef __x86_64__
#define _mm_cvtsd_si64 __builtin_ia32_mm_cvtsd_si64
#define _mm_cvttsd_si64 __builtin_ia32_mm_cvttsd_si64
#define _mm_cvtsi64_sd __builtin_ia32_mm_cvtsi64_sd
#define _mm_stream_si64 __builtin_ia32_mm_stream_si64
#define _mm_cvtsd_si64x _mm_cvtsd_si64
#define _mm_cvttsd_si64x _mm_cvttsd_si64
#define _mm_cvtsi64x_sd _mm_cvtsi64_sd
#endif

__PRISM_INTRINSIC __m128d _mm_castps_pd(__m128 __a) { return (__m128d)__a; }
__PRISM_INTRINSIC __m128i _mm_castps_si128(__m128 __a) { return (__m128i)__a; }
__PRISM_INTRINSIC __m128 _mm_castpd_ps(__m128d __a) { return (__m128)__a; }
__PRISM_INTRINSIC __m128i _mm_castpd_si128(__m128d __a) { return (__m128i)__a; }
__PRISM_INTRINSIC __m128 _mm_castsi128_ps(__m128i __a) { return (__m128)__a; }
__PRISM_INTRINSIC __m128d _mm_castsi128_pd(__m128i __a) { return (__m128d)__a; }

/* Comparisons. A scalar one keeps the upper lanes of its first operand. */
__PRISM_INTRINSIC __m128d _mm_cmpeq_pd(__m128d __a, __m128d __b) { return __builtin_ia32_mm_cmp_pd(__a, __b, 0); }
__PRISM_INTRINSIC __m128d _mm_cmplt_pd(__m128d __a, __m128d __b) { return __builtin_ia32_mm_cmp_pd(__a, __b, 1); }
__PRISM_INTRINSIC __m128d _mm_cmple_pd(__m128d __a, __m128d __b) { return __builtin_ia32_mm_cmp_pd(__a, __b, 2); }
__PRISM_INTRINSIC __m128d _mm_cmpunord_pd(__m128d __a, __m128d __b) { return __builtin_ia32_mm_cmp_pd(__a, __b, 3); }
__PRISM_INTRINSIC __m128d _mm_cmpneq_pd(__m128d __a, __m128d __b) { return __builtin_ia32_mm_cmp_pd(__a, __b, 4); }
__PRISM_INTRINSIC __m128d _mm_cmpnlt_pd(__m128d __a, __m128d __b) { return __builtin_ia32_mm_cmp_pd(__a, __b, 5); }
__PRISM_INTRINSIC __m128d _mm_cmpnle_pd(__m128d __a, __m128d __b) { return __builtin_ia32_mm_cmp_pd(__a, __b, 6); }
__PRISM_INTRINSIC __m128d _mm_cmpord_pd(__m128d __a, __m128d __b) { return __builtin_ia32_mm_cmp_pd(__a, __b, 7); }
__PRISM_INTRINSIC __m128d _mm_cmpgt_pd(__m128d __a, __m128d __b) { return _mm_cmplt_pd(__b, __a); }
__PRISM_INTRINSIC __m128d _mm_cmpge_pd(__m128d __a, __m128d __b) { return _mm_cmple_pd(__b, __a); }
__PRISM_INTRINSIC __m128d _mm_cmpngt_pd(__m128d __a, __m128d __b) { return _mm_cmpnlt_pd(__b, __a); }
__PRISM_INTRINSIC __m128d _mm_cmpnge_pd(__m128d __a, __m128d __b) { return _mm_cmpnle_pd(__b, __a); }
__PRISM_INTRINSIC __m128d _mm_cmpeq_sd(__m128d __a, __m128d __b) { return __builtin_ia32_mm_cmp_sd(__a, __b, 0); }
__PRISM_INTRINSIC __m128d _mm_cmplt_sd(__m128d __a, __m128d __b) { return __builtin_ia32_mm_cmp_sd(__a, __b, 1); }
__PRISM_INTRINSIC __m128d _mm_cmple_sd(__m128d __a, __m128d __b) { return __builtin_ia32_mm_cmp_sd(__a, __b, 2); }
__PRISM_INTRINSIC __m128d _mm_cmpunord_sd(__m128d __a, __m128d __b) { return __builtin_ia32_mm_cmp_sd(__a, __b, 3); }
__PRISM_INTRINSIC __m128d _mm_cmpneq_sd(__m128d __a, __m128d __b) { return __builtin_ia32_mm_cmp_sd(__a, __b, 4); }
__PRISM_INTRINSIC __m128d _mm_cmpnlt_sd(__m128d __a, __m128d __b) { return __builtin_ia32_mm_cmp_sd(__a, __b, 5); }
__PRISM_INTRINSIC __m128d _mm_cmpnle_sd(__m128d __a, __m128d __b) { return __builtin_ia32_mm_cmp_sd(__a, __b, 6); }
__PRISM_INTRINSIC __m128d _mm_cmpord_sd(__m128d __a, __m128d __b) { return __builtin_ia32_mm_cmp_sd(__a, __b, 7); }
__PRISM_INTRINSIC __m128d _mm_cmpgt_sd(__m128d __a, __m128d __b) { return _mm_move_sd(__a, _mm_cmplt_sd(__b, __a)); }
__PRISM_INTRINSIC __m128d _mm_cmpge_sd(__m128d __a, __m128d __b) { return _mm_move_sd(__a, _mm_cmple_sd(__b, __a)); }
__PRISM_INTRINSIC __m128d _mm_cmpngt_sd(__m128d __a, __m128d __b) { return _mm_move_sd(__a, _mm_cmpnlt_sd(__b, __a)); }
__PRISM_INTRINSIC __m128d _mm_cmpnge_sd(__m128d __a, __m128d __b) { return _mm_move_sd(__a, _mm_cmpnle_sd(__b, __a)); }
__PRISM_INTRINSIC int _mm_comieq_sd(__m128d __a, __m128d __b) { return __a[0] == __b[0]; }
#define _mm_ucomieq_sd _mm_comieq_sd
__PRISM_INTRINSIC int _mm_comineq_sd(__m128d __a, __m128d __b) { return __a[0] != __b[0]; }
#define _mm_ucomineq_sd _mm_comineq_sd
__PRISM_INTRINSIC int _mm_comilt_sd(__m128d __a, __m128d __b) { return __a[0] < __b[0]; }
__PRISM_INTRINSIC int _mm_ucomilt_sd(__m128d __a, __m128d __b) { return __builtin_isless(__a[0], __b[0]); }
__PRISM_INTRINSIC int _mm_comile_sd(__m128d __a, __m128d __b) { return __a[0] <= __b[0]; }
__PRISM_INTRINSIC int _mm_ucomile_sd(__m128d __a, __m128d __b) { return __builtin_islessequal(__a[0], __b[0]); }
__PRISM_INTRINSIC int _mm_comigt_sd(__m128d __a, __m128d __b) { return __a[0] > __b[0]; }
__PRISM_INTRINSIC int _mm_ucomigt_sd(__m128d __a, __m128d __b) { return __builtin_isgreater(__a[0], __b[0]); }
__PRISM_INTRINSIC int _mm_comige_sd(__m128d __a, __m128d __b) { return __a[0] >= __b[0]; }
__PRISM_INTRINSIC int _mm_ucomige_sd(__m128d __a, __m128d __b) { return __builtin_isgreaterequal(__a[0], __b[0]); }
__PRISM_INTRINSIC __m128i _mm_cmplt_epi8(__m128i __a, __m128i __b) { return _mm_cmpgt_epi8(__b, __a); }
__PRISM_INTRINSIC __m128i _mm_cmplt_epi16(__m128i __a, __m128i __b) { return _mm_cmpgt_epi16(__b, __a); }
__PRISM_INTRINSIC __m128i _mm_cmplt_epi32(__m128i __a, __m128i __b) { return _mm_cmpgt_epi32(__b, __a); }

/* Making, loading and storing. */
__PRISM_INTRINSIC __m128d _mm_setr_pd(double __a, double __b) { return (__m128d){__a, __b}; }
__PRISM_INTRINSIC __m128d _mm_set_pd(double __b, double __a) { return (__m128d){__a, __b}; }
__PRISM_INTRINSIC __m128d _mm_set1_pd(double __a) { return (__m128d){__a, __a}; }
__PRISM_INTRINSIC __m128d _mm_set_sd(double __a) { return (__m128d){__a, 0}; }
__PRISM_INTRINSIC __m128d _mm_setzero_pd(void) { return (__m128d){0, 0}; }
__PRISM_INTRINSIC double _mm_cvtsd_f64(__m128d __a) { return __a[0]; }
__PRISM_INTRINSIC __m128d _mm_load_pd(const double *__p) { return *(const __m128d *)__p; }
__PRISM_INTRINSIC __m128d _mm_loadu_pd(const double *__p) { return *(const __m128d_u *)__p; }
__PRISM_INTRINSIC __m128d _mm_load_sd(const double *__p) { return _mm_set_sd(*(const __prism_double *)__p); }
__PRISM_INTRINSIC __m128d _mm_load1_pd(const double *__p) { return _mm_set1_pd(*(const __prism_double *)__p); }
__PRISM_INTRINSIC __m128d _mm_loadr_pd(const double *__p) {
  __m128d __a = _mm_load_pd(__p);
  return _mm_shuffle_pd(__a, __a, 1);
}
__PRISM_INTRINSIC void _mm_store_pd(double *__p, __m128d __a) { *(__m128d *)__p = __a; }
__PRISM_INTRINSIC void _mm_storeu_pd(double *__p, __m128d __a) { *(__m128d_u *)__p = __a; }
__PRISM_INTRINSIC void _mm_store_sd(double *__p, __m128d __a) { *(__prism_double *)__p = __a[0]; }
__PRISM_INTRINSIC void _mm_store1_pd(double *__p, __m128d __a) { _mm_storeu_pd(__p, _mm_shuffle_pd(__a, __a, 0)); }
__PRISM_INTRINSIC void _mm_storer_pd(double *__p, __m128d __a) { _mm_store_pd(__p, _mm_shuffle_pd(__a, __a, 1)); }
#define _mm_undefined_pd _mm_setzero_pd
#define _mm_set_pd1 _mm_set1_pd
#define _mm_load_pd1 _mm_load1_pd
#define _mm_store_pd1 _mm_store1_pd
__PRISM_INTRINSIC __m128d _mm_loadl_pd(__m128d __a, const double *__p) { return _mm_move_sd(__a, _mm_load_sd(__p)); }
__PRISM_INTRINSIC __m128d _mm_loadh_pd(__m128d __a, const double *__p) {
  return _mm_unpacklo_pd(__a, _mm_load_sd(__p));
}
__PRISM_INTRINSIC void _mm_storeh_pd(double *__p, __m128d __a) { *(__prism_double *)__p = __a[1]; }
#define _mm_storel_pd _mm_store_sd

__PRISM_INTRINSIC __m128i _mm_set_epi64x(long long __b, long long __a) { return (__m128i)(__v2di){__a, __b}; }
__PRISM_INTRINSIC __m128i _mm_set1_epi64x(long long __a) { return (__m128i)((__v2di){0} | __a); }
__PRISM_INTRINSIC __m128i _mm_setr_epi32(int __a, int __b, int __c, int __d) {
  return (__m128i)(__v4si){__a, __b, __c, __d};
}
__PRISM_INTRINSIC __m128i _mm_set_epi32(int __d, int __c, int __b, int __a) {
  return (__m128i)(__v4si){__a, __b, __c, __d};
}
__PRISM_INTRINSIC __m128i _mm_set1_epi32(int __a) { return (__m128i)((__v4si){0} | __a); }
__PRISM_INTRINSIC __m128i _mm_setr_epi16(short __a, short __b, short __c, short __d, short __e, short __f, short __g,
    short __h) {
  return (__m128i)(__v8hi){__a, __b, __c, __d, __e, __f, __g, __h};
}
__PRISM_INTRINSIC __m128i _mm_set_epi16(short __h, short __g, short __f, short __e, short __d, short __c, short __b,
    short __a) {
  return (__m128i)(__v8hi){__a, __b, __c, __d, __e, __f, __g, __h};
}
__PRISM_INTRINSIC __m128i _mm_set1_epi16(short __a) { return (__m128i)((__v8hi){0} | __a); }
__PRISM_INTRINSIC __m128i _mm_setr_epi8(char __a, char __b, char __c, char __d, char __e, char __f, char __g, char __h,
    char __i, char __j, char __k, char __l, char __m, char __n, char __o, char __p) {
  return (__m128i)(__v16qi){__a, __b, __c, __d, __e, __f, __g, __h, __i, __j, __k, __l, __m, __n, __o, __p};
}
__PRISM_INTRINSIC __m128i _mm_set_epi8(char __p, char __o, char __n, char __m, char __l, char __k, char __j, char __i,
    char __h, char __g, char __f, char __e, char __d, char __c, char __b, char __a) {
  return (__m128i)(__v16qi){__a, __b, __c, __d, __e, __f, __g, __h, __i, __j, __k, __l, __m, __n, __o, __p};
}
__PRISM_INTRINSIC __m128i _mm_set1_epi8(char __a) { return (__m128i)((__v16qi){0} | __a); }
__PRISM_INTRINSIC __m128i _mm_setzero_si128(void) { return (__m128i){0, 0}; }
#define _mm_undefined_si128 _mm_setzero_si128
__PRISM_INTRINSIC __m128i _mm_cvtsi32_si128(int __a) { return (__m128i)(__v4si){__a, 0, 0, 0}; }
__PRISM_INTRINSIC int _mm_cvtsi128_si32(__m128i __a) { return ((__v4si)__a)[0]; }
__PRISM_INTRINSIC __m128i _mm_cvtsi64_si128(long long __a) { return (__m128i){__a, 0}; }
__PRISM_INTRINSIC long long _mm_cvtsi128_si64(__m128i __a) { return __a[0]; }
#define _mm_cvtsi64x_si128 _mm_cvtsi64_si128
#define _mm_cvtsi128_si64x _mm_cvtsi128_si64
__PRISM_INTRINSIC __m128i _mm_load_si128(const __m128i *__p) { return *__p; }
__PRISM_INTRINSIC __m128i _mm_loadu_si128(const __m128i_u *__p) { return *__p; }
__PRISM_INTRINSIC __m128i _mm_loadu_si64(const void *__p) { return (__m128i)_mm_load_sd((const double *)__p); }
__PRISM_INTRINSIC __m128i _mm_loadu_si32(const void *__p) { return _mm_cvtsi32_si128(*(const __prism_int *)__p); }
__PRISM_INTRINSIC __m128i _mm_loadu_si16(const void *__p) { return _mm_cvtsi32_si128(*(const __prism_short *)__p); }
__PRISM_INTRINSIC void _mm_store_si128(__m128i *__p, __m128i __a) { *__p = __a; }
__PRISM_INTRINSIC void _mm_storeu_si128(__m128i_u *__p, __m128i __a) { *__p = __a; }
__PRISM_INTRINSIC void _mm_storeu_si64(void *__p, __m128i __a) { _mm_store_sd((double *)__p, (__m128d)__a); }
__PRISM_INTRINSIC void _mm_storeu_si32(void *__p, __m128i __a) { *(__prism_int *)__p = _mm_cvtsi128_si32(__a); }
__PRISM_INTRINSIC void _mm_storeu_si16(void *__p, __m128i __a) { *(__prism_short *)__p = _mm_cvtsi128_si32(__a); }
#define _mm_loadl_epi64 _mm_loadu_si64
#define _mm_storel_epi64 _mm_storeu_si64

/* With __m64. */
#define _mm_movpi64_epi64 __prism_widen
#define _mm_movepi64_pi64 __prism_narrow
__PRISM_INTRINSIC __m128i _mm_setr_epi64(__m64 __a, __m64 __b) {
  return _mm_unpacklo_epi64(__prism_widen(__a), __prism_widen(__b));
}
__PRISM_INTRINSIC __m128i _mm_set_epi64(__m64 __b, __m64 __a) { return _mm_setr_epi64(__a, __b); }
__PRISM_INTRINSIC __m128i _mm_set1_epi64(__m64 __a) { return _mm_setr_epi64(__a, __a); }
__PRISM_INTRINSIC __m128d _mm_cvtpi32_pd(__m64 __a) { return _mm_cvtepi32_pd(__prism_widen(__a)); }
__PRISM_INTRINSIC __m64 _mm_cvtpd_pi32(__m128d __a) { return __prism_narrow(_mm_cvtpd_epi32(__a)); }
__PRISM_INTRINSIC __m64 _mm_cvttpd_pi32(__m128d __a) { return __prism_narrow(_mm_cvttpd_epi32(__a)); }
__PRISM_INTRINSIC __m64 _mm_add_si64(__m64 __a, __m64 __b) {
  return __prism_narrow(_mm_add_epi64(__prism_widen(__a), __prism_widen(__b)));
}
__PRISM_INTRINSIC __m64 _mm_sub_si64(__m64 __a, __m64 __b) {
  return __prism_narrow(_mm_sub_epi64(__prism_widen(__a), __prism_widen(__b)));
}
__PRISM_INTRINSIC __m64 _mm_mul_su32(__m64 __a, __m64 __b) {
  return __prism_narrow(_mm_mul_epu32(__prism_widen(__a), __prism_widen(__b)));
}

#endif
