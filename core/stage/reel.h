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

/* Does what is slow for one @clip, once, at the scale that the blueprint then has. Call it before
 * any of that clip's frames is posed. */
gboolean sm_reel_prepare (SmReel *reel, gint clip, GError **error);

/* Of the model as it is drawn, props included. */
const SmSkeleton *sm_reel_get_skeleton (const SmReel *reel);

/* Of a @clip that is prepared. */
const SmPlayed *sm_reel_get_played (const SmReel *reel, gint clip);

/* In seconds of its motion. @frame counts among the subject's. */
gdouble sm_reel_get_time (const SmReel *reel, gint frame);

/* Fails unless a @clip of the recipe has a pose and a duration for each frame, if it has any. */
gboolean sm_clip_check_timing (const gchar *name, JsonObject *clip, GError **error);

/* A new motion that plays @source as the @recipe has it: on the spot, or not. */
SmMotion *sm_recipe_make_motion (JsonObject     *recipe,
                                 const SmModel  *model,
                                 const SmOutfit *outfit,
                                 const SmMotion *source,
                                 GError        **error);
