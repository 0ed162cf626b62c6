/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The portable kernels: the reference for all others. */

#include "core/base/raster.h"
#include "core/lookup/kernels/kernels.h"

static void
gather (const guint8  *texels,
        const guint32 *indices,
        const guint16 *coverage,
        gint           count,
        guint8        *out)
{
  for (gint i = 0; i < count; i++, out += 4)
    {
      memcpy (out, texels + 4 * (gsize) indices[i], 4);
      out[3] = (out[3] * (guint32) coverage[i] + G_MAXINT16) / G_MAXUINT16;
    }
}

static inline gsize
corner_index (const SmTap *tap, gint corner, gsize stride)
{
  return tap->index + (corner & 1) + (corner >> 1) * stride;
}

static const SmTap *
blend (const gfloat  *texels,
       gsize          stride,
       const SmTap   *taps,
       const guint16 *counts,
       gint           count,
       gfloat        *out)
{
  for (gint i = 0; i < count; i++, out += 4)
    {
      gfloat sum[4] = { 0 };

      for (gint left = counts[i]; left > 0; left--, taps++)
        for (gint corner = 0; corner < 4; corner++)
          for (gint c = 0; c < 4; c++)
            sum[c] += taps->weights[corner] * texels[4 * corner_index (taps, corner, stride) + c];
      memcpy (out, sum, sizeof sum);
    }

  return taps;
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
  for (gint i = 0; i < count; i++, out += 4)
    {
      gfloat sum[4] = { 0 };

      for (gint left = counts[i]; left > 0; left--, taps++)
        for (gint corner = 0; corner < 4; corner++)
          {
            const guint8 *texel = texels + 4 * corner_index (taps, corner, stride);
            gfloat        weight = taps->weights[corner] * tables->decode[256 + texel[3]];

            for (gint c = 0; c < 3; c++)
              sum[c] += weight * tables->decode[texel[c]];
            sum[3] += weight;
          }
      memcpy (out, sum, sizeof sum);
    }

  return taps;
}

static void
encode_u8 (const gfloat *pixels, const SmCurveTables *tables, gint count, guint8 *out)
{
  for (gint i = 0; i < count; i++, pixels += 4, out += 4)
    {
      gfloat inverse = pixels[3] > 0 ? 1 / pixels[3] : 0;

      for (gint c = 0; c < 3; c++)
        {
          gfloat  value = MAX (sm_saturate (pixels[c] * inverse), SM_ENCODE_LOWEST);
          guint32 bits;

          memcpy (&bits, &value, sizeof bits);
          out[c] = tables->encode[(bits - SM_ENCODE_LOWEST_BITS) >> SM_ENCODE_SHIFT];
        }
      out[3] = sm_round (255 * sm_saturate (pixels[3]));
    }
}

static void
stream (guint8 *out, const guint8 *bytes, gsize size)
{
  memcpy (out, bytes, size);
}

const SmKernels sm_kernels_c = { gather, blend, blend_u8, encode_u8, stream };
