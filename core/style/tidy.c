/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/style/frame.h"

/* A line between parts is at least this many pixels long. */
#define SHORTEST_LINE 3

/* A pixel that sticks out of a straight edge, or is missing from one. */
static void
straighten (SmPick *pick, gboolean partly_empty, const gint *around)
{
  gint filled = sm_pick_count_filled_sides (pick, around), side = 3;

  if (pick->material ? filled != 1 : filled < 3)
    return;

  while (! pick[around[side]].material)
    side--;

  if (! pick->material)
    *pick = pick[around[side]];
  else if (partly_empty && pick[around[side] + around[(side + 1) % 4]].material &&
           pick[around[side] - around[(side + 1) % 4]].material)
    *pick = (SmPick) { 0 };
}

/* The pixels of a line that are within two steps of @pick, or at least SHORTEST_LINE. */
static gint
measure_line (const SmPick *pick, const gint *around)
{
  gint length = 1;

  for (gint n = 0; n < 8 && length < SHORTEST_LINE; n++)
    if (pick[around[n]].stroke == SM_STROKE_LINE)
      {
        length++;
        for (gint m = 0; m < 8; m++)
          length +=
              around[n] + around[m] != 0 && pick[around[n] + around[m]].stroke == SM_STROKE_LINE;
      }

  return length;
}

static inline gboolean
matches (const SmPick *a, const SmPick *b)
{
  return (a->material == b->material) & (a->shade == b->shade) & (b->stroke != SM_STROKE_LINE);
}

/* A pixel like none around it takes after the commonest of those that it hardly differs from. */
static void
absorb_speck (SmPick *pick, const gint *around, const SmEasel *easel)
{
  const SmPick *commonest = NULL;
  gint          most = 0;

  for (gint n = 0; n < 8; n++)
    if (matches (pick, &pick[around[n]]))
      return;

  for (gint n = 0; n < 8; n++)
    {
      const SmPick *other = &pick[around[n]];
      gint          count = 0;

      if (! other->material || other->stroke == SM_STROKE_LINE ||
          sm_pick_stands_out (easel, pick, other))
        continue;

      for (gint m = 0; m < 8; m++)
        count += matches (other, &pick[around[m]]);
      count += other->material == pick->material ? 8 - ABS (other->shade - pick->shade) : 0;
      if (count > most)
        {
          most = count;
          commonest = other;
        }
    }

  if (commonest)
    *pick = *commonest;
}

void
sm_frame_tidy_edges (SmFrame *frame)
{
  const gint around[] = SM_NEIGHBORS (frame->stride);

  for (gint y = 0; y < frame->cell.height; y++)
    for (gint x = 0; x < frame->cell.width; x++)
      {
        gsize   at = sm_frame_index (frame, x, y);
        SmPick *pick = &frame->picks[at];

        /* Neither a nub nor a notch is like both of its neighbors in the row. */
        if (! pick->material != ! pick[1].material || ! pick->material != ! pick[-1].material)
          straighten (pick, frame->present[at] & 1, around);
        if (pick->stroke == SM_STROKE_LINE && measure_line (pick, around) < SHORTEST_LINE)
          pick->stroke = SM_STROKE_FILL;
      }
}

void
sm_frame_tidy_specks (SmFrame *frame, const SmEasel *easel)
{
  const gint around[] = SM_NEIGHBORS (frame->stride);

  for (SmPick *pick = frame->picks, *end = pick + sm_frame_size (frame); pick < end; pick++)
    if (pick->material && pick->stroke != SM_STROKE_LINE)
      absorb_speck (pick, around, easel);
}
