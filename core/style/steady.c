/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A pixel blinks when it differs from the frames before and after, and those agree. A sword that
 * sweeps by does that rightly; an edge that only grazes the pixel need not. */

#include "core/style/frame.h"

/* Shares of a figure's pixels that change from frame to frame while it rests: of its silhouette,
 * and of its parts and materials. They are about one and two rows in 64-pixel frames. */
#define RESTING_SHAPE  0.05f
#define RESTING_INSIDE 0.1f

/* The same within so many pixels of a blink, where one edge that moves is a larger share. It is a
 * little less than two rows of that square. */
#define NEARBY         SM_FRAME_BORDER
#define RESTING_NEARBY 0.25f

/* Equal for picks that get the same color. */
static inline gint
look_of (const SmPick *pick)
{
  gint line = pick->stroke >= SM_STROKE_LINE;

  return pick->material << 16 | (line * pick->stroke) << 8 | ! line * (guint8) pick->shade;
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

/* Whether the material of @pick still shows nearby if @held takes its place. */
static gboolean
can_spare (const SmPick *pick, const SmPick *held, const gint *around)
{
  return is_beside (held, pick->material, around) || is_beside (pick, pick->material, around);
}

/* @held is the pixel in the frame before. Nothing is put where no part of it is, and no detail or
 * firm line is lost. */
static gboolean
could_be (const SmPick *pick, const SmPick *held, guint32 present, const gint *around)
{
  gboolean same_part = sm_on_same_part (pick->depth, held->depth);

  if (pick->stroke == SM_STROKE_LINE && pick->firm && ! is_beside_line (held, around))
    return FALSE;

  if (pick->material != held->material)
    return (present >> held->material & 1) && can_spare (pick, held, around);

  if (held->stroke == SM_STROKE_LINE)
    return same_part || is_beside_line (pick, around);

  return pick->stroke == SM_STROKE_LINE || ABS (pick->shade - held->shade) <= (same_part ? 2 : 1);
}

static inline gboolean
has_moved (const SmPick *pick, const SmPick *was, gboolean inside_too)
{
  return inside_too
             ? (pick->material != was->material) | ! sm_on_same_part (pick->depth, was->depth)
             : ! pick->material != ! was->material;
}

static gboolean
is_at_rest (const SmFrame *frame, const SmFrame *before, gboolean inside_too)
{
  gsize size = sm_frame_size (frame), covered = 0, changed = 0;

  for (gsize at = 0; at < size; at++)
    {
      const SmPick *pick = &frame->picks[at], *was = &before->picks[at];

      covered += pick->material != 0;
      changed += has_moved (pick, was, inside_too);
    }

  return changed < (inside_too ? RESTING_INSIDE : RESTING_SHAPE) * covered;
}

static gboolean
rests_nearby (const SmPick *pick, const SmPick *was, gint stride, gboolean inside_too)
{
  gint covered = 0, changed = 0;

  for (gint y = -NEARBY; y <= NEARBY; y++)
    for (gint at = y * stride - NEARBY; at <= y * stride + NEARBY; at++)
      {
        covered += pick[at].material != 0;
        changed += has_moved (&pick[at], &was[at], inside_too);
      }

  return changed < RESTING_NEARBY * covered;
}

static void
steady_shape (SmFrame *frame, const SmFrame *before, const SmFrame *after, gboolean tidied)
{
  const gint around[] = SM_NEIGHBORS (frame->stride);
  gsize      size = sm_frame_size (frame);

  if (tidied && ! is_at_rest (frame, before, FALSE))
    return;

  for (gsize at = 0; at < size; at++)
    {
      SmPick       *pick = &frame->picks[at];
      const SmPick *held = &before->picks[at];
      gboolean      empty = ! pick->material;

      if ((empty == ! held->material) | (empty == ! after->picks[at].material))
        continue;

      /* Every pixel of a thin line that moves is a blink, and the line needs them all. */
      if (frame->tags && sm_pick_is_thin (empty ? held : pick, around))
        continue;

      /* With its head and trunk held, a figure may seem to rest while a limb swings. */
      if (frame->tags && tidied && ! rests_nearby (pick, held, frame->stride, FALSE))
        continue;

      /* Only an edge that grazes the pixel moves, so a blade that flashes by is kept whole. */
      if ((tidied || (empty ? frame->present[at] > 1 : frame->present[at] & 1)) &&
          sm_pick_count_filled_sides (empty ? pick : held, around) > 0)
        *pick = *held;
    }
}

static inline gboolean
blinks (const SmPick *pick, const SmPick *held, const SmPick *next)
{
  gint own = look_of (pick), was = look_of (held), will_be = look_of (next);

  return (own != was) & (was == will_be);
}

/* Of an eye, of trim, or of a string that crosses the body. */
static gboolean
is_drawn_whole (const SmPick *pick, const gint *around)
{
  gint alike = 0;

  for (gint n = 0; n < 8 && pick->stroke == SM_STROKE_DETAIL; n++)
    alike += pick[around[n]].material == pick->material;

  return pick->stroke == SM_STROKE_DETAIL && (pick->firm || alike >= 2);
}

static void
steady_colors (SmFrame       *frame,
               const SmFrame *before,
               const SmFrame *after,
               gboolean       tidied,
               const SmLook  *look)
{
  const gint around[] = SM_NEIGHBORS (frame->stride);
  gsize      size = sm_frame_size (frame);
  gboolean   resting = tidied && ! look->pixel_art && is_at_rest (frame, before, TRUE);

  for (gsize at = 0; at < size; at++)
    {
      SmPick       *pick = &frame->picks[at];
      const SmPick *held = &before->picks[at];

      if (! pick->material || ! blinks (pick, held, &after->picks[at]) || ! held->material)
        continue;

      if (frame->tags && pick->material != held->material &&
          (is_drawn_whole (pick, around) || is_drawn_whole (held, around)))
        continue;

      /* Pixel art asks only what is near, so that a helmet has no say in the color of a boot. */
      if (tidied && look->pixel_art)
        resting = rests_nearby (pick, held, frame->stride, TRUE);
      if (resting ? can_spare (pick, held, around)
                  : could_be (pick, held, frame->present[at], around))
        *pick = *held;
    }
}

void
sm_frame_steady (SmFrame       *frame,
                 const SmFrame *before,
                 const SmFrame *after,
                 SmSteadying    turn,
                 const SmLook  *look)
{
  if (turn != SM_STEADY_OUTLINE)
    {
      steady_shape (frame, before, after, turn == SM_STEADY_TIDIED);
      steady_colors (frame, before, after, turn == SM_STEADY_TIDIED, look);
      return;
    }

  for (gsize at = 0, size = sm_frame_size (frame); at < size; at++)
    if (frame->picks[at].stroke == SM_STROKE_OUTLINE &&
        before->picks[at].stroke == SM_STROKE_OUTLINE &&
        blinks (&frame->picks[at], &before->picks[at], &after->picks[at]))
      frame->picks[at] = before->picks[at];
}
