/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/document/passes.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/base/mosaic.h"
#include "core/base/packed.h"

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
  if (passes->close)
    passes->close (passes->origin);
  g_clear_pointer (&passes->pictures, g_array_unref);
  g_clear_pointer (&passes->holds, g_array_unref);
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

void
sm_passes_place_shading (SmPasses *passes, gint downscale)
{
  SmSource    **shading = &sm_passes_piece (passes, 0)->surface.shading;
  const SmRect *shown = &passes->shown;
  SmRect        sheet = sm_passes_get_bounds (passes);
  gint          factor = *shading && (*shading)->width == shown->width ? 1 : downscale;

  if (*shading && shown->width > 0 && passes->one_shading &&
      (*shading)->width == sm_result_size (shown->width, factor) &&
      (*shading)->height == sm_result_size (shown->height, factor))
    *shading = sm_source_place (*shading, shown->x / factor, shown->y / factor,
                                &(SmRect) { 0, 0, sm_result_size (sheet.width, factor),
                                            sm_result_size (sheet.height, factor) });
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

gboolean
sm_passes_hold (SmPasses *passes, const SmProgress *progress, GError **error)
{
  for (guint i = 0; i < passes->pieces->len; i++)
    for (SmPass pass = 0; pass < SM_N_PASSES; pass++)
      {
        SmPiece   *piece = sm_passes_piece (passes, i);
        SmSource **source = sm_piece_pass (piece, pass);

        if (piece->hidden && i > 0)
          g_clear_pointer (source, sm_source_free);
        if (! sm_progress_step (progress, (i + (gdouble) pass / SM_N_PASSES) / passes->pieces->len,
                                error) ||
            (*source && ! sm_source_pack (source, error)))
          return FALSE;
      }

  if (passes->close)
    passes->close (passes->origin);
  passes->close = NULL;

  return TRUE;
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

gboolean
sm_check_shading_size (const SmSource *shading,
                       gint            width,
                       gint            height,
                       gint            downscale,
                       GError        **error)
{
  gint small_width = sm_result_size (width, downscale);
  gint small_height = sm_result_size (height, downscale);

  if ((shading->width == width && shading->height == height) ||
      (shading->width == small_width && shading->height == small_height))
    return TRUE;

  return sm_fail (error, SM_ERROR_INPUT,
                  _ ("The shading is %d × %d. It must have the size of the map (%d × %d) or of the "
                     "result (%d × %d)."),
                  shading->width, shading->height, width, height, small_width, small_height);
}

gint
sm_passes_get_reduction (const SmPasses *passes, const SmSource *pass, gint downscale)
{
  SmRect map = sm_passes_get_bounds (passes);

  return pass->width == map.width && pass->height == map.height ? 1 : downscale;
}

SmPasses *
sm_passes_new_like (const SmPasses *model)
{
  SmPasses *passes = sm_passes_new (model->name, model->record);

  passes->one_shading = model->one_shading;
  passes->maybe_converted = model->maybe_converted;
  passes->edited = model->edited;
  passes->holds = model->holds ? g_array_ref (model->holds) : NULL;
  passes->body_size = model->body_size;
  passes->oval = model->oval;
  for (guint i = 0; i < model->pieces->len; i++)
    {
      const SmPiece *original = sm_passes_piece (model, i);
      SmPiece       *piece = sm_passes_add (passes, original->name);

      piece->number = original->number;
      piece->hidden = original->hidden;
    }

  return passes;
}
