/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/vat/layout.h"

#include <math.h>

/* The scale is a 64-bit fixed-point number with its most significant byte first. */
#define SCALE_BYTES 8
#define SCALE_ONE   4294967296.0

static void
clear_clip (gpointer clip)
{
  g_free ((gchar *) ((SmClip *) clip)->name);
}

SmVatLayout *
sm_vat_layout_new (void)
{
  SmVatLayout *layout = g_new0 (SmVatLayout, 1);

  layout->clips = g_array_new (FALSE, FALSE, sizeof (SmClip));
  g_array_set_clear_func (layout->clips, clear_clip);

  return layout;
}

void
sm_vat_layout_free (SmVatLayout *layout)
{
  g_array_unref (layout->clips);
  g_free (layout);
}

void
sm_vat_layout_add_clip (SmVatLayout *layout, const SmClip *clip)
{
  SmClip copy = *clip;

  copy.name = g_utf8_make_valid (clip->name, -1);
  g_array_append_val (layout->clips, copy);
}

gboolean
sm_vat_layout_joins (const SmVatLayout *layout, gint a, gint b)
{
  gboolean in_any = FALSE;

  for (guint i = 0; i < layout->clips->len; i++)
    {
      const SmClip *clip = sm_vat_layout_clip (layout, i);
      gboolean      holds_a = sm_clip_holds (clip, 0, a);
      gboolean      holds_b = sm_clip_holds (clip, 0, b);

      if (holds_a && holds_b)
        return TRUE;

      in_any |= holds_a || holds_b;
    }

  return ! in_any;
}

void
sm_vat_layout_set_scale (SmVatLayout *layout, gfloat scale)
{
  layout->min = (SmVector) { -scale, -scale, -scale };
  layout->max = (SmVector) { scale, scale, scale };
}

void
sm_vat_write_scale (SmRaster *texture, gdouble scale)
{
  guint8 *bytes = sm_raster_at (texture, 0, texture->height - 1);
  guint64 fixed;

  g_assert (texture->depth == SM_DEPTH_U8 && texture->width >= 2 && scale < SCALE_ONE);

  /* With its last byte full the fraction's pixel is opaque, and editors leave it alone. */
  fixed = (guint64) ceil (scale * SCALE_ONE) | 0xff;
  for (gint i = SCALE_BYTES - 1; i >= 0; i--, fixed >>= 8)
    bytes[i] = fixed & 0xff;
}

gdouble
sm_vat_read_scale (const SmRaster *texture)
{
  gfloat  bytes[SCALE_BYTES];
  gdouble fixed = 0;

  g_assert (texture->width >= 2);

  sm_raster_get (texture, 0, texture->height - 1, 2, bytes);
  for (gint i = 0; i < SCALE_BYTES; i++)
    fixed = fixed * 256 + sm_round (sm_saturate (bytes[i]) * 255);

  return fixed / SCALE_ONE;
}
