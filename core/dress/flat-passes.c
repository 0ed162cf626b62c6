/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/dress/flat-passes.h"

#include <math.h>

#include "core/dress/dresser.h"
#include "core/lookup/plan/shrink.h"
#include "core/style/shadow.h"

/* In the result's pixels: a block that stays in the cache. */
#define BLOCK_WIDTH  64
#define BLOCK_HEIGHT 32

/* Some rows of the result, within one row of frames. */
typedef struct
{
  GPtrArray *sources;
  gboolean   normals;
  gint       factor;
  SmRect     frame; /* the first of the row, in the result */
  SmRect     rows;
  SmRaster  *result;
} Band;

/* Returns whether anything is there. Normals are premultiplied; shadows are only alpha. */
static gboolean
gather (const Band *band, const SmRect *area, gfloat *pixels)
{
  g_autofree gfloat *row = g_new (gfloat, 4 * area->width);
  gboolean           any = FALSE;

  for (guint i = 0; i < band->sources->len; i++)
    for (gint y = 0; y < area->height; y++)
      {
        gfloat *out = pixels + (gsize) 4 * area->width * y;

        sm_source_get (band->sources->pdata[i], area->x, area->y + y, area->width, row);
        for (gint x = 0; x < 4 * area->width; x += 4)
          {
            if (! (row[x + 3] > out[x + 3]))
              continue;

            any = TRUE;
            out[x + 3] = row[x + 3];
            for (gint c = 0; c < 3 && band->normals; c++)
              out[x + c] = (2 * row[x + c] - 1) * row[x + 3];
          }
      }

  return any;
}

static void
encode_normal (gfloat *rgba)
{
  gfloat length = sqrtf (rgba[0] * rgba[0] + rgba[1] * rgba[1] + rgba[2] * rgba[2]);

  for (gint c = 0; c < 3; c++)
    rgba[c] = ((length > 0 ? rgba[c] / length : c == 2) + 1) / 2;
}

static void
shrink_block (const Band *band, const SmRect *frame, const SmRect *rect)
{
  const SmSource    *model = band->sources->pdata[0];
  gint               factor = band->factor;
  SmRect             area = sm_shrink_reach (rect, factor);
  g_autofree gfloat *pixels = NULL;

  sm_rect_intersect (&area,
                     &(SmRect) { frame->x * factor, frame->y * factor, frame->width * factor,
                                 frame->height * factor },
                     &area);
  sm_rect_intersect (&area, &(SmRect) { 0, 0, model->width, model->height }, &area);
  pixels = g_new0 (gfloat, (gsize) 4 * area.width * area.height);

  if (gather (band, &area, pixels) && factor > 1)
    {
      g_autofree gfloat *fine = pixels;

      pixels = sm_shrink (fine, &area, rect, factor);
    }

  for (gint i = 0; band->normals && i < rect->width * rect->height; i++)
    encode_normal (pixels + 4 * i);
  for (gint y = 0; y < rect->height; y++)
    sm_raster_set (band->result, rect->x, rect->y + y, rect->width, pixels + 4 * y * rect->width);
}

static void
shrink_frame (gint column, gpointer data)
{
  const Band *band = data;
  SmRect      frame = band->frame;
  gint        right;

  frame.x = column * frame.width;
  right = MIN (frame.x + frame.width, band->result->width);
  for (gint x = frame.x; x < right; x += BLOCK_WIDTH)
    shrink_block (band, &frame,
                  &(SmRect) { x, band->rows.y, MIN (BLOCK_WIDTH, right - x), band->rows.height });
}

static SmRaster *
flatten (GPtrArray *sources, gboolean normals, const SmCells *cells, GError **error)
{
  const SmSource      *model = sources->pdata[0];
  gint                 factor = cells->downscale;
  gint                 width = sm_result_size (model->width, factor);
  gint                 height = sm_result_size (model->height, factor);
  g_autoptr (SmRaster) result = sm_raster_new (width, height, SM_DEPTH_U8, error);
  Band band = { .sources = sources, .normals = normals, .factor = factor, .result = result };

  if (! result)
    return NULL;

  band.frame.width = sm_result_size (cells->sheet.frame_width, factor);
  band.frame.height = sm_result_size (cells->sheet.frame_height, factor);

  for (gint y = 0; y < height; y += band.rows.height)
    {
      SmRect reach;

      band.frame.y = y - y % band.frame.height;
      band.rows =
          (SmRect) { 0, y, width,
                     MIN (BLOCK_HEIGHT, MIN (band.frame.y + band.frame.height, height) - y) };
      reach = sm_shrink_reach (&band.rows, factor);
      for (guint i = 0; i < sources->len; i++)
        if (! sm_source_fetch (sources->pdata[i], reach.y, reach.y + reach.height, error))
          return NULL;

      sm_parallel_for ((width - 1) / band.frame.width + 1, shrink_frame, &band);
    }

  return g_steal_pointer (&result);
}

SmRaster *
sm_block_draw_normals (SmBlock *block, const SmLookup *lookup, GError **error)
{
  g_autoptr (GPtrArray) sources = g_ptr_array_new ();
  g_autoptr (SmDresser) dresser = NULL;

  g_ptr_array_add (sources, block->surfaces->normals);
  if (! block->look->pixel_art)
    return flatten (sources, TRUE, &block->cells, error);

  dresser = sm_block_compile (block, lookup, NULL, error);

  return dresser ? sm_pixel_art_find_normals (dresser->samples, block->look, error) : NULL;
}

SmRaster *
sm_block_draw_shadow (const SmBlock *block, GError **error)
{
  g_autoptr (GPtrArray) sources = g_ptr_array_new ();
  SmRaster             *shadow;

  for (guint i = 0; i < block->passes->pieces->len; i++)
    {
      const SmPiece *piece = sm_passes_piece (block->passes, i);

      if (piece->shadow && ! piece->hidden)
        g_ptr_array_add (sources, piece->shadow);
    }

  shadow = flatten (sources, FALSE, &block->cells, error);
  if (shadow && block->look->pixel_art && block->passes->holds)
    sm_clean_shadow (shadow, SM_SHADOW_ALPHA, ! block->passes->oval);
  else if (shadow && block->look->pixel_art)
    sm_harden_shadow (shadow);

  return shadow;
}

void
sm_put_shadow_under (SmRaster *sprites, const SmRaster *shadow)
{
  for (gsize i = 0; i < sm_raster_size (sprites); i += 4)
    {
      guint8 *rgba = sprites->data + i;
      gint    alpha = rgba[3] + (shadow->data[i + 3] * (255 - rgba[3]) + 127) / 255;

      for (gint c = 0; c < 3 && alpha > rgba[3]; c++)
        rgba[c] = rgba[c] * rgba[3] / alpha;
      rgba[3] = alpha;
    }
}
