/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/document/clock.h"

#include <math.h>

void
sm_clock_range (const SmClock *clock, gint *first, gint *last)
{
  gint final = MAX (clock->frame_count, 1) - 1;

  *first = CLAMP (clock->start, 0, final);
  *last = clock->end == 0 ? final : CLAMP (clock->end, *first, final);
}

gdouble
sm_clock_rate (const SmClock *clock)
{
  return (clock->fps > 0 ? clock->fps : SM_CLOCK_DEFAULT_FPS) * clock->speed;
}

gint
sm_clock_period (const SmClock *clock)
{
  gint first, last;

  sm_clock_range (clock, &first, &last);
  if (clock->mode == SM_PLAY_SCRUB || first == last)
    return 1;

  return clock->mode == SM_PLAY_LOOP ? last - first + 1 : 2 * (last - first);
}

/* Frames past the first, where the last is @span past it. A loop goes on to just short of
 * @span + 1. */
static gdouble
position (const SmClock *clock, gdouble elapsed, gint span)
{
  gdouble period = sm_clock_period (clock);
  gdouble phase = elapsed - floor (elapsed / period) * period;

  if (clock->mode == SM_PLAY_SCRUB)
    return fmin (fmax (clock->scrub, 0), 1) * span;

  /* Rounding can land on the period itself, and NaN nowhere. */
  if (span == 0 || ! (phase >= 0 && phase < period))
    return 0;

  return clock->mode == SM_PLAY_PING_PONG && phase > span ? period - phase : phase;
}

SmFrameBlend
sm_clock_blend (const SmClock *clock, gdouble elapsed)
{
  gint    first, last, from, after_last;
  gdouble at;

  sm_clock_range (clock, &first, &last);
  at = position (clock, elapsed, last - first);
  from = first + (gint) at;
  after_last = clock->mode == SM_PLAY_LOOP ? first : last;

  return (SmFrameBlend) { from, from < last ? from + 1 : after_last, at - floor (at) };
}

gint
sm_clock_frame (const SmClock *clock, gdouble elapsed)
{
  SmFrameBlend frames = sm_clock_blend (clock, floor (elapsed));

  return frames.blend < 0.5 ? frames.from : frames.to;
}

gdouble
sm_clock_hold (const SmClock *clock, gint frame)
{
  gdouble sum = 0;

  if (! clock->durations)
    return 1;

  for (gint i = 0; i < clock->frame_count; i++)
    sum += clock->durations[i];

  return (gdouble) clock->durations[frame] * clock->frame_count / sum;
}

gdouble
sm_clock_advance (const SmClock *clock, gdouble elapsed, gdouble seconds)
{
  gdouble left = seconds * sm_clock_rate (clock);
  gdouble way = left < 0 ? -1 : 1;

  if (! clock->durations || ! isfinite (left))
    return elapsed + left;

  for (left = fabs (left);;)
    {
      gdouble step = way > 0 ? floor (elapsed) : ceil (elapsed) - 1;
      gdouble end = way > 0 ? step + 1 : step;
      gdouble hold = sm_clock_hold (clock, sm_clock_frame (clock, step));

      if (left < fabs (end - elapsed) * hold)
        return elapsed + way * left / hold;

      left -= fabs (end - elapsed) * hold;
      elapsed = end;
    }
}
