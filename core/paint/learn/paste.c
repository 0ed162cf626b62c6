/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/paint/learn/comparison.h"

/* Figures are centered on their bodies, so a whole one moves less far than a limb does. */
#define TRAVEL (SM_FIGURE_TRAVEL / 2)

/* The pixels in which the two bodies differ. The key's has @key_area in all. */
static gint
count_differences (const SmComparison *comparison, const SmMove *move, gint key_area)
{
  const SmFigure *frame = comparison->frame;
  const SmRect   *bounds = &frame->bounds;
  gint            count = key_area;

  for (gint y = bounds->y; y < bounds->y + bounds->height; y++)
    {
      gint           first = y * frame->easel.width + bounds->x;
      const SmColor *ours = frame->colors[0] + first;
      const SmColor *theirs =
          comparison->keys[move->key].theirs[0] + first + sm_move_offset (comparison, move);

      for (gint x = 0; x < bounds->width; x++)
        count += (ours[x] != theirs[x]) - (theirs[x] != 0);
    }

  return count;
}

SmMove *
sm_paste_find (const SmComparison *comparison)
{
  const SmEasel *easel = &comparison->frame->easel;
  gint           area = comparison->area.width * comparison->area.height;
  SmMove        *moves = g_new (SmMove, area);
  SmMove         best = { 0 };
  gint           fewest = G_MAXINT;

  for (gint key = 0; key < comparison->key_count; key++)
    {
      gint key_area = 0;

      for (gint place = 0; place < easel->width * easel->height; place++)
        key_area += comparison->keys[key].theirs[0][place] != 0;

      for (gint y = -TRAVEL; y <= TRAVEL; y++)
        for (gint x = -TRAVEL; x <= TRAVEL; x++)
          {
            SmMove move = { key, x, y };
            gint   count = count_differences (comparison, &move, key_area);

            if (count < fewest)
              {
                fewest = count;
                best = move;
              }
          }
    }

  for (gint i = 0; i < area; i++)
    moves[i] = best;

  return moves;
}
