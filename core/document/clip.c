/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/document/clip.h"

#include <math.h>

#include "core/base/raster.h"

static gdouble
add_up (const gint *durations, gint count)
{
  gdouble sum = 0;

  for (gint i = 0; i < count; i++)
    sum += durations[i];

  return sum;
}

void
sm_clip_set_durations (SmClip *clip, const gint *milliseconds)
{
  gint *old = (gint *) clip->durations;

  clip->fps = 1000.0 * clip->frame_count / add_up (milliseconds, clip->frame_count);
  clip->durations = sm_is_uniform (milliseconds, clip->frame_count, sizeof (gint))
                        ? NULL
                        : g_memdup2 (milliseconds, clip->frame_count * sizeof (gint));
  g_free (old);
}

void
sm_clip_copy_durations (SmClip *clip, const SmClip *from)
{
  g_autofree gint *milliseconds = NULL;

  if (! from->durations || clip->frame_count < 1 || clip->frame_count > from->frame_count)
    return;

  milliseconds = g_new (gint, clip->frame_count);
  for (gint i = 0; i < clip->frame_count; i++)
    milliseconds[i] = sm_clip_milliseconds (from, i);
  sm_clip_set_durations (clip, milliseconds);
}

/* In milliseconds from the clip's start. */
static gdouble
find_start (const SmClip *clip, gint frame)
{
  gdouble frames = clip->durations ? clip->frame_count * add_up (clip->durations, frame) /
                                         add_up (clip->durations, clip->frame_count)
                                   : frame;

  return round (1000.0 * frames / clip->fps);
}

gint
sm_clip_milliseconds (const SmClip *clip, gint frame)
{
  gdouble length = find_start (clip, frame + 1) - find_start (clip, frame);

  return CLAMP (length, 1, SM_MAX_MILLISECONDS);
}
