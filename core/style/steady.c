/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A pixel blinks when it differs from the frames before and after, and those agree. A sword that
 * sweeps by does that rightly; an edge that only grazes the pixel need not. */

#include "core/style/frame.h"

/* Within this many pixels of depth, two frames show the same part. */
#define SAME_PART 2

/* Fewer of a resting figure's pixels change material: about one row of them in 64-pixel frames. */
#define RESTING_SHARE 0.08f

static inline gboolean
looks_same (const SmPick *a, const SmPick *b)
{
  if (a->material != b->material || ! a->material)
    return a->material == b->material;

  return a->stroke >= SM_STROKE_LINE || b->stroke >= SM_STROKE_LINE ? a->stroke == b->stroke
                                                                    : a->shade == b->shade;
}

static gboolean
is_beside (const SmPick *pick, gint material, const gint *around)
{
  for (gint n = 0; n < 8; n++)
    if (pick[around[n]].material == material)
      return TRUE;

  return FALSE;
}

static gboolean
is_beside_line (const SmPick *pick, const gint *around)
{
  for (gint n = 0; n < 4; n++)
    if (pick[around[n]].stroke == SM_STROKE_LINE)
      return TRUE;

  return FALSE;
}

/* @held is the pixel in the frame before. Nothing is put where no part of it is, and no detail or
 * firm line is lost. */
static gboolean
could_be (const SmPick *pick, const SmPick *held, const gint *around)
{
  gboolean same_part = ABS (pick->depth - held->depth) < SAME_PART * SM_DEPTH_UNITS;

  if (pick->stroke == SM_STROKE_OUTLINE || held->stroke == SM_STROKE_OUTLINE)
    return pick->stroke == held->stroke;
  if (pick->stroke == SM_STROKE_LINE && pick->firm && ! is_beside_line (held, around))
    return FALSE;

  if (pick->material != held->material)
    return (pick->present >> held->material & 1) &&
           (! pick->material || is_beside (held, pick->material, around) ||
            is_beside (pick, pick->material, around));

  if (held->stroke == SM_STROKE_LINE)
    return same_part || is_beside_line (pick, around);

  return pick->stroke == SM_STROKE_LINE || ABS (pick->shade - held->shade) <= (same_part ? 2 : 1);
}

static gboolean
is_at_rest (const SmFrame *frame, const SmFrame *before)
{
  gsize covered = 0, changed = 0;

  for (gsize at = 0; at < sm_frame_size (frame); at++)
    {
      covered += frame->picks[at].material != 0;
      changed += frame->picks[at].material != before->picks[at].material;
    }

  return changed < RESTING_SHARE * covered;
}

/* In a figure at rest nothing sweeps by, so every blink goes that is not the last of a detail. */
static gboolean
should_hold (const SmPick *pick,
             const SmPick *held,
             const gint   *around,
             SmSteady      where,
             gboolean      resting)
{
  if (where == SM_STEADY_OUTLINE)
    return pick->stroke == SM_STROKE_OUTLINE && could_be (pick, held, around);
  if (resting)
    return ! pick->material || is_beside (held, pick->material, around) ||
           is_beside (pick, pick->material, around);

  return (where == SM_STEADY_ALL || (pick->material && held->material)) &&
         could_be (pick, held, around);
}

void
sm_frame_steady (SmFrame *frame, const SmFrame *before, const SmFrame *after, SmSteady where)
{
  const gint around[] = SM_NEIGHBORS (frame->stride);
  gboolean   resting = where == SM_STEADY_INSIDE && is_at_rest (frame, before);

  for (gsize at = 0; at < sm_frame_size (frame); at++)
    {
      SmPick       *pick = &frame->picks[at];
      const SmPick *held = &before->picks[at];
      guint32       present = pick->material ? pick->present : 1;

      if (looks_same (pick, held) || ! looks_same (held, &after->picks[at]) ||
          ! should_hold (pick, held, around, where, resting))
        continue;

      *pick = *held;
      pick->present = present;
    }
}
