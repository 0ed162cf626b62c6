/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A reel holds the moments that a character's frames show: its clips, end to end. Any thread may
 * pose it. */

#pragma once

#include "core/render/subject.h"
#include "core/stage/assembly.h"
#include "core/stage/played.h"
#include "core/model/retarget/skeleton.h"

typedef struct SmReel SmReel;

/* The blueprint's recipe is settled, and it has the clips' lengths. It, @assembly and @outfit must
 * outlive the reel. This is quick however many clips there are. */
SmReel *sm_reel_new (const SmBlueprint *blueprint,
                     const SmAssembly  *assembly,
                     const SmOutfit    *outfit,
                     GError           **error);
void    sm_reel_free (SmReel *reel);

const SmSubject *sm_reel_get_subject (const SmReel *reel);

/* Does the slow preparation of one @clip, only once, at the blueprint's scale at that time. Call it
 * before posing any frame of that clip. */
gboolean sm_reel_prepare (SmReel *reel, gint clip, GError **error);

/* Returns the skeleton of the model as it is drawn, props included. */
const SmSkeleton *sm_reel_get_skeleton (const SmReel *reel);

/* Returns how a @clip is played. The clip must have been prepared. */
const SmPlayed *sm_reel_get_played (const SmReel *reel, gint clip);

/* Returns the time that @frame shows, in seconds of its motion. @frame counts through all frames of
 * the reel's subject. */
gdouble sm_reel_get_time (const SmReel *reel, gint frame);

/* Fails unless a @clip of the recipe has a pose and a duration for each frame, if it has any. */
gboolean sm_clip_check_timing (const gchar *name, JsonObject *clip, GError **error);

/* Returns a new motion that plays @source either on the spot or traveling, as the @recipe says. */
SmMotion *sm_recipe_make_motion (JsonObject     *recipe,
                                 const SmModel  *model,
                                 const SmOutfit *outfit,
                                 const SmMotion *source,
                                 GError        **error);
