/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/paint/learn/guide.h"

static const guint8 veil[] = { 0, 0, 0, 130 };
static const guint8 line[] = { 255, 170, 0, 255 };
static const guint8 clear[] = { 0, 0, 0, 0 };

SmRaster *
sm_guide_draw_body (const SmExamples *examples, GError **error)
{
  SmRaster *body =
      sm_raster_new (examples->sheet.width, examples->sheet.height, SM_DEPTH_U8, error);

  for (gint y = 0; body && y < body->height; y++)
    for (gint x = 0; x < body->width; x++)
      {
        SmColor color = sm_examples_color (examples, 0, x, y);
        gint    alpha = sm_color_channel (color, 3);
        guint8 *pixel = sm_raster_at (body, x, y);

        for (gint c = 0; c < 3 && alpha > 0; c++)
          pixel[c] = (guint8) (sm_color_channel (color, c) * 255 / alpha);
        pixel[3] = (guint8) alpha;
      }

  return body;
}

SmRaster *
sm_guide_draw_keys (const SmSheet *sheet, const GArray *keys, GError **error)
{
  SmRaster *guide = sm_raster_new (sheet->width, sheet->height, SM_DEPTH_U8, error);

  if (! guide)
    return NULL;

  for (gsize at = 0; at < sm_raster_size (guide); at += sizeof veil)
    memcpy (guide->data + at, veil, sizeof veil);

  /* The lines lie outside the keys, so that they hide no paint. */
  for (gint outset = 1; outset >= 0; outset--)
    for (guint i = 0; i < keys->len; i++)
      {
        SmRect cell = sm_grid_frame (sheet, g_array_index (keys, gint, i), 1);

        for (gint y = MAX (cell.y - outset, 0);
             y < MIN (cell.y + cell.height + outset, sheet->height); y++)
          for (gint x = MAX (cell.x - outset, 0);
               x < MIN (cell.x + cell.width + outset, sheet->width); x++)
            memcpy (sm_raster_at (guide, x, y), outset ? line : clear, sizeof line);
      }

  return guide;
}
