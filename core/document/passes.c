/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/document/passes.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/base/mosaic.h"
#include "core/base/packed.h"

/* In finished pixels: the tallest texture that every GPU in use takes. */
#define MAX_COLUMN_HEIGHT 4096

/* As GIMP's images. */
#define MAX_SHEET_SIDE 524288

void
sm_surface_clear (SmSurface *surface)
{
  g_clear_pointer (&surface->map, sm_source_free);
  g_clear_pointer (&surface->depth, sm_source_free);
  g_clear_pointer (&surface->normals, sm_source_free);
  g_clear_pointer (&surface->shading, sm_source_free);
}

static void
clear_piece (gpointer data)
{
  SmPiece *piece = data;

  sm_surface_clear (&piece->surface);
  g_clear_pointer (&piece->shadow, sm_source_free);
  g_free (piece->name);
}

SmPasses *
sm_passes_new (const gchar *name, SmRecord *record)
{
  SmPasses *passes = g_new0 (SmPasses, 1);

  passes->name = g_strdup (name);
  passes->record = record ? sm_record_ref (record) : sm_record_new (NULL);
  passes->pieces = g_array_new (FALSE, FALSE, sizeof (SmPiece));
  g_array_set_clear_func (passes->pieces, clear_piece);

  return passes;
}

void
sm_passes_free (SmPasses *passes)
{
  g_array_unref (passes->pieces);
  sm_record_unref (passes->record);
  g_free (passes->name);
  g_free (passes);
}

SmPiece *
sm_passes_add (SmPasses *passes, const gchar *name)
{
  SmPiece piece = { .name = g_strdup (name), .number = passes->pieces->len };

  g_array_append_val (passes->pieces, piece);

  return sm_passes_piece (passes, passes->pieces->len - 1);
}

SmSource **
sm_piece_pass (SmPiece *piece, SmPass pass)
{
  SmSource **places[SM_N_PASSES] = {
    [SM_PASS_MAP] = &piece->surface.map,         [SM_PASS_DEPTH] = &piece->surface.depth,
    [SM_PASS_NORMALS] = &piece->surface.normals, [SM_PASS_SHADING] = &piece->surface.shading,
    [SM_PASS_SHADOW] = &piece->shadow,
  };

  return places[pass];
}

void
sm_passes_set_shading (SmPasses *passes, SmSource *shading)
{
  for (guint i = 0; i < passes->pieces->len; i++)
    g_clear_pointer (&sm_passes_piece (passes, i)->surface.shading, sm_source_free);

  sm_passes_piece (passes, 0)->surface.shading = shading;
  passes->one_shading = TRUE;
}

SmRect
sm_passes_get_bounds (const SmPasses *passes)
{
  const SmSource *map = sm_passes_piece (passes, 0)->surface.map;

  return (SmRect) { passes->x, passes->y, map->width, map->height };
}

SmRecord *
sm_passes_edit_record (SmPasses *passes)
{
  g_autoptr (SmRecord) shared = passes->record;

  passes->record = sm_record_copy (shared);

  return passes->record;
}

/* How many times smaller than the map a pass is: shading may have the size of the result. */
static gint
reduction (const SmSource *source, const SmRect *map, gint downscale)
{
  return source->width == map->width && source->height == map->height ? 1 : downscale;
}

void
sm_passes_crop (SmPasses *passes, const SmRect *rect, gint downscale)
{
  SmRect map = sm_passes_get_bounds (passes);
  gint   width = rect->x + rect->width < map.width ? rect->width - rect->width % downscale
                                                   : map.width - rect->x;
  gint   height = rect->y + rect->height < map.height ? rect->height - rect->height % downscale
                                                      : map.height - rect->y;

  if (width == map.width && height == map.height)
    return;

  for (guint i = 0; i < passes->pieces->len; i++)
    for (SmPass pass = 0; pass < SM_N_PASSES; pass++)
      {
        SmSource **source = sm_piece_pass (sm_passes_piece (passes, i), pass);
        SmSource  *whole = *source;
        gint       factor;

        if (! whole)
          continue;

        factor = reduction (whole, &map, downscale);
        *source =
            sm_mosaic_new (sm_result_size (width, factor), sm_result_size (height, factor), whole);
        sm_mosaic_add (*source, whole, -rect->x / factor, -rect->y / factor);
      }
}

gboolean
sm_passes_hold (SmPasses *passes, GError **error)
{
  for (guint i = 0; i < passes->pieces->len; i++)
    for (SmPass pass = 0; pass < SM_N_PASSES; pass++)
      {
        SmPiece   *piece = sm_passes_piece (passes, i);
        SmSource **source = sm_piece_pass (piece, pass);

        if (piece->hidden && i > 0)
          g_clear_pointer (source, sm_source_free);
        if (*source && ! sm_source_pack (source, error))
          return FALSE;
      }

  return TRUE;
}

