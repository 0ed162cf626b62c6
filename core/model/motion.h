/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Motions made from a model's own, and how a motion ends. */

#pragma once

#include "core/model/model.h"

typedef enum
{
  SM_ENDING_ELSEWHERE,
  SM_ENDING_RETURNS,    /* to its first pose */
  SM_ENDING_LEADS_BACK, /* one frame before that pose, like a cycle without its repeated end */
} SmMotionEnding;

/* A new motion that plays @count motions of one model at once, each at its own time in the file.
 * Those that end early hold their last pose. Of one motion, it is a copy. */
SmMotion *sm_motion_combine (const SmMotion *const *motions, gint count);
void      sm_motion_free (SmMotion *motion);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmMotion, sm_motion_free)

/* Removes the travel over the ground from a motion that sm_motion_combine() made. The travel is
 * measured on the parts that are @counted. This function and the next fail only when memory is
 * short. */
gboolean sm_motion_hold_in_place (SmMotion       *motion,
                                  const SmModel  *model,
                                  const gboolean *counted,
                                  GError        **error);

gboolean sm_motion_find_ending (const SmMotion *motion,
                                const SmModel  *model,
                                SmMotionEnding *ending,
                                GError        **error);

/* Sets @returns to whether @motion is exactly on its first pose after @time seconds. */
gboolean sm_motion_check_return (const SmModel  *model,
                                 const SmMotion *motion,
                                 gdouble         time,
                                 gboolean       *returns,
                                 GError        **error);
