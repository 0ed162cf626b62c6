/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/export/draw-order.h"

#include "core/document/grid.h"

#define NOTHING (-1)

struct _SmOverlaps
{
  SmPuppet      *puppet;
  gint           n_pieces;
  const SmSheet *grid;
  GPtrArray     *covers; /* for each animation, as in a Tally */
};

typedef struct
{
  const SmPasses *passes;
  gint            count;  /* of pieces, the body included */
  gint64         *covers; /* [a * count + b]: the samples at which a hides b */
} Tally;

/* Each piece's depth pass is clear where the piece is not. */
static gint64
depth_at (const Tally *tally, gint piece, gint x, gint y)
{
  const SmSource *source = sm_passes_piece (tally->passes, piece)->surface.depth;
  guint32         depth = sm_depth_at (source, x, y);

  return depth == G_MAXUINT32 ? NOTHING : (gint64) depth;
}

/* @depths has room for each piece's. */
static void
add_sample (Tally *tally, gint x, gint y, gint64 *depths)
{
  gint shown = 0;

  for (gint piece = 1; piece < tally->count; piece++)
    shown += (depths[piece] = depth_at (tally, piece, x, y)) != NOTHING;
  if (shown < 2)
    return;

  depths[0] = depth_at (tally, 0, x, y);
  for (gint a = 1; a < tally->count; a++)
    for (gint b = a + 1; depths[a] > depths[0] && b < tally->count; b++)
      if (depths[b] > depths[0])
        tally->covers[depths[a] >= depths[b] ? a * tally->count + b : b * tally->count + a]++;
}

static gboolean
add_cell (Tally *tally, const SmRect *cell, gint step, GError **error)
{
  g_autofree gint64 *depths = g_new (gint64, tally->count);

  for (gint piece = 0; piece < tally->count; piece++)
    {
      SmSource *source = sm_passes_piece (tally->passes, piece)->surface.depth;

      if (source && ! sm_source_fetch (source, cell->y, cell->y + cell->height, error))
        return FALSE;
    }

  for (gint y = cell->y + step / 2; y < cell->y + cell->height; y += step)
    for (gint x = cell->x + step / 2; x < cell->x + cell->width; x += step)
      add_sample (tally, x, y, depths);

  return TRUE;
}

/* Moves the piece at @from to wherever that mends the most samples. Returns whether it moved. */
static gboolean
improve (const Tally *tally, GArray *order, gint first, gint from)
{
  gint   piece = g_array_index (order, gint, from), best = from;
  gint64 most = 0;

  for (gint step = -1; step <= 1; step += 2)
    {
      gint64 gain = 0;

      for (gint to = from + step; to >= first && to < (gint) order->len; to += step)
        {
          gint other = g_array_index (order, gint, to);

          gain += step * (tally->covers[piece * tally->count + other] -
                          tally->covers[other * tally->count + piece]);
          if (gain > most)
            {
              most = gain;
              best = to;
            }
        }
    }

  g_array_remove_index (order, from);
  g_array_insert_val (order, best, piece);

  return best != from;
}

SmOverlaps *
sm_overlaps_new (SmPuppet *puppet, gint n_pieces, const SmSheet *grid)
{
  SmOverlaps *overlaps = g_new (SmOverlaps, 1);

  *overlaps = (SmOverlaps) { puppet, n_pieces, grid, g_ptr_array_new_with_free_func (g_free) };
  for (guint i = 0; i < puppet->animations->len; i++)
    g_ptr_array_add (overlaps->covers, g_new0 (gint64, (gsize) n_pieces * n_pieces));

  return overlaps;
}

void
sm_overlaps_free (SmOverlaps *overlaps)
{
  g_ptr_array_unref (overlaps->covers);
  g_free (overlaps);
}

gboolean
sm_overlaps_add (SmOverlaps *overlaps, const SmBlock *block, GError **error)
{
  const SmPuppet *puppet = overlaps->puppet;

  for (guint i = 0; i < puppet->animations->len; i++)
    {
      const SmClip *animation = sm_puppet_animation (puppet, i);
      Tally         tally = { block->passes, overlaps->n_pieces, overlaps->covers->pdata[i] };

      for (gint frame = animation->first_cells[0]; frame <= sm_clip_last_cell (animation, 0);
           frame++)
        {
          SmRect cell =
              sm_grid_frame (overlaps->grid, g_array_index (puppet->cells, gint, frame), 1);

          cell.y -= block->area.y;
          if (cell.y >= 0 && cell.y + cell.height <= block->area.height &&
              ! add_cell (&tally, &cell, block->cells.downscale, error))
            return FALSE;
        }
    }

  return TRUE;
}

void
sm_overlaps_order_gear (const SmOverlaps *overlaps)
{
  for (guint i = 0; i < overlaps->covers->len; i++)
    {
      GArray *order = overlaps->puppet->orders->pdata[i];
      Tally   tally = { .count = overlaps->n_pieces, .covers = overlaps->covers->pdata[i] };
      gint    first = order->len - (tally.count - 1); /* behind it are the shadow and the body */

      for (gboolean moved = TRUE; moved;)
        {
          moved = FALSE;
          for (guint from = first; from < order->len; from++)
            moved |= improve (&tally, order, first, from);
        }
    }
}
