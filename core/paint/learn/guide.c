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

static SmRaster *
draw_veil (gint width, gint height, const SmRect *keys, guint count, GError **error)
{
  SmRaster *guide = sm_raster_new (width, height, SM_DEPTH_U8, error);

  if (! guide)
    return NULL;

  for (gsize at = 0; at < sm_raster_size (guide); at += sizeof veil)
    memcpy (guide->data + at, veil, sizeof veil);

  /* The lines lie outside the keys, so that they hide no paint. */
  for (gint outset = 1; outset >= 0; outset--)
    for (guint i = 0; i < count; i++)
      {
        SmRect cell = keys[i];

        for (gint y = MAX (cell.y - outset, 0); y < MIN (cell.y + cell.height + outset, height);
             y++)
          for (gint x = MAX (cell.x - outset, 0); x < MIN (cell.x + cell.width + outset, width);
               x++)
            memcpy (sm_raster_at (guide, x, y), outset ? line : clear, sizeof line);
      }

  return guide;
}

SmRaster *
sm_guide_draw_keys (const SmSheet *sheet, const GArray *keys, GError **error)
{
  g_autofree SmRect *places = g_new (SmRect, keys->len);

  for (guint i = 0; i < keys->len; i++)
    places[i] = sm_grid_frame (sheet, g_array_index (keys, gint, i), 1);

  return draw_veil (sheet->width, sheet->height, places, keys->len, error);
}

SmRaster *
sm_guide_draw_art_keys (const SmOutfitMap *map, GError **error)
{
  g_autofree SmRect *places = g_new (SmRect, map->keys->len);

  for (guint i = 0; i < map->keys->len; i++)
    places[i] = *sm_outfit_map_cell (map, g_array_index (map->keys, gint, i));

  return draw_veil (map->size[0], map->size[1], places, map->keys->len, error);
}
