/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/document/edits.h"

#include "core/base/mosaic.h"
#include "core/base/srgb.h"

/* Of an 8-bit step: room for a color's way through 16 bits. */
#define CODE_TOLERANCE 0.05f

typedef struct
{
  SmSource *source;
  SmEdits   edits;
} Restorer;

static void
restore_pixel (const SmEdits *edits, gfloat *pixel)
{
  gboolean is_background = edits->background[3] > 0;

  for (gint channel = 0; channel < 4; channel++)
    is_background &= pixel[channel] == edits->background[channel];

  for (gint channel = 0; channel < 3; channel++)
    if (is_background)
      pixel[channel] = 0;
    else if (edits->linearized && pixel[channel] != 1)
      pixel[channel] = sm_srgb_encode (pixel[channel]);
}

static gboolean
read_rows (gpointer data, gint y, gint count, guint8 *pixels, GError **error)
{
  const Restorer      *restorer = data;
  g_autoptr (SmSource) window = sm_source_new_window (restorer->source, y, count);
  SmRaster             rows = { window->width, count, restorer->edits.depth, .data = pixels };
  g_autofree gfloat   *row = g_new (gfloat, 4 * (gsize) rows.width);
  gint                 strip = sm_source_strip_rows (window);

  for (gint i = 0; i < count; i++)
    {
      if (i % strip == 0 && ! sm_source_fetch (window, i, i + strip, error))
        return FALSE;

      sm_source_get (window, 0, i, rows.width, row);
      for (gint x = 0; x < rows.width; x++)
        restore_pixel (&restorer->edits, row + 4 * x);
      sm_raster_set (&rows, 0, i, rows.width, row);
    }

  return TRUE;
}

static void
free_restorer (gpointer restorer)
{
  sm_source_free (((Restorer *) restorer)->source);
  g_free (restorer);
}

SmSource *
sm_edits_restore_values (const SmEdits *edits, SmPass pass, SmSource *source)
{
  Restorer restorer = { source, *edits };

  if (pass != SM_PASS_MAP)
    restorer.edits.background[3] = 0;
  if (! edits->any || sm_pass_is_color (pass) ||
      (! edits->linearized && restorer.edits.background[3] == 0 && edits->depth == source->depth))
    return source;

  return sm_source_new (source->width, source->height, edits->depth, read_rows,
                        g_memdup2 (&restorer, sizeof restorer), free_restorer);
}

SmSource *
sm_edits_restore_map (const SmEdits *edits, SmSource *map)
{
  return sm_source_place (sm_edits_restore_values (edits, SM_PASS_MAP, map), 0, 0, &edits->sheet);
}

/* A color that was picked for a background has 8-bit values, and coordinates seldom do. */
static gboolean
could_be_background (const gfloat *pixel)
{
  gboolean stored = TRUE, linear = TRUE;

  for (gint channel = 0; channel < 3; channel++)
    {
      stored &= fabsf (remainderf (255 * pixel[channel], 1)) < CODE_TOLERANCE;
      linear &= fabsf (remainderf (255 * sm_srgb_encode (pixel[channel]), 1)) < CODE_TOLERANCE;
    }

  return (stored || linear) && pixel[2] > 0 && pixel[3] == 1;
}

void
sm_edits_find_background (SmEdits *edits, SmSource *map)
{
  gfloat corners[4][4];

  for (gint i = 0; i < 4 && map->width > 1 && map->height > 1; i++)
    {
      gint y = i / 2 * (map->height - 1);

      if (! sm_source_fetch (map, y, y + 1, NULL))
        return;

      sm_source_get (map, i % 2 * (map->width - 1), y, 1, corners[i]);
      for (gint other = 0; other < i && could_be_background (corners[i]); other++)
        if (corners[i][0] == corners[other][0] && corners[i][1] == corners[other][1] &&
            corners[i][2] == corners[other][2])
          memcpy (edits->background, corners[i], sizeof corners[i]);
    }
}

void
sm_passes_follow_edits (SmPasses *passes, const SmEdits *edits, const SmRect *bounds)
{
  const SmRect *sheet = &edits->sheet;

  passes->x = bounds->x + sheet->x;
  passes->y = bounds->y + sheet->y;
  passes->edited = edits->any;
  if (sheet->width != bounds->width || sheet->height != bounds->height)
    passes->shown = (SmRect) { -sheet->x, -sheet->y, bounds->width, bounds->height };
}
