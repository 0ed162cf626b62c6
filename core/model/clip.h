/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Clips made from a model's own, and how a clip ends. */

#pragma once

#include "core/model/model.h"

typedef enum
{
  SM_ENDING_ELSEWHERE,
  SM_ENDING_RETURNS,    /* to its first pose */
  SM_ENDING_LEADS_BACK, /* a frame short of it, as a cycle saved without its repeated end */
} SmClipEnding;

/* A new clip that plays @count clips of one model at once, each at its own time in the file. Those
 * that end early hold their last pose. Of one clip, it is a copy. */
SmClip *sm_clip_combine (const SmClip *const *clips, gint count);
void    sm_clip_free (SmClip *clip);

/* Takes the travel over the ground out of such a clip. It is measured on the parts that are
 * @counted. This and the next fail only when memory is short. */
gboolean
sm_clip_hold_in_place (SmClip *clip, const SmModel *model, const gboolean *counted, GError **error);

gboolean sm_clip_find_ending (const SmClip  *clip,
                              const SmModel *model,
                              SmClipEnding  *ending,
                              GError       **error);

/* Sets @returns to whether @clip is exactly on its first pose after @time seconds. */
gboolean sm_clip_check_return (const SmModel *model,
                               const SmClip  *clip,
                               gdouble        time,
                               gboolean      *returns,
                               GError       **error);
