/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The inner loops. They see only valid indices, and no option. A table is filled with portable C
 * and then overwritten with what the processor offers, unless SKINMAP_NO_SIMD is set. */

#pragma once

#include <glib.h>

/* Two by two texels: @index and its right neighbor, then the two below them. */
typedef struct
{
  guint32 index;
  gfloat  weights[4];
} SmTap;

/* 8-bit sRGB to linear light and back. The way back is indexed by a float's leading bits, so its
 * steps are as fine in the dark as the curve needs. */
#define SM_ENCODE_LOWEST      0x1p-13f
#define SM_ENCODE_LOWEST_BITS 0x39000000
#define SM_ENCODE_SHIFT       13
#define SM_ENCODE_STEPS       (13 << 10)

typedef struct
{
  gfloat decode[512];                 /* color, then alpha */
  guint8 encode[SM_ENCODE_STEPS + 4]; /* padded for 32-bit loads */
} SmCurveTables;

typedef struct
{
  /* Copies 8-bit texels, scaling alpha by coverage / 65535 with rounding. */
  void (*gather) (const guint8  *texels,
                  const guint32 *indices,
                  const guint16 *coverage,
                  gint           count,
                  guint8        *out);

  /* Each pixel is the sum of its next @counts[i] taps on premultiplied linear texels, @stride to
   * a row. Returns the first tap not used. */
  const SmTap *(*blend) (const gfloat  *texels,
                         gsize          stride,
                         const SmTap   *taps,
                         const guint16 *counts,
                         gint           count,
                         gfloat        *out);

  /* The same straight from 8-bit sRGB texels, which spares converting a large skin. */
  const SmTap *(*blend_u8) (const guint8        *texels,
                            gsize                stride,
                            const SmCurveTables *tables,
                            const SmTap         *taps,
                            const guint16       *counts,
                            gint                 count,
                            gfloat              *out);

  /* From premultiplied linear light to straight 8-bit sRGB. */
  void (*encode_u8) (const gfloat *pixels, const SmCurveTables *tables, gint count, guint8 *out);

  /* Copies past the cache, for a result too large to stay there. */
  void (*stream) (guint8 *out, const guint8 *bytes, gsize size);
} SmKernels;

const SmKernels     *sm_kernels (void);
const SmCurveTables *sm_curve_tables (void);

extern const SmKernels sm_kernels_c;

/* Each overwrites the entries that it has a version of. */
void sm_kernels_add_avx2 (SmKernels *kernels);
void sm_kernels_add_neon (SmKernels *kernels);

/* Returns whether this processor has anything better than C. */
static inline gboolean
sm_kernels_add_native (SmKernels *kernels)
{
#if defined(__x86_64__)
  if (__builtin_cpu_supports ("avx2") && __builtin_cpu_supports ("fma"))
    sm_kernels_add_avx2 (kernels);
#elif defined(__aarch64__)
  sm_kernels_add_neon (kernels);
#endif

  return kernels->gather != sm_kernels_c.gather;
}
