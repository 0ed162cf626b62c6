/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A pixel blinks when it differs from the frames before and after, and those agree. A sword that
 * sweeps by does that rightly; an edge that only grazes the pixel need not. */

#include "core/style/frame.h"

/* A pixel may keep a band that is this many bands from its tone. */
#define TONE_LEEWAY 1.6f

static inline gboolean
looks_same (const SmPick *a, const SmPick *b)
{
  if (a->material != b->material || ! a->material)
    return a->material == b->material;

  return a->stroke >= SM_STROKE_LINE || b->stroke >= SM_STROKE_LINE ? a->stroke == b->stroke
                                                                    : a->shade == b->shade;
}

/* Whether @pick is the last of its material around, and may be an eye on its way past. */
static gboolean
is_last_of_kind (const SmPick *pick, const gint *around)
{
  for (gint n = 0; n < 8; n++)
    if (pick[around[n]].material == pick->material)
      return FALSE;

  return pick->material != 0;
}

static gboolean
could_be (const SmPick *pick, const SmPick *held, const gint *around)
{
  if (pick->stroke == SM_STROKE_OUTLINE || held->stroke == SM_STROKE_OUTLINE)
    return pick->stroke == held->stroke;

  if (pick->material != held->material)
    return (pick->present >> held->material & 1) && ! is_last_of_kind (pick, around);

  return pick->stroke == SM_STROKE_LINE || held->stroke == SM_STROKE_LINE ||
         ABS (pick->tone - held->shade * SM_LIGHT_UNITS) < TONE_LEEWAY * SM_LIGHT_UNITS;
}

void
sm_frame_steady (SmFrame *frame, const SmFrame *before, const SmFrame *after, gboolean outlined)
{
  const gint around[] = SM_NEIGHBORS (frame->stride);

  for (gsize at = 0; at < sm_frame_size (frame); at++)
    {
      SmPick       *pick = &frame->picks[at];
      const SmPick *held = &before->picks[at];

      if (! looks_same (pick, held) && looks_same (held, &after->picks[at]) &&
          (! outlined || pick->stroke == SM_STROKE_OUTLINE) && could_be (pick, held, around))
        *pick = *held;
    }
}
