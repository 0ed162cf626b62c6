/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/document/join.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/base/mosaic.h"
#include "core/document/grid.h"

/* In finished pixels: the tallest texture that every GPU in use takes. */
#define MAX_GRID_HEIGHT 4096

/* A grid is no wider than GIMP's images, and the rows of a column can be counted with room to
 * spare. */
#define MAX_WIDTH  524288
#define MAX_HEIGHT (1 << 30)

/* The bounds of all the @pictures, grown to whole finished pixels. */
static SmRect
find_cell (const GArray *pictures, gint downscale)
{
  gint left = G_MAXINT, top = G_MAXINT, right = G_MININT, bottom = G_MININT;

  for (guint i = 0; i < pictures->len; i++)
    {
      SmRect bounds = g_array_index (pictures, SmRect, i);

      left = MIN (left, bounds.x);
      top = MIN (top, bounds.y);
      right = MAX (right, bounds.x + bounds.width);
      bottom = MAX (bottom, bounds.y + bounds.height);
    }

  return (SmRect) { left, top, sm_result_size (right - left, downscale) * downscale,
                    sm_result_size (bottom - top, downscale) * downscale };
}

/* The pass is @factor times smaller than the map. */
static void
lay_out_pass (SmPasses *joined, GPtrArray *frames, guint piece, SmPass pass, gint factor)
{
  const SmSheet *sheet = &joined->record->sheet;
  SmSource     **mosaic = sm_piece_pass (sm_passes_piece (joined, piece), pass);

  for (guint i = 0; i < frames->len; i++)
    {
      SmSource    **part = sm_piece_pass (sm_passes_piece (frames->pdata[i], piece), pass);
      const SmRect *bounds = &g_array_index (joined->pictures, SmRect, i);
      SmRect        cell = sm_grid_frame (sheet, i, 1);

      if (! *part)
        continue;

      if (! *mosaic)
        *mosaic = sm_mosaic_new (sheet->width / factor, sheet->height / factor, *part);
      sm_mosaic_add (*mosaic, g_steal_pointer (part), (cell.x + bounds->x - joined->x) / factor,
                     (cell.y + bounds->y - joined->y) / factor);
    }
}

/* How many times smaller than their maps the shadings are, or 0 if they differ in that. */
static gint
find_shading_reduction (const GPtrArray *frames, gint downscale, GError **error)
{
  gint factor = 0;

  for (guint i = 0; i < frames->len; i++)
    {
      const SmPasses *frame = frames->pdata[i];
      const SmSource *shading = sm_passes_piece (frame, 0)->surface.shading;
      gint            own = shading ? sm_passes_get_reduction (frame, shading, downscale) : factor;

      if (factor && own != factor)
        return sm_fail (error, SM_ERROR_INPUT,
                        _ ("The shading of “%s” is not at the scale of the other frames’. Give "
                           "them all the size of the map."),
                        frame->name);
      factor = own;
    }

  return MAX (factor, 1);
}

static gboolean
lay_out_cells (SmPasses *joined, SmJoin join, gint downscale, GError **error)
{
  SmRect    cell = find_cell (joined->pictures, downscale);
  SmRecord *record = sm_passes_edit_record (joined);
  gint64    count = joined->pictures->len;
  gint64    columns = join == SM_JOIN_COLUMN
                          ? 1
                          : (count - 1) / MAX (MAX_GRID_HEIGHT * downscale / cell.height, 1) + 1;
  gint64    rows = (count - 1) / columns + 1;

  if (columns * cell.width > MAX_WIDTH || rows * cell.height > MAX_HEIGHT)
    return sm_fail (
        error, SM_ERROR_LIMIT,
        _ ("The %d frames of “%s”, each %d × %d, do not fit on one sheet. Use fewer, or "
           "crop them."),
        (gint) count, joined->name, cell.width, cell.height);

  /* The pivot stays where the first frame has it. */
  record->pivot_x += (gdouble) (g_array_index (joined->pictures, SmRect, 0).x - cell.x) /
                     MAX (record->sheet.supersample, 1);
  record->pivot_y += (gdouble) (g_array_index (joined->pictures, SmRect, 0).y - cell.y) /
                     MAX (record->sheet.supersample, 1);
  joined->x = cell.x;
  joined->y = cell.y;
  record->sheet.width = columns * cell.width;
  record->sheet.height = rows * cell.height;
  record->sheet.frame_width = cell.width;
  record->sheet.frame_height = cell.height;
  record->sheet.frame_count = count;
  record->stamped = FALSE;
  g_array_set_size (record->fingerprint, 0);

  return TRUE;
}

SmPasses *
sm_passes_join (GPtrArray *frames, SmJoin join, gint downscale, GError **error)
{
  g_autoptr (SmPasses) joined = sm_passes_new_like (frames->pdata[0]);
  gint                 factor = downscale ? downscale : MAX (joined->record->sheet.supersample, 1);
  gint                 reduction = find_shading_reduction (frames, factor, error);

  joined->pictures = g_array_new (FALSE, FALSE, sizeof (SmRect));
  for (guint i = 0; i < frames->len; i++)
    {
      SmRect bounds = sm_passes_get_bounds (frames->pdata[i]);

      g_array_append_val (joined->pictures, bounds);
    }

  if (reduction == 0 || ! lay_out_cells (joined, join, factor, error))
    return NULL;

  for (guint i = 0; i < joined->pieces->len; i++)
    for (SmPass pass = 0; pass < SM_N_PASSES; pass++)
      lay_out_pass (joined, frames, i, pass, pass == SM_PASS_SHADING ? reduction : 1);

  return g_steal_pointer (&joined);
}
