/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/export/cutouts.h"

#include "core/document/grid.h"

SmCutouts *
sm_cutouts_new (const SmPuppet *puppet, const SmCutouts *model)
{
  SmCutouts cutouts = { g_new0 (SmCutout, puppet->n_frames), .puppet = puppet, .model = model };

  return g_rc_box_dup (sizeof cutouts, &cutouts);
}

static void
clear_cutouts (gpointer data)
{
  SmCutouts *cutouts = data;

  for (gint i = 0; i < cutouts->puppet->n_frames; i++)
    {
      g_clear_pointer (&cutouts->frames[i].pixels, sm_raster_unref);
      g_free (cutouts->frames[i].digest);
    }
  g_clear_pointer (&cutouts->pending, sm_raster_unref);
  g_free (cutouts->frames);
}

void
sm_cutouts_unref (SmCutouts *cutouts)
{
  if (cutouts)
    g_rc_box_release_full (cutouts, clear_cutouts);
}

/* All zero for a cell that shows nothing. */
static SmRect
find_trim (const SmRaster *sprites, const SmRect *cell)
{
  gint left = cell->width, right = 0, top = -1, bottom = 0;

  for (gint y = 0; y < cell->height; y++)
    {
      const guint8 *alpha = (const guint8 *) sm_raster_at (sprites, cell->x, cell->y + y) + 3;
      gint          first = 0, end = cell->width;

      while (first < end && ! alpha[4 * first])
        first++;
      while (end > first && ! alpha[4 * (end - 1)])
        end--;
      if (first == end)
        continue;

      left = MIN (left, first);
      right = MAX (right, end);
      top = top < 0 ? y : top;
      bottom = y + 1;
    }

  return top < 0 ? (SmRect) { 0 } : (SmRect) { left, top, right - left, bottom - top };
}

static gboolean
cut_frame (SmCutouts *cutouts, gint frame, const SmRaster *rows, const SmRect *cell, GError **error)
{
  SmCutout *cutout = &cutouts->frames[frame];
  SmRect    trim = cutouts->model ? cutouts->model->frames[frame].trim : find_trim (rows, cell);

  cutout->trim = trim;
  if (trim.width == 0)
    return TRUE;

  cutout->pixels = sm_raster_crop (
      rows, &(SmRect) { cell->x + trim.x, cell->y + trim.y, trim.width, trim.height }, error);
  if (! cutout->pixels)
    return FALSE;

  if (cutouts->keeps_digests)
    {
      cutout->digest = g_compute_checksum_for_data (G_CHECKSUM_MD5, cutout->pixels->data,
                                                    sm_raster_size (cutout->pixels));
      g_clear_pointer (&cutout->pixels, sm_raster_unref);
    }

  return TRUE;
}

/* @rows are whole rows of cells, from row @top of the sheet on. */
static gboolean
cut_frames (SmCutouts *cutouts, gint top, const SmRaster *rows, GError **error)
{
  const SmPuppet *puppet = cutouts->puppet;

  for (gint frame = 0; frame < puppet->n_frames; frame++)
    {
      SmRect cell = sm_grid_frame (&puppet->grid, g_array_index (puppet->cells, gint, frame), 1);

      cell.y -= top;
      if (cell.y >= 0 && cell.y < rows->height && ! cut_frame (cutouts, frame, rows, &cell, error))
        return FALSE;
    }

  return TRUE;
}

/* @rows start at row @y of the sheet, and lie within one row of cells. */
static gboolean
add_to_pending (SmCutouts *cutouts, gint y, const SmRaster *rows, GError **error)
{
  gint                 height = cutouts->puppet->grid.frame_height;
  g_autoptr (SmRaster) whole = NULL;

  if (! cutouts->pending)
    cutouts->pending = sm_raster_new (rows->width, height, rows->depth, error);
  if (! cutouts->pending)
    return FALSE;

  sm_raster_paste (cutouts->pending, 0, y % height, rows);
  if (y % height + rows->height < height)
    return TRUE;

  whole = g_steal_pointer (&cutouts->pending);

  return cut_frames (cutouts, y - y % height, whole, error);
}

gboolean
sm_cutouts_write (gpointer data, gint y, SmRaster *rows, GError **error)
{
  SmCutouts *cutouts = data;
  gint       height = cutouts->puppet->grid.frame_height;
  SmRaster   part = *rows;

  for (gint top = y, end = y + rows->height; top < end; top += part.height)
    {
      gboolean whole = top % height == 0 && end - top >= height;

      part.data = sm_raster_at (rows, 0, top - y);
      part.height = whole ? (end - top) / height * height : MIN (height - top % height, end - top);
      if (! (whole ? cut_frames : add_to_pending) (cutouts, top, &part, error))
        return FALSE;
    }

  return TRUE;
}
