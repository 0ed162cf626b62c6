/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/lookup/kernels/texels.h"

#include "core/base/error.h"
#include "core/base/srgb.h"

gint
sm_mip_levels (gint width, gint height, SmMipLevel levels[SM_MAX_MIP_LEVELS])
{
  gint count = 1;

  levels[0] = (SmMipLevel) { width, height, 0 };
  for (; width > 1 || height > 1; count++)
    {
      gint first_row = levels[count - 1].first_row + height;

      g_assert (count < SM_MAX_MIP_LEVELS);
      width = (width + 1) / 2;
      height = (height + 1) / 2;
      levels[count] = (SmMipLevel) { width, height, first_row };
    }

  return count;
}

static gboolean
is_srgb_u8 (const SmRaster *raster)
{
  return raster->depth == SM_DEPTH_U8 && ! raster->linear;
}

static void
linearize_row (const SmRaster *skin, gint y, gfloat *row)
{
  const gfloat *decode = sm_curve_tables ()->decode;
  const guint8 *codes = sm_raster_at (skin, 0, y);

  if (is_srgb_u8 (skin))
    {
      for (gint i = 0; i < 4 * skin->width; i += 4)
        {
          row[i + 3] = decode[256 + codes[i + 3]];
          for (gint c = 0; c < 3; c++)
            row[i + c] = decode[codes[i + c]] * row[i + 3];
        }
      return;
    }

  sm_raster_get (skin, 0, y, skin->width, row);
  for (gint i = 0; i < 4 * skin->width; i += 4)
    {
      row[i + 3] = sm_saturate (row[i + 3]);
      for (gint c = 0; c < 3; c++)
        {
          gfloat value = row[i + 3] * (skin->linear ? row[i + c] : sm_srgb_decode (row[i + c]));

          /* A NaN would spread through taps of weight 0. */
          row[i + c] = isfinite (value) ? value : 0;
        }
    }
}

static void
halve (gfloat *texels, gsize stride, const SmMipLevel *from, const SmMipLevel *to)
{
  for (gint y = 0; y < to->height; y++)
    {
      const gfloat *upper = texels + 4 * stride * (from->first_row + 2 * y);
      const gfloat *lower = 2 * y + 1 < from->height ? upper + 4 * stride : upper;
      gfloat       *row = texels + 4 * stride * (to->first_row + y);

      for (gint x = 0; x < to->width; x++)
        {
          gint left = 8 * x;
          gint right = 4 * MIN (2 * x + 1, from->width - 1);

          for (gint c = 0; c < 4; c++)
            row[4 * x + c] =
                (upper[left + c] + upper[right + c] + lower[left + c] + lower[right + c]) / 4;
        }
    }
}

gboolean
sm_texels_prepare (SmTexels *texels, gint n_levels, gboolean many_taps, GError **error)
{
  const SmRaster *skin = texels->skin;
  SmMipLevel      levels[SM_MAX_MIP_LEVELS];
  gsize           stride = skin->width;
  gint            rows;

  n_levels = MIN (n_levels, sm_mip_levels (skin->width, skin->height, levels));
  if (n_levels <= texels->n_levels ||
      (n_levels == 1 && ! many_taps && is_srgb_u8 (skin) && skin->width > 1 && skin->height > 1))
    return TRUE;

  sm_texels_clear (texels);
  rows = levels[n_levels - 1].first_row + levels[n_levels - 1].height;

  /* A tap on a level one texel wide or high reads past it, with weight 0. */
  texels->linear = sm_try_alloc (stride * (rows + 1) + 1, 4 * sizeof (gfloat), error);
  if (! texels->linear)
    return FALSE;

  texels->n_levels = n_levels;
  for (gint y = 0; y < skin->height; y++)
    linearize_row (skin, y, texels->linear + 4 * stride * y);
  for (gint level = 1; level < n_levels; level++)
    halve (texels->linear, stride, &levels[level - 1], &levels[level]);

  return TRUE;
}

void
sm_texels_clear (SmTexels *texels)
{
  g_clear_pointer (&texels->linear, g_free);
  texels->n_levels = 0;
}

void
sm_texels_gather (const SmTexels *texels,
                  const guint32  *indices,
                  const guint16  *coverage,
                  gint            count,
                  gpointer        out)
{
  const SmRaster *skin = texels->skin;
  gsize           size = sm_depth_pixel_size (skin->depth);

  if (skin->depth == SM_DEPTH_U8)
    {
      sm_kernels ()->gather (skin->data, indices, coverage, count, out);
      return;
    }

  for (gint i = 0; i < count; i++)
    {
      gpointer pixel = (guint8 *) out + i * size;
      guint16 *words = pixel;

      memcpy (pixel, skin->data + indices[i] * size, size);
      if (skin->depth == SM_DEPTH_U16)
        words[3] = (words[3] * (guint32) coverage[i] + G_MAXINT16) / G_MAXUINT16;
      else
        ((gfloat *) pixel)[3] *= coverage[i] / (gfloat) G_MAXUINT16;
    }
}

const SmTap *
sm_texels_blend (const SmTexels *texels,
                 const SmTap    *taps,
                 const guint16  *counts,
                 gint            count,
                 gfloat         *out)
{
  const SmRaster *skin = texels->skin;

  if (texels->linear)
    return sm_kernels ()->blend (texels->linear, skin->width, taps, counts, count, out);

  return sm_kernels ()->blend_u8 (skin->data, skin->width, sm_curve_tables (), taps, counts, count,
                                  out);
}

void
sm_texels_encode (gfloat *pixels, gint count, SmRaster *result, gint x, gint y)
{
  if (is_srgb_u8 (result))
    {
      sm_kernels ()->encode_u8 (pixels, sm_curve_tables (), count, sm_raster_at (result, x, y));
      return;
    }

  for (gint i = 0; i < 4 * count; i += 4)
    for (gint c = 0; c < 3; c++)
      {
        gfloat value = pixels[i + 3] > 0 ? pixels[i + c] / pixels[i + 3] : 0;

        pixels[i + c] = result->linear ? value : sm_srgb_encode (value);
      }
  sm_raster_set (result, x, y, count, pixels);
}
