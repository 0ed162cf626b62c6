/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Notices pieces whose map no longer lies on their depth. */

#include "core/document/passes.h"

#include <glib/gi18n-lib.h>

/* One row in so many is looked at. A piece that is worth its own layer is taller. */
#define ROW_STEP 4

/* Of a piece's pixels. A move by one pixel of a map at 4× leaves about 2% of a body bare. */
#define MOVED_SHARE 0.005

/* Likewise. More bare pixels than this are no touch-up, but a copy of another piece. */
#define MERGED_SHARE 0.2

typedef struct
{
  gint covered;
  gint bare;    /* covered, with no depth */
  gint vacated; /* with depth, but not covered */
} Overlap;

static Overlap
measure (const SmSurface *surface)
{
  gint                 width = surface->map->width, height = surface->map->height;
  g_autoptr (SmSource) map = sm_source_new_window (surface->map, 0, height);
  g_autoptr (SmSource) depth = sm_source_new_window (surface->depth, 0, height);
  g_autofree gfloat   *rgba = g_new (gfloat, 8 * (gsize) width);
  Overlap              overlap = { 0 };

  for (gint y = 0; y < height && sm_source_fetch (map, y, y + 1, NULL) &&
                   sm_source_fetch (depth, y, y + 1, NULL);
       y += ROW_STEP)
    {
      sm_source_get (map, 0, y, width, rgba);
      sm_source_get (depth, 0, y, width, rgba + 4 * width);
      for (gint x = 0; x < width; x++)
        {
          gboolean covered = rgba[4 * x + 2] * rgba[4 * x + 3] > 0,
                   deep = rgba[4 * (width + x) + 3] > 0;

          overlap.covered += covered;
          overlap.bare += covered && ! deep;
          overlap.vacated += deep && ! covered;
        }
    }

  return overlap;
}

/* A touch-up only adds pixels or takes them away, and a move does both. */
void
sm_passes_check_pieces (const SmPasses *passes, SmReport *report)
{
  g_autoptr (GHashTable) numbers = g_hash_table_new (NULL, NULL);
  gboolean               all_there;

  for (guint i = 0; i < passes->pieces->len; i++)
    g_hash_table_add (numbers, GINT_TO_POINTER (sm_passes_piece (passes, i)->number));
  all_there = g_hash_table_size (numbers) >= passes->record->pieces->len;

  for (guint i = 0; report && i < passes->pieces->len; i++)
    {
      const SmPiece *piece = sm_passes_piece (passes, i);
      Overlap        overlap =
          piece->hidden || ! piece->surface.depth ? (Overlap) { 0 } : measure (&piece->surface);

      if (MIN (overlap.bare, overlap.vacated) > MOVED_SHARE * overlap.covered)
        sm_report_warn (
            report,
            _ ("“%s” was moved or redrawn without its depth and normals, so it is lit and stacked "
               "wrongly. Undo that, or do the same to its passes."),
            piece->name);
      else if (passes->record->pieces->len > 0 &&
               overlap.bare > (all_there ? MERGED_SHARE * overlap.covered : 0))
        sm_report_warn (
            report,
            _ ("Something was merged into “%s”, and has no depth or normals there. Undo that: "
               "pieces are put on and taken off with their eye icons."),
            piece->name);
    }
}
