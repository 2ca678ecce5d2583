// Every intrinsic of SSE and SSE2, on several operands. The expected hashes are what gcc's build of this file prints.
// TARGETS: x86_64 i686
#include <cpuid.h>
#include <emmintrin.h>
#include <stdio.h>
#include <string.h>

enum { most_tries = 400, round_count = 12 };
static struct {
  const char *text;
  unsigned hash;
} results[most_tries];
static int next;

static __attribute__((noinline)) void note(const char *text, const void *value, size_t size) {
  results[next].text = text;
  for (size_t i = 0; i < size; i++) results[next].hash = (results[next].hash ^ ((const unsigned char *)value)[i]) * 16777619 + 1;
  next++;
}

static _Alignas(16) unsigned char bytes[64], stored[48];
static _Alignas(16) float floats[20] = {1.5f, -2.5f, 3e10f, 0.25f, 0.0f, -0.0f, 1.5f, 40000.5f, 7, 0.25f,
                                        -200, 1e-3f, 2.5f, 130,   -1e9f, 9,    7,    3.75f,    -3, 0.5f};
static _Alignas(16) double doubles[16] = {1.5, -2.5, 3e10, 0.25, 0.0, -0.0, 1.5, 4e4, 7, 0.25, -200, 1e-3, 2.5, 2.5, 1e300, 9};

#define TRY(type, call) { type value = call; note(#call, &value, sizeof value); }
#define TO(type, offset) (type *)(stored + offset)
#define TRY_STORE(call) { memset(stored, 0x55, sizeof stored); call; _mm_sfence(); note(#call, stored, sizeof stored); }

