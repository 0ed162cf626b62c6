/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The actor is the skeleton that a clip was made for. It tells what the clip does in terms that
 * hold for any body: turns away from the T pose, and distances in heights of the hips. */

#pragma once

#include "core/model/retarget/stance.h"

typedef struct
{
  SmStance *stance;
  SmMatrix  to_body;    /* from the axes of its clips */
  SmVector  origin;     /* on the floor, below where it stands; in the body's axes */
  gfloat    ankle_rise; /* over the sole */
  gfloat    hip_height; /* of the hip joints over the sole, with straight legs */
  SmMatrix *worlds;     /* of each node, at the moment */

  /* The moment at which sm_actor_pose() left it. */
  SmVector travel;                      /* of the pelvis from the origin */
  gfloat   foot_rises[SM_N_BODY_SIDES]; /* over the floor; 0 for a foot that stands */
  gfloat   hip_rise;                    /* likewise, of the flesh around the hips */
  gfloat   trunk_rise;                  /* likewise, of hips, chest and head */
} SmActor;

/* @skeleton must have motions, and no missing role. If it was not saved in a neutral pose, and no
 * clip has one, @stand_in is used as its pose, unless that is NULL. */
SmActor *sm_actor_new (const SmSkeleton *skeleton, const SmMatrix *stand_in);
void     sm_actor_free (SmActor *actor);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmActor, sm_actor_free)

void sm_actor_pose (SmActor *actor, const SmMotion *motion, gdouble time);

/* How @node is turned from the T pose at the moment, in the body's axes. */
SmMatrix sm_actor_get_turn (const SmActor *actor, gint node);

/* The vector from the top to the end of the limb that starts at the role @upper, in the current
 * pose and the body's axes. */
SmVector sm_actor_get_limb (const SmActor *actor, SmBoneRole upper, SmBodySide side);

/* The vector from the pelvis to the middle of the shoulders, in the current pose and the body's
 * axes. */
SmVector sm_actor_get_torso (const SmActor *actor);
