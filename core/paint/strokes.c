/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/paint/strokes.h"

#include "core/base/srgb.h"
#include "core/dress/dress.h"

static gboolean
is_clear (gpointer data, const SmRect *rect)
{
  const SmRaster    *painting = data;
  g_autofree gfloat *row = g_new (gfloat, 4 * (gsize) painting->width);

  for (gint y = rect->y; y < rect->y + rect->height; y++)
    {
      sm_raster_get (painting, 0, y, painting->width, row);
      for (gint x = 0; x < painting->width; x++)
        if (row[4 * x + 3] > 0)
          return FALSE;
    }

  return TRUE;
}

static void
get_encoded (const SmRaster *raster, gint x, gint y, gfloat *rgba)
{
  sm_raster_get (raster, x, y, 1, rgba);
  for (gint c = 0; c < 3 && raster->linear; c++)
    rgba[c] = sm_srgb_encode (rgba[c]);
}

gboolean
sm_strokes_are_clear (const SmRaster *strokes)
{
  return is_clear ((gpointer) strokes, &(SmRect) { 0, 0, strokes->width, strokes->height });
}

/* What was only erased, in part or wholly, has not been painted. */
static gboolean
is_unpainted (const SmRaster *painting, const SmRaster *other, gint x, gint y)
{
  gfloat painted[4], drawn[4];

  get_encoded (painting, x, y, painted);
  get_encoded (other, x, y, drawn);

  return ! (painted[3] > 0) ||
         (sm_same_color (painted, drawn, 3) && painted[3] < drawn[3] + SM_SAME_COLOR);
}

void
sm_strokes_clear_same (SmRaster *painting, const SmRaster *other)
{
  for (gint y = 0; y < MIN (painting->height, other->height); y++)
    for (gint x = 0; x < MIN (painting->width, other->width); x++)
      if (is_unpainted (painting, other, x, y))
        memset (sm_raster_at (painting, x, y), 0, sm_depth_pixel_size (painting->depth));
}

gboolean
sm_strokes_are_on_copy (const SmRaster *painting, const SmRaster *sprite)
{
  gint64 lead = 0;

  for (gint y = 0; y < MIN (painting->height, sprite->height); y++)
    for (gint x = 0; x < MIN (painting->width, sprite->width); x++)
      {
        gfloat painted[4], drawn[4];

        get_encoded (painting, x, y, painted);
        get_encoded (sprite, x, y, drawn);
        if (drawn[3] > 0)
          lead += sm_same_color (painted, drawn, 4) ? 1 : -1;
      }

  return lead > 0;
}

void
sm_strokes_put_over (SmRaster *painting, const SmRaster *newer)
{
  for (gsize i = 0; i < sm_raster_size (painting); i += 4)
    if (newer->data[i + 3] > 0)
      memcpy (painting->data + i, newer->data + i, 4);
}

void
sm_strokes_put_under (SmRaster *strokes, const SmRaster *older)
{
  for (gint y = 0; y < strokes->height; y++)
    for (gint x = 0; x < strokes->width; x++)
      {
        gfloat rgba[4];

        sm_raster_get (strokes, x, y, 1, rgba);
        if (rgba[3] > 0)
          continue;

        sm_raster_get (older, x, y, 1, rgba);
        for (gint c = 0; c < 3 && older->linear != strokes->linear; c++)
          rgba[c] = older->linear ? sm_srgb_encode (rgba[c]) : sm_srgb_decode (rgba[c]);
        sm_raster_set (strokes, x, y, 1, rgba);
      }
}

static gboolean
clear_unchanged (gpointer   data,
                 SmCostume *costume,
                 gint       piece,
                 gint       top,
                 SmRaster  *rows,
                 GError   **error)
{
  const SmRaster *painting = data;

  sm_strokes_clear_same (&(SmRaster) { painting->width, rows->height, painting->depth,
                                       painting->linear, sm_raster_at (painting, 0, top) },
                         rows);

  return TRUE;
}

gboolean
sm_strokes_keep_changes (SmRaster         *painting,
                         SmPipeline       *pipeline,
                         SmRaster         *skin,
                         const SmProgress *progress,
                         GError          **error)
{
  g_autoptr (SmCostume) costume = sm_pipeline_fit (pipeline, skin, NULL);

  return sm_dress_one (pipeline, costume,
                       &(SmSink) { .write = clear_unchanged, .skips = is_clear, .data = painting },
                       progress, error);
}

gboolean
sm_strokes_carry_back (SmPaintedSkin    *into,
                       const SmRaster   *strokes,
                       gboolean          fills_gaps,
                       SmPipeline       *pipeline,
                       SmCostume        *costume,
                       const SmProgress *progress,
                       GError          **error)
{
  g_autoptr (GArray) areas = sm_trace_divide (pipeline);

  for (guint i = 0; i < areas->len; i++)
    {
      const SmRect     *area = &g_array_index (areas, SmRect, i);
      SmRect            rect = sm_cells_shrink_area (&pipeline->cells, area);
      SmRaster          rows = { rect.width, rect.height, strokes->depth, strokes->linear,
                                 sm_raster_at (strokes, 0, rect.y) };
      SmProgressPart    part;
      const SmProgress *step =
          sm_progress_part (&part, progress, (gdouble) i / areas->len, 1.0 / areas->len);
      g_autoptr (SmTrace) trace = NULL;
      const SmBlock      *block;

      if (is_clear ((gpointer) strokes, &rect))
        continue;

      block = sm_pipeline_open (pipeline, area, SM_ALL_WORN, step, error);
      trace = block ? sm_trace_new (block->surfaces, block->n_surfaces, &costume->lookup,
                                    costume->skin, step, error)
                    : NULL;
      if (! trace || ! sm_paint_back (into, trace, &costume->lookup, &rows, fills_gaps, error))
        return FALSE;

      sm_tally_add (&costume->tally, &trace->tally);
    }

  return TRUE;
}
