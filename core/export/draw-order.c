/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/export/draw-order.h"

#include "core/document/grid.h"

#define NOTHING (-1)

struct _SmOverlaps
{
  SmPuppet      *puppet;
  gint           count; /* of pieces, the body included */
  const SmSheet *grid;
  gint64 covers[]; /* for each animation, at [a * count + b]: the samples at which a hides b */
};

/* Each piece's depth pass is clear where the piece is not. */
static gint64
depth_at (const SmPasses *passes, gint piece, gint x, gint y)
{
  const SmSource *source = sm_passes_piece (passes, piece)->surface.depth;
  guint32         depth = sm_depth_at (source, x, y);

  return depth == G_MAXUINT32 ? NOTHING : (gint64) depth;
}

/* @depths has room for each piece's. */
static void
add_sample (gint64 *covers, gint count, const SmPasses *passes, gint x, gint y, gint64 *depths)
{
  gint shown = 0;

  for (gint piece = 1; piece < count; piece++)
    shown += (depths[piece] = depth_at (passes, piece, x, y)) != NOTHING;
  if (shown < 2)
    return;

  depths[0] = depth_at (passes, 0, x, y);
  for (gint a = 1; a < count; a++)
    for (gint b = a + 1; depths[a] > depths[0] && b < count; b++)
      if (depths[b] > depths[0])
        covers[depths[a] >= depths[b] ? a * count + b : b * count + a]++;
}

static gboolean
add_cell (gint64 *covers, gint count, const SmBlock *block, const SmRect *cell, GError **error)
{
  const SmPasses    *passes = block->passes;
  gint               step = block->cells.downscale;
  g_autofree gint64 *depths = g_new (gint64, count);

  for (gint piece = 0; piece < count; piece++)
    {
      SmSource *source = sm_passes_piece (passes, piece)->surface.depth;

      if (source && ! sm_source_fetch (source, cell->y, cell->y + cell->height, error))
        return FALSE;
    }

  for (gint y = cell->y + step / 2; y < cell->y + cell->height; y += step)
    for (gint x = cell->x + step / 2; x < cell->x + cell->width; x += step)
      add_sample (covers, count, passes, x, y, depths);

  return TRUE;
}

/* Moves the piece at @from to wherever that mends the most samples. Returns whether it moved. */
static gboolean
improve (const gint64 *covers, gint count, GArray *order, gint first, gint from)
{
  gint   piece = g_array_index (order, gint, from), best = from;
  gint64 most = 0;

  for (gint step = -1; step <= 1; step += 2)
    {
      gint64 gain = 0;

      for (gint to = from + step; to >= first && to < (gint) order->len; to += step)
        {
          gint other = g_array_index (order, gint, to);

          gain += step * (covers[piece * count + other] - covers[other * count + piece]);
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
  gsize       size = sizeof (gint64) * puppet->animations->len * n_pieces * n_pieces;
  SmOverlaps *overlaps = g_malloc0 (sizeof *overlaps + size);

  *overlaps = (SmOverlaps) { puppet, n_pieces, grid };

  return overlaps;
}

gboolean
sm_overlaps_add (SmOverlaps *overlaps, const SmBlock *block, GError **error)
{
  const SmPuppet *puppet = overlaps->puppet;
  gsize           count = overlaps->count;

  for (guint i = 0; i < puppet->animations->len; i++)
    {
      const SmClip *animation = sm_puppet_animation (puppet, i);

      for (gint frame = animation->first_cells[0]; frame <= sm_clip_last_cell (animation, 0);
           frame++)
        {
          SmRect cell =
              sm_grid_frame (overlaps->grid, g_array_index (puppet->cells, gint, frame), 1);

          cell.y -= block->area.y;
          if (cell.y >= 0 && cell.y + cell.height <= block->area.height &&
              ! add_cell (overlaps->covers + i * count * count, count, block, &cell, error))
            return FALSE;
        }
    }

  return TRUE;
}

void
sm_overlaps_order_gear (const SmOverlaps *overlaps)
{
  gsize count = overlaps->count;

  for (guint i = 0; i < overlaps->puppet->orders->len; i++)
    {
      GArray *order = overlaps->puppet->orders->pdata[i];
      gint    first = order->len - (count - 1); /* behind it are the shadow and the body */

      for (gboolean moved = TRUE; moved;)
        {
          moved = FALSE;
          for (guint from = first; from < order->len; from++)
            moved |= improve (overlaps->covers + i * count * count, count, order, first, from);
        }
    }
}