static void try_all(int round) {
  static const int numbers[round_count] = {0, 1, 7, 15, 16, 31, 32, 63, 64, 200, 70000, -5};
  const int n = numbers[round];
  const __m128 a = _mm_loadu_ps(floats + round), b = _mm_loadu_ps(floats + round * 7 % 16);
  const __m128d c = _mm_loadu_pd(doubles + round), d = _mm_loadu_pd(doubles + round * 5 % 14);
  const __m128i e = _mm_loadu_si128((const __m128i *)(bytes + round)), f = _mm_loadu_si128((const __m128i *)(bytes + round * 3));
  const __m64 g = _mm_movepi64_pi64(e), h = _mm_movepi64_pi64(f);
  // Only comparisons get NaNs: which of two an operation gives is up to the compiler.
  const __m128 u = a, v = round % 3 ? b : _mm_castsi128_ps(_mm_set1_epi32(-1));
  const __m128d s = c, t = round % 3 ? d : _mm_castps_pd(v);
  next = 0;
  TRY(__m128, _mm_add_ps(a, b)); TRY(__m128, _mm_add_ss(a, b)); TRY(__m128, _mm_sub_ps(a, b));
  TRY(__m128, _mm_sub_ss(a, b)); TRY(__m128, _mm_mul_ps(a, b)); TRY(__m128, _mm_mul_ss(a, b));
  TRY(__m128, _mm_div_ps(a, b)); TRY(__m128, _mm_div_ss(a, b)); TRY(__m128, _mm_min_ps(a, b));
  TRY(__m128, _mm_min_ss(a, b)); TRY(__m128, _mm_max_ps(a, b)); TRY(__m128, _mm_max_ss(a, b));
  TRY(__m128, _mm_and_ps(a, b)); TRY(__m128, _mm_andnot_ps(a, b)); TRY(__m128, _mm_or_ps(a, b));
  TRY(__m128, _mm_xor_ps(a, b)); TRY(__m128, _mm_unpacklo_ps(a, b)); TRY(__m128, _mm_unpackhi_ps(a, b));
  TRY(__m128, _mm_move_ss(a, b)); TRY(__m128, _mm_movehl_ps(a, b)); TRY(__m128, _mm_movelh_ps(a, b));
  TRY(__m128, _mm_sqrt_ps(a)); TRY(__m128, _mm_sqrt_ss(a)); TRY(__m128, _mm_shuffle_ps(a, b, 0x9c));
  TRY(int, _mm_movemask_ps(a)); TRY(int, _mm_cvtss_si32(a)); TRY(int, _mm_cvttss_si32(a));
  TRY(__m128, _mm_cvtsi32_ss(a, n)); TRY(__m128d, _mm_add_pd(c, d)); TRY(__m128d, _mm_add_sd(c, d));
  TRY(__m128d, _mm_sub_pd(c, d)); TRY(__m128d, _mm_sub_sd(c, d)); TRY(__m128d, _mm_mul_pd(c, d));
  TRY(__m128d, _mm_mul_sd(c, d)); TRY(__m128d, _mm_div_pd(c, d)); TRY(__m128d, _mm_div_sd(c, d));
  TRY(__m128d, _mm_min_pd(c, d)); TRY(__m128d, _mm_min_sd(c, d)); TRY(__m128d, _mm_max_pd(c, d));
  TRY(__m128d, _mm_max_sd(c, d)); TRY(__m128d, _mm_and_pd(c, d)); TRY(__m128d, _mm_andnot_pd(c, d));
  TRY(__m128d, _mm_or_pd(c, d)); TRY(__m128d, _mm_xor_pd(c, d)); TRY(__m128d, _mm_unpacklo_pd(c, d));
  TRY(__m128d, _mm_unpackhi_pd(c, d)); TRY(__m128d, _mm_sqrt_sd(c, d)); TRY(__m128d, _mm_move_sd(c, d));
  TRY(__m128d, _mm_sqrt_pd(c)); TRY(__m128d, _mm_shuffle_pd(c, d, 3)); TRY(int, _mm_movemask_pd(c));
  TRY(int, _mm_cvtsd_si32(c)); TRY(int, _mm_cvttsd_si32(c)); TRY(__m128d, _mm_cvtsi32_sd(c, n));
  TRY(__m128d, _mm_cvtps_pd(a)); TRY(__m128d, _mm_castps_pd(a)); TRY(__m128, _mm_cvtpd_ps(c));
  TRY(__m128, _mm_castpd_ps(c)); TRY(__m128, _mm_cvtepi32_ps(e)); TRY(__m128, _mm_castsi128_ps(e));
  TRY(__m128d, _mm_cvtepi32_pd(e)); TRY(__m128d, _mm_castsi128_pd(e)); TRY(__m128i, _mm_cvtps_epi32(a));
  TRY(__m128i, _mm_cvttps_epi32(a)); TRY(__m128i, _mm_castps_si128(a)); TRY(__m128i, _mm_cvtpd_epi32(c));
  TRY(__m128i, _mm_cvttpd_epi32(c)); TRY(__m128i, _mm_castpd_si128(c)); TRY(__m128, _mm_cvtsd_ss(a, c));
  TRY(__m128d, _mm_cvtss_sd(c, a)); TRY(__m128i, _mm_move_epi64(e)); TRY(__m128i, _mm_add_epi8(e, f));
  TRY(__m128i, _mm_add_epi16(e, f)); TRY(__m128i, _mm_add_epi32(e, f)); TRY(__m128i, _mm_add_epi64(e, f));
  TRY(__m128i, _mm_adds_epi8(e, f)); TRY(__m128i, _mm_adds_epi16(e, f)); TRY(__m128i, _mm_adds_epu8(e, f));
  TRY(__m128i, _mm_adds_epu16(e, f)); TRY(__m128i, _mm_sub_epi8(e, f)); TRY(__m128i, _mm_sub_epi16(e, f));
  TRY(__m128i, _mm_sub_epi32(e, f)); TRY(__m128i, _mm_sub_epi64(e, f)); TRY(__m128i, _mm_subs_epi8(e, f));
  TRY(__m128i, _mm_subs_epi16(e, f)); TRY(__m128i, _mm_subs_epu8(e, f)); TRY(__m128i, _mm_subs_epu16(e, f));
  TRY(__m128i, _mm_mullo_epi16(e, f)); TRY(__m128i, _mm_mulhi_epi16(e, f)); TRY(__m128i, _mm_mulhi_epu16(e, f));
  TRY(__m128i, _mm_mul_epu32(e, f)); TRY(__m128i, _mm_madd_epi16(e, f)); TRY(__m128i, _mm_avg_epu8(e, f));
  TRY(__m128i, _mm_avg_epu16(e, f)); TRY(__m128i, _mm_sad_epu8(e, f)); TRY(__m128i, _mm_min_epu8(e, f));
  TRY(__m128i, _mm_max_epu8(e, f)); TRY(__m128i, _mm_min_epi16(e, f)); TRY(__m128i, _mm_max_epi16(e, f));
  TRY(__m128i, _mm_and_si128(e, f)); TRY(__m128i, _mm_andnot_si128(e, f)); TRY(__m128i, _mm_or_si128(e, f));
  TRY(__m128i, _mm_xor_si128(e, f)); TRY(__m128i, _mm_cmpeq_epi8(e, f)); TRY(__m128i, _mm_cmpeq_epi16(e, f));
  TRY(__m128i, _mm_cmpeq_epi32(e, f)); TRY(__m128i, _mm_cmpgt_epi8(e, f)); TRY(__m128i, _mm_cmpgt_epi16(e, f));
  TRY(__m128i, _mm_cmpgt_epi32(e, f)); TRY(__m128i, _mm_packs_epi16(e, f)); TRY(__m128i, _mm_packs_epi32(e, f));
  TRY(__m128i, _mm_packus_epi16(e, f)); TRY(__m128i, _mm_unpacklo_epi8(e, f)); TRY(__m128i, _mm_unpacklo_epi16(e, f));
  TRY(__m128i, _mm_unpacklo_epi32(e, f)); TRY(__m128i, _mm_unpacklo_epi64(e, f)); TRY(__m128i, _mm_unpackhi_epi8(e, f));
  TRY(__m128i, _mm_unpackhi_epi16(e, f)); TRY(__m128i, _mm_unpackhi_epi32(e, f));
  TRY(__m128i, _mm_unpackhi_epi64(e, f)); TRY(__m128i, _mm_sll_epi16(e, _mm_cvtsi32_si128(n)));
  TRY(__m128i, _mm_sll_epi32(e, _mm_cvtsi32_si128(n))); TRY(__m128i, _mm_sll_epi64(e, _mm_cvtsi32_si128(n)));
  TRY(__m128i, _mm_srl_epi16(e, _mm_cvtsi32_si128(n))); TRY(__m128i, _mm_srl_epi32(e, _mm_cvtsi32_si128(n)));
  TRY(__m128i, _mm_srl_epi64(e, _mm_cvtsi32_si128(n))); TRY(__m128i, _mm_sra_epi16(e, _mm_cvtsi32_si128(n)));
  TRY(__m128i, _mm_sra_epi32(e, _mm_cvtsi32_si128(n))); TRY(__m128i, _mm_cmplt_epi8(e, f));
  TRY(__m128i, _mm_cmplt_epi16(e, f)); TRY(__m128i, _mm_cmplt_epi32(e, f)); TRY(__m128i, _mm_slli_epi16(e, n));
  TRY(__m128i, _mm_slli_epi16(e, 5)); TRY(__m128i, _mm_slli_epi32(e, n)); TRY(__m128i, _mm_slli_epi32(e, 5));
  TRY(__m128i, _mm_slli_epi64(e, n)); TRY(__m128i, _mm_slli_epi64(e, 5)); TRY(__m128i, _mm_srli_epi16(e, n));
  TRY(__m128i, _mm_srli_epi16(e, 5)); TRY(__m128i, _mm_srli_epi32(e, n)); TRY(__m128i, _mm_srli_epi32(e, 5));
  TRY(__m128i, _mm_srli_epi64(e, n)); TRY(__m128i, _mm_srli_epi64(e, 5)); TRY(__m128i, _mm_srai_epi16(e, n));
  TRY(__m128i, _mm_srai_epi16(e, 5)); TRY(__m128i, _mm_srai_epi32(e, n)); TRY(__m128i, _mm_srai_epi32(e, 5));
  TRY(__m128i, _mm_slli_si128(e, 3)); TRY(__m128i, _mm_srli_si128(e, 3)); TRY(__m128i, _mm_shuffle_epi32(e, 0x9c));
  TRY(__m128i, _mm_shufflelo_epi16(e, 3)); TRY(__m128i, _mm_shufflehi_epi16(e, 3)); TRY(__m128i, _mm_bslli_si128(e, 3));
  TRY(__m128i, _mm_bsrli_si128(e, 3)); TRY(int, _mm_extract_epi16(e, 3)); TRY(__m128i, _mm_insert_epi16(e, n, 3));
  TRY(int, _mm_movemask_epi8(e)); TRY(int, _mm_cvtsi128_si32(e)); TRY(__m128, _mm_cmpeq_ps(u, v));
  TRY(__m128, _mm_cmplt_ps(u, v)); TRY(__m128, _mm_cmple_ps(u, v)); TRY(__m128, _mm_cmpgt_ps(u, v));
  TRY(__m128, _mm_cmpge_ps(u, v)); TRY(__m128, _mm_cmpneq_ps(u, v)); TRY(__m128, _mm_cmpnlt_ps(u, v));
  TRY(__m128, _mm_cmpnle_ps(u, v)); TRY(__m128, _mm_cmpngt_ps(u, v)); TRY(__m128, _mm_cmpnge_ps(u, v));
  TRY(__m128, _mm_cmpord_ps(u, v)); TRY(__m128, _mm_cmpunord_ps(u, v)); TRY(__m128, _mm_cmpeq_ss(u, v));
  TRY(__m128, _mm_cmplt_ss(u, v)); TRY(__m128, _mm_cmple_ss(u, v)); TRY(__m128, _mm_cmpgt_ss(u, v));
  TRY(__m128, _mm_cmpge_ss(u, v)); TRY(__m128, _mm_cmpneq_ss(u, v)); TRY(__m128, _mm_cmpnlt_ss(u, v));
  TRY(__m128, _mm_cmpnle_ss(u, v)); TRY(__m128, _mm_cmpngt_ss(u, v)); TRY(__m128, _mm_cmpnge_ss(u, v));
  TRY(__m128, _mm_cmpord_ss(u, v)); TRY(__m128, _mm_cmpunord_ss(u, v)); TRY(int, _mm_comieq_ss(a, b));
  TRY(int, _mm_comilt_ss(a, b)); TRY(int, _mm_comile_ss(a, b)); TRY(int, _mm_comigt_ss(a, b));
  TRY(int, _mm_comige_ss(a, b)); TRY(int, _mm_comineq_ss(a, b)); TRY(int, _mm_ucomieq_ss(a, b));
  TRY(int, _mm_ucomilt_ss(a, b)); TRY(int, _mm_ucomile_ss(a, b)); TRY(int, _mm_ucomigt_ss(a, b));
  TRY(int, _mm_ucomige_ss(a, b)); TRY(int, _mm_ucomineq_ss(a, b)); TRY(__m128d, _mm_cmpeq_pd(s, t));
  TRY(__m128d, _mm_cmplt_pd(s, t)); TRY(__m128d, _mm_cmple_pd(s, t)); TRY(__m128d, _mm_cmpgt_pd(s, t));
  TRY(__m128d, _mm_cmpge_pd(s, t)); TRY(__m128d, _mm_cmpneq_pd(s, t)); TRY(__m128d, _mm_cmpnlt_pd(s, t));
  TRY(__m128d, _mm_cmpnle_pd(s, t)); TRY(__m128d, _mm_cmpngt_pd(s, t)); TRY(__m128d, _mm_cmpnge_pd(s, t));
  TRY(__m128d, _mm_cmpord_pd(s, t)); TRY(__m128d, _mm_cmpunord_pd(s, t)); TRY(__m128d, _mm_cmpeq_sd(s, t));
  TRY(__m128d, _mm_cmplt_sd(s, t)); TRY(__m128d, _mm_cmple_sd(s, t)); TRY(__m128d, _mm_cmpgt_sd(s, t));
  TRY(__m128d, _mm_cmpge_sd(s, t)); TRY(__m128d, _mm_cmpneq_sd(s, t)); TRY(__m128d, _mm_cmpnlt_sd(s, t));
  TRY(__m128d, _mm_cmpnle_sd(s, t)); TRY(__m128d, _mm_cmpngt_sd(s, t)); TRY(__m128d, _mm_cmpnge_sd(s, t));
  TRY(__m128d, _mm_cmpord_sd(s, t)); TRY(__m128d, _mm_cmpunord_sd(s, t)); TRY(int, _mm_comieq_sd(c, d));
  TRY(int, _mm_comilt_sd(c, d)); TRY(int, _mm_comile_sd(c, d)); TRY(int, _mm_comigt_sd(c, d));
  TRY(int, _mm_comige_sd(c, d)); TRY(int, _mm_comineq_sd(c, d)); TRY(int, _mm_ucomieq_sd(c, d));
  TRY(int, _mm_ucomilt_sd(c, d)); TRY(int, _mm_ucomile_sd(c, d)); TRY(int, _mm_ucomigt_sd(c, d));
  TRY(int, _mm_ucomige_sd(c, d)); TRY(int, _mm_ucomineq_sd(c, d)); TRY(__m64, _mm_cvtps_pi32(a));
  TRY(__m64, _mm_cvttps_pi32(a)); TRY(__m64, _mm_cvtps_pi16(a)); TRY(__m64, _mm_cvtps_pi8(a));
  TRY(__m64, _mm_cvtpd_pi32(c)); TRY(__m64, _mm_cvttpd_pi32(c)); TRY(__m128, _mm_cvtpi16_ps(g));
  TRY(__m128, _mm_cvtpu16_ps(g)); TRY(__m128, _mm_cvtpi8_ps(g)); TRY(__m128, _mm_cvtpu8_ps(g));
  TRY(__m128d, _mm_cvtpi32_pd(g)); TRY(__m128, _mm_cvtpi32_ps(a, g)); TRY(__m128, _mm_cvtpi32x2_ps(g, h));
  TRY(__m64, _mm_max_pi16(g, h)); TRY(__m64, _mm_max_pu8(g, h)); TRY(__m64, _mm_min_pi16(g, h));
  TRY(__m64, _mm_min_pu8(g, h)); TRY(__m64, _mm_mulhi_pu16(g, h)); TRY(__m64, _mm_avg_pu8(g, h));
  TRY(__m64, _mm_avg_pu16(g, h)); TRY(__m64, _mm_sad_pu8(g, h)); TRY(__m64, _mm_add_si64(g, h));
  TRY(__m64, _mm_sub_si64(g, h)); TRY(__m64, _mm_mul_su32(g, h)); TRY(int, _mm_movemask_pi8(g));
  TRY(__m128i, _mm_movpi64_epi64(g)); TRY(__m128i, _mm_set1_epi64(g)); TRY(__m64, _mm_movepi64_pi64(e));
  TRY(__m128i, _mm_set_epi64(g, h)); TRY(__m128i, _mm_setr_epi64(g, h)); TRY(__m64, _mm_shuffle_pi16(g, 3));
  TRY(__m128i, _mm_cvtsi32_si128(n)); TRY(__m128i, _mm_set1_epi8(n)); TRY(__m128i, _mm_set1_epi16(n));
  TRY(__m128i, _mm_set1_epi32(n)); TRY(__m128i, _mm_set1_epi64x(n)); TRY(__m128, _mm_set1_ps(n));
  TRY(__m128, _mm_set_ps1(n)); TRY(__m128, _mm_set_ss(n)); TRY(__m128d, _mm_set1_pd(n)); TRY(__m128d, _mm_set_pd1(n));
  TRY(__m128d, _mm_set_sd(n)); TRY(__m128i, _mm_slli_epi16(e, 300)); TRY(__m128i, _mm_srai_epi32(e, 40));
  TRY(__m128i, _mm_srli_si128(e, 17)); TRY(float, _mm_cvtss_f32(a)); TRY(double, _mm_cvtsd_f64(c));
  TRY(int, _mm_extract_pi16(g, 2)); TRY(__m64, _mm_insert_pi16(g, n, 1)); TRY(__m128, _mm_set_ps(n, 1, n + 2, 3));
  TRY(__m128, _mm_setr_ps(n, 1, n + 2, 3)); TRY(__m128d, _mm_set_pd(n, 1)); TRY(__m128d, _mm_setr_pd(n, 1));
  TRY(__m128i, _mm_set_epi64x(n, -n)); TRY(__m128i, _mm_set_epi32(n, 1, -n, 3));
  TRY(__m128i, _mm_setr_epi32(n, n + 1, -n, 3)); TRY(__m128i, _mm_set_epi16(n, 1, -n, 3, 4, 5, n, 7));
  TRY(__m128i, _mm_setr_epi16(n, 1, -n, 3, 4, 5, n, 7));
  TRY(__m128i, _mm_set_epi8(n, 1, -n, 3, 4, 5, n, 7, 8, 9, 10, 11, n, n, 14, 15));
  TRY(__m128i, _mm_setr_epi8(n, 1, -n, 3, 4, 5, n, 7, 8, 9, 10, 11, n, n, 14, 15)); TRY(__m128, _mm_setzero_ps());
  TRY(__m128d, _mm_setzero_pd()); TRY(__m128i, _mm_setzero_si128()); TRY(__m128, _mm_load_ps(floats + 4));
  TRY(__m128, _mm_loadu_ps(floats + 1)); TRY(__m128, _mm_loadr_ps(floats)); TRY(__m128, _mm_load_ss(floats + 1));
  TRY(__m128, _mm_load1_ps(floats + 1)); TRY(__m128, _mm_loadl_pi(a, (const __m64 *)floats));
  TRY(__m128, _mm_loadh_pi(a, (const __m64 *)floats)); TRY(__m128d, _mm_load_pd(doubles));
  TRY(__m128d, _mm_loadu_pd(doubles + 1)); TRY(__m128d, _mm_loadr_pd(doubles)); TRY(__m128d, _mm_load_sd(doubles + 1));
  TRY(__m128d, _mm_load1_pd(doubles + 1)); TRY(__m128d, _mm_loadl_pd(c, doubles + 1));
  TRY(__m128d, _mm_loadh_pd(c, doubles + 1)); TRY(__m128i, _mm_add_epi8(e, _mm_load_si128((const __m128i *)bytes)));
  TRY(__m128i, _mm_add_epi8(e, _mm_loadu_si128((const __m128i *)(bytes + 1))));
  TRY(__m128i, _mm_loadl_epi64((const __m128i *)(bytes + 1))); TRY(__m128i, _mm_loadu_si64(bytes + 1));
  TRY(__m128i, _mm_loadu_si32(bytes + 1)); TRY(__m128i, _mm_loadu_si16(bytes + 1));
  TRY_STORE(_mm_store_ps(TO(float, 16), a)); TRY_STORE(_mm_storeu_ps(TO(float, 4), a));
  TRY_STORE(_mm_storer_ps(TO(float, 16), a)); TRY_STORE(_mm_store1_ps(TO(float, 16), a));
  TRY_STORE(_mm_store_ss(TO(float, 4), a)); TRY_STORE(_mm_stream_ps(TO(float, 16), a));
  TRY_STORE(_mm_storel_pi(TO(__m64, 8), a)); TRY_STORE(_mm_storeh_pi(TO(__m64, 8), a));
  TRY_STORE(_mm_store_pd(TO(double, 16), c)); TRY_STORE(_mm_storeu_pd(TO(double, 8), c));
  TRY_STORE(_mm_storer_pd(TO(double, 16), c)); TRY_STORE(_mm_store1_pd(TO(double, 16), c));
  TRY_STORE(_mm_store_sd(TO(double, 8), c)); TRY_STORE(_mm_storel_pd(TO(double, 8), c));
  TRY_STORE(_mm_storeh_pd(TO(double, 8), c)); TRY_STORE(_mm_stream_pd(TO(double, 16), c));
  TRY_STORE(_mm_store_si128(TO(__m128i, 16), e)); TRY_STORE(_mm_storeu_si128(TO(__m128i, 3), e));
  TRY_STORE(_mm_storel_epi64(TO(__m128i, 3), e)); TRY_STORE(_mm_storeu_si64(TO(char, 3), e));
  TRY_STORE(_mm_storeu_si32(TO(char, 3), e)); TRY_STORE(_mm_storeu_si16(TO(char, 3), e));
  TRY_STORE(_mm_stream_si128(TO(__m128i, 16), e)); TRY_STORE(_mm_stream_si32(TO(int, 4), n));
  TRY_STORE(_mm_stream_pi(TO(__m64, 8), g)); TRY_STORE(_mm_maskmoveu_si128(e, f, TO(char, 3)));
  TRY_STORE(_mm_maskmove_si64(g, h, TO(char, 3)));
  _mm_empty();
}

