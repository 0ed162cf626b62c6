/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/document/clip.h"

#include <math.h>

/* What Aseprite's format holds. */
#define MAX_MILLISECONDS 65535

gint
sm_clip_milliseconds (const SmClip *clip, gint frame)
{
  gdouble length = round (1000.0 * (frame + 1) / clip->fps) - round (1000.0 * frame / clip->fps);

  return CLAMP (length, 1, MAX_MILLISECONDS);
}