/* The bounds of all @frames, grown to whole finished pixels. */
static SmRect
find_cell (const GPtrArray *frames, gint downscale)
{
  gint left = G_MAXINT, top = G_MAXINT, right = G_MININT, bottom = G_MININT;

  for (guint i = 0; i < frames->len; i++)
    {
      SmRect bounds = sm_passes_get_bounds (frames->pdata[i]);

      left = MIN (left, bounds.x);
      top = MIN (top, bounds.y);
      right = MAX (right, bounds.x + bounds.width);
      bottom = MAX (bottom, bounds.y + bounds.height);
    }

  return (SmRect) { left, top, sm_result_size (right - left, downscale) * downscale,
                    sm_result_size (bottom - top, downscale) * downscale };
}

/* Where each frame's pixels were and go. */
typedef struct
{
  GPtrArray     *frames;
  SmRect        *bounds;
  SmRect         cell;
  const SmSheet *sheet;
  gint           downscale;
} Layout;

static gboolean
lay_out_pass (const Layout *layout, guint piece, SmPass pass, SmSource **mosaic, GError **error)
{
  const SmSheet *sheet = layout->sheet;
  gint           columns = sheet->width / sheet->frame_width;
  gint           factor = 1;

  for (gint i = 0; i < (gint) layout->frames->len; i++)
    {
      SmPasses     *frame = layout->frames->pdata[i];
      SmSource    **part = sm_piece_pass (sm_passes_piece (frame, piece), pass);
      const SmRect *bounds = &layout->bounds[i];

      if (! *part)
        continue;

      if (! *mosaic)
        {
          factor = reduction (*part, bounds, layout->downscale);
          *mosaic = sm_mosaic_new (sheet->width / factor, sheet->height / factor, *part);
        }
      if (factor != reduction (*part, bounds, layout->downscale))
        return sm_fail (error, SM_ERROR_INPUT,
                        _ ("The shading of “%s” is not at the scale of the other frames’. Give "
                           "them all the size of the map."),
                        frame->name);

      sm_mosaic_add (*mosaic, g_steal_pointer (part),
                     (i % columns * sheet->frame_width + bounds->x - layout->cell.x) / factor,
                     (i / columns * sheet->frame_height + bounds->y - layout->cell.y) / factor);
    }

  return TRUE;
}

SmPasses *
sm_passes_join (GPtrArray *frames, gint downscale, GError **error)
{
  const SmPasses      *first = frames->pdata[0];
  g_autoptr (SmPasses) joined = sm_passes_new (first->name, first->record);
  g_autofree SmRect   *bounds = g_new (SmRect, frames->len);
  SmSheet             *sheet = &sm_passes_edit_record (joined)->sheet;
  SmRect               cell = find_cell (frames, downscale);
  gint                 count = frames->len;
  gint   columns = (count - 1) / MAX (MAX_COLUMN_HEIGHT * downscale / cell.height, 1) + 1;
  gint   rows = (count - 1) / columns + 1;
  Layout layout = {
    .frames = frames, .bounds = bounds, .cell = cell, .sheet = sheet, .downscale = downscale
  };

  if ((gint64) columns * cell.width > MAX_SHEET_SIDE)
    {
      sm_fail (error, SM_ERROR_LIMIT,
               _ ("The %d frames of “%s”, each %d × %d, do not fit on one sheet. Use fewer, or "
                  "crop them."),
               count, first->name, cell.width, cell.height);
      return NULL;
    }

  sheet->width = columns * cell.width;
  sheet->height = rows * cell.height;
  sheet->frame_width = cell.width;
  sheet->frame_height = cell.height;
  sheet->frame_count = count;
  g_array_set_size (joined->record->fingerprint, 0);
  joined->x = cell.x;
  joined->y = cell.y;
  joined->joined = TRUE;
  joined->one_shading = first->one_shading;
  joined->maybe_converted = first->maybe_converted;

  for (gint i = 0; i < count; i++)
    bounds[i] = sm_passes_get_bounds (frames->pdata[i]);

  for (guint i = 0; i < first->pieces->len; i++)
    {
      SmPiece *piece = sm_passes_add (joined, sm_passes_piece (first, i)->name);

      piece->number = sm_passes_piece (first, i)->number;
      piece->hidden = sm_passes_piece (first, i)->hidden;
      for (SmPass pass = 0; pass < SM_N_PASSES; pass++)
        if (! lay_out_pass (&layout, i, pass, sm_piece_pass (piece, pass), error))
          return NULL;
    }

  return g_steal_pointer (&joined);
}

guint32
sm_depth_at (const SmSource *depth, gint x, gint y)
{
  gfloat rgba[4] = { 0 };

  if (depth)
    sm_source_get (depth, x, y, 1, rgba);
  if (! (rgba[3] > 0))
    return G_MAXUINT32;

  return sm_round (255 * sm_saturate (rgba[0])) << 16 |
         sm_round (255 * sm_saturate (rgba[1])) << 8 | sm_round (255 * sm_saturate (rgba[2]));
}
