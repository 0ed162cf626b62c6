/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The only file compiled for AVX2 and FMA. */

#include <immintrin.h>

#include "core/lookup/kernels/kernels.h"

#define ALPHA_LANES 0x88

static inline void
gather_eight (const guint8 *texels, const guint32 *indices, const guint16 *coverage, guint8 *out)
{
  __m256i pixels = _mm256_i32gather_epi32 ((const int *) texels,
                                           _mm256_loadu_si256 ((const __m256i *) indices), 4);
  __m128i covered = _mm_loadu_si128 ((const __m128i *) coverage);

  if (! _mm_test_all_ones (covered))
    {
      __m256i product =
          _mm256_mullo_epi32 (_mm256_srli_epi32 (pixels, 24), _mm256_cvtepu16_epi32 (covered));
      __m256i rounded = _mm256_add_epi32 (product, _mm256_set1_epi32 (0x8000));

      /* Divides by 65535 exactly. */
      __m256i alpha =
          _mm256_srli_epi32 (_mm256_add_epi32 (rounded, _mm256_srli_epi32 (rounded, 16)), 16);

      pixels = _mm256_or_si256 (_mm256_and_si256 (pixels, _mm256_set1_epi32 (0xffffff)),
                                _mm256_slli_epi32 (alpha, 24));
    }
  _mm256_storeu_si256 ((__m256i *) out, pixels);
}

static void
gather (const guint8  *texels,
        const guint32 *indices,
        const guint16 *coverage,
        gint           count,
        guint8        *out)
{
  gint last = count - 8;

  if (last < 0)
    {
      sm_kernels_c.gather (texels, indices, coverage, count, out);
      return;
    }

  /* The last eight overlap the ones before, which is cheaper than a scalar tail. */
  for (gint i = 0; i < last; i += 8)
    gather_eight (texels, indices + i, coverage + i, out + 4 * i);
  gather_eight (texels, indices + last, coverage + last, out + 4 * last);
}

/* Adds a tap's two pairs of texels to @sum, whose halves hold the left and the right column. */
static inline __m256
add_tap (__m256 sum, const SmTap *tap, __m256 top, __m256 bottom)
{
  __m256 weights = _mm256_broadcast_ps ((const __m128 *) tap->weights);
  __m256 upper = _mm256_permutevar_ps (weights, _mm256_setr_epi32 (0, 0, 0, 0, 1, 1, 1, 1));
  __m256 lower = _mm256_permutevar_ps (weights, _mm256_setr_epi32 (2, 2, 2, 2, 3, 3, 3, 3));

  return _mm256_add_ps (sum, _mm256_fmadd_ps (top, upper, _mm256_mul_ps (bottom, lower)));
}

static inline void
store_sum (gfloat *out, __m256 sum)
{
  _mm_storeu_ps (out, _mm_add_ps (_mm256_castps256_ps128 (sum), _mm256_extractf128_ps (sum, 1)));
}

static const SmTap *
blend (const gfloat  *texels,
       gsize          stride,
       const SmTap   *taps,
       const guint16 *counts,
       gint           count,
       gfloat        *out)
{
  for (gint i = 0; i < count; i++)
    {
      __m256 sum = _mm256_setzero_ps ();

      for (gint left = counts[i]; left > 0; left--, taps++)
        {
          const gfloat *top = texels + 4 * (gsize) taps->index;

          sum = add_tap (sum, taps, _mm256_loadu_ps (top), _mm256_loadu_ps (top + 4 * stride));
        }
      store_sum (out + 4 * i, sum);
    }

  return taps;
}

static inline __m256
decode_pair (const guint8 *pair, const SmCurveTables *tables)
{
  __m256i codes = _mm256_cvtepu8_epi32 (_mm_loadl_epi64 ((const __m128i *) pair));
  __m256  values = _mm256_i32gather_ps (
      tables->decode, _mm256_add_epi32 (codes, _mm256_setr_epi32 (0, 0, 0, 256, 0, 0, 0, 256)), 4);

  return _mm256_blend_ps (_mm256_mul_ps (values, _mm256_permute_ps (values, 0xff)), values,
                          ALPHA_LANES);
}

static const SmTap *
blend_u8 (const guint8        *texels,
          gsize                stride,
          const SmCurveTables *tables,
          const SmTap         *taps,
          const guint16       *counts,
          gint                 count,
          gfloat              *out)
{
  for (gint i = 0; i < count; i++)
    {
      __m256 sum = _mm256_setzero_ps ();

      for (gint left = counts[i]; left > 0; left--, taps++)
        {
          const guint8 *top = texels + 4 * (gsize) taps->index;

          sum = add_tap (sum, taps, decode_pair (top, tables),
                         decode_pair (top + 4 * stride, tables));
        }
      store_sum (out + 4 * i, sum);
    }

  return taps;
}

static void
encode_u8 (const gfloat *pixels, const SmCurveTables *tables, gint count, guint8 *out)
{
  const __m256  zero = _mm256_setzero_ps ();
  const __m256  one = _mm256_set1_ps (1);
  const __m256i low_bytes = _mm256_set1_epi32 (0x0c080400);
  gint          i;

  for (i = 0; i + 2 <= count; i += 2)
    {
      __m256 pair = _mm256_loadu_ps (pixels + 4 * i);
      __m256 alpha = _mm256_permute_ps (pair, 0xff);
      __m256 inverse =
          _mm256_and_ps (_mm256_div_ps (one, alpha), _mm256_cmp_ps (alpha, zero, _CMP_GT_OQ));
      __m256 color = _mm256_min_ps (
          _mm256_max_ps (_mm256_mul_ps (pair, inverse), _mm256_set1_ps (SM_ENCODE_LOWEST)), one);
      __m256i steps = _mm256_srli_epi32 (
          _mm256_sub_epi32 (_mm256_castps_si256 (color), _mm256_set1_epi32 (SM_ENCODE_LOWEST_BITS)),
          SM_ENCODE_SHIFT);
      __m256i codes = _mm256_i32gather_epi32 ((const int *) tables->encode, steps, 1);
      __m256  opacity =
          _mm256_mul_ps (_mm256_min_ps (_mm256_max_ps (alpha, zero), one), _mm256_set1_ps (255));
      __m256i bytes = _mm256_shuffle_epi8 (
          _mm256_blend_epi32 (codes, _mm256_cvtps_epi32 (opacity), ALPHA_LANES), low_bytes);

      _mm_storel_epi64 (
          (__m128i *) (out + 4 * i),
          _mm_unpacklo_epi32 (_mm256_castsi256_si128 (bytes), _mm256_extracti128_si256 (bytes, 1)));
    }
  sm_kernels_c.encode_u8 (pixels + 4 * i, tables, count - i, out + 4 * i);
}

static void
stream (guint8 *out, const guint8 *bytes, gsize size)
{
  gsize done = MIN (-(guintptr) out % sizeof (__m256i), size);

  memcpy (out, bytes, done);
  for (; done + sizeof (__m256i) <= size; done += sizeof (__m256i))
    _mm256_stream_si256 ((__m256i *) (out + done),
                         _mm256_loadu_si256 ((const __m256i *) (bytes + done)));
  memcpy (out + done, bytes + done, size - done);
  _mm_sfence ();
}

void
sm_kernels_add_avx2 (SmKernels *kernels)
{
  *kernels = (SmKernels) { gather, blend, blend_u8, encode_u8, stream };
}
