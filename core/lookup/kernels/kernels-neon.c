/* SPDX-License-Identifier: GPL-3.0-or-later */

/* NEON has no gather instruction, so texels and table entries are fetched one by one. */

#include <arm_neon.h>

#include "core/lookup/kernels/kernels.h"

static void
gather (const guint8  *texels,
        const guint32 *indices,
        const guint16 *coverage,
        gint           count,
        guint8        *out)
{
  gint i;

  for (i = 0; i + 4 <= count; i += 4)
    {
      guint32    fetched[4];
      uint32x4_t pixels, rounded, alpha;

      for (gint lane = 0; lane < 4; lane++)
        memcpy (&fetched[lane], texels + 4 * (gsize) indices[i + lane], 4);

      pixels = vld1q_u32 (fetched);
      rounded = vmlaq_u32 (vdupq_n_u32 (0x8000), vshrq_n_u32 (pixels, 24),
                           vmovl_u16 (vld1_u16 (coverage + i)));

      /* Divides by 65535 exactly. */
      alpha = vshrq_n_u32 (vsraq_n_u32 (rounded, rounded, 16), 16);
      vst1q_u8 (out + 4 * i, vreinterpretq_u8_u32 (vsliq_n_u32 (pixels, alpha, 24)));
    }
  sm_kernels_c.gather (texels, indices + i, coverage + i, count - i, out + 4 * i);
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
      float32x4_t sum = vdupq_n_f32 (0);

      for (gint left = counts[i]; left > 0; left--, taps++)
        {
          const gfloat *top = texels + 4 * (gsize) taps->index;
          const gfloat *bottom = top + 4 * stride;
          float32x4_t   weights = vld1q_f32 (taps->weights);

          sum = vfmaq_laneq_f32 (sum, vld1q_f32 (top), weights, 0);
          sum = vfmaq_laneq_f32 (sum, vld1q_f32 (top + 4), weights, 1);
          sum = vfmaq_laneq_f32 (sum, vld1q_f32 (bottom), weights, 2);
          sum = vfmaq_laneq_f32 (sum, vld1q_f32 (bottom + 4), weights, 3);
        }
      vst1q_f32 (out + 4 * i, sum);
    }

  return taps;
}

static void
encode_u8 (const gfloat *pixels, const SmCurveTables *tables, gint count, guint8 *out)
{
  for (gint i = 0; i < count; i++, pixels += 4, out += 4)
    {
      float32x4_t straight = vmulq_n_f32 (vld1q_f32 (pixels), pixels[3] > 0 ? 1 / pixels[3] : 0);
      float32x4_t bounded = vminq_f32 (
          vmaxnmq_f32 (vsetq_lane_f32 (pixels[3], straight, 3), vdupq_n_f32 (SM_ENCODE_LOWEST)),
          vdupq_n_f32 (1));
      uint32x4_t steps = vshrq_n_u32 (
          vsubq_u32 (vreinterpretq_u32_f32 (bounded), vdupq_n_u32 (SM_ENCODE_LOWEST_BITS)),
          SM_ENCODE_SHIFT);

      out[0] = tables->encode[vgetq_lane_u32 (steps, 0)];
      out[1] = tables->encode[vgetq_lane_u32 (steps, 1)];
      out[2] = tables->encode[vgetq_lane_u32 (steps, 2)];
      out[3] = vcvtns_u32_f32 (255 * vgetq_lane_f32 (bounded, 3));
    }
}

void
sm_kernels_add_neon (SmKernels *kernels)
{
  kernels->gather = gather;
  kernels->blend = blend;
  kernels->encode_u8 = encode_u8;
}