#define CHECK(condition) if (!(condition)) return __LINE__

static int is_near(float value, float exact) { return value > exact * 0.999f && value < exact * 1.001f; }

// What differs from processor to processor, or has no result.
static int try_the_rest(void) {
  static volatile float four = 4, half = 2.5f;
  const __m128 fours = _mm_set1_ps(four);
  CHECK(is_near(_mm_rcp_ps(fours)[3], 0.25f) && is_near(_mm_rsqrt_ps(fours)[3], 0.5f));
  CHECK(is_near(_mm_rcp_ss(fours)[0], 0.25f) && _mm_rcp_ss(fours)[1] == 4);
  CHECK(is_near(_mm_rsqrt_ss(fours)[0], 0.5f) && _mm_rsqrt_ss(fours)[1] == 4);

  static volatile int rounded;
  _MM_SET_ROUNDING_MODE(_MM_ROUND_UP);
  rounded = _mm_cvtss_si32(_mm_set_ss(half));
  CHECK(_MM_GET_ROUNDING_MODE() == _MM_ROUND_UP);
  _MM_SET_ROUNDING_MODE(_MM_ROUND_NEAREST);
  CHECK(rounded == 3 && _mm_cvtss_si32(_mm_set_ss(half)) == 2);

  __m128 *rows = _mm_malloc(4 * sizeof *rows, 64);
  CHECK((size_t)rows % 64 == 0);
  for (int i = 0; i < 4; i++) rows[i] = _mm_setr_ps(i, 10 + i, 20 + i, 30 + i);
  _MM_TRANSPOSE4_PS(rows[0], rows[1], rows[2], rows[3]);
  for (int i = 0; i < 16; i++) CHECK(rows[i / 4][i % 4] == i / 4 * 10 + i % 4);
  _mm_prefetch((const char *)rows, _MM_HINT_T1);
  _mm_clflush(rows);
  _mm_lfence();
  _mm_mfence();
  _mm_pause();
  _mm_free(rows);

#ifdef __x86_64__
  static volatile long long large = 5LL << 40;
  long long streamed;
  _mm_stream_si64(&streamed, large);
  _mm_sfence();
  CHECK(streamed == large && _mm_cvtsi128_si64(_mm_cvtsi64_si128(large)) == large);
  CHECK(_mm_cvtss_si64(_mm_cvtsi64_ss(fours, large)) == large && _mm_cvttss_si64(_mm_set_ss(half + 1)) == 3);
  CHECK(_mm_cvtsd_si64(_mm_cvtsi64_sd(_mm_setzero_pd(), large)) == large && _mm_cvttsd_si64(_mm_set_sd(half + 1)) == 3);
#endif
  unsigned eax, ebx, ecx, edx;
  CHECK(__get_cpuid(1, &eax, &ebx, &ecx, &edx) && (edx & bit_SSE2) && !__get_cpuid(0x7fffffff, &eax, &ebx, &ecx, &edx));
  return 0;
}

int main(void) {
  for (int i = 0; i < 64; i++) bytes[i] = i % 7 == 3 ? 0x80 : i % 5 == 1 ? 0xff : i * i * 37;
  for (int round = 0; round < round_count; round++) try_all(round);
  for (int i = 0; i < next; i++) printf("%08x %s\n", results[i].hash, results[i].text);
  return try_the_rest();
}
