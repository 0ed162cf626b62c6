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

static gboolean
clear_unchanged (gpointer   data,
                 SmCostume *costume,
                 gint       piece,
                 gint       top,
                 SmRaster  *rows,
                 GError   **error)
{
  SmRaster *painting = data;

  for (gint y = 0; y < rows->height; y++)
    for (gint x = 0; x < rows->width; x++)
      {
        gfloat painted[4], drawn[4];

        get_encoded (painting, x, top + y, painted);
        get_encoded (rows, x, y, drawn);
        if (sm_same_color (painted, drawn, 4))
          sm_raster_set (painting, x, top + y, 1, (const gfloat[4]) { 0 });
      }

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
