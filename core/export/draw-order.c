/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/export/draw-order.h"

#include "core/document/grid.h"

#define NOTHING (-1)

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

gboolean
sm_puppet_order_gear (SmPuppet *puppet, const SmPasses *passes, const SmSheet *grid, GError **error)
{
  gsize count = passes->pieces->len;
  gint  step = MAX (grid->frame_width / puppet->grid.frame_width, 1); /* a sample a pixel */

  for (guint i = 0; count > 2 && i < puppet->animations->len; i++)
    {
      SmAnimation       *animation = sm_puppet_animation (puppet, i);
      g_autofree gint64 *covers = g_new0 (gint64, count * count);
      Tally              tally = { .passes = passes, .count = count, .covers = covers };
      gint first = animation->order->len - (count - 1); /* behind it: the shadow and the body */

      for (gint frame = 0; frame < animation->frame_count; frame++)
        {
          SmRect cell = sm_grid_frame (grid, animation->first_cell + frame, 1);

          if (! add_cell (&tally, &cell, step, error))
            return FALSE;
        }

      for (gboolean moved = TRUE; moved;)
        {
          moved = FALSE;
          for (guint from = first; from < animation->order->len; from++)
            moved |= improve (&tally, animation->order, first, from);
        }
    }

  return TRUE;
}
