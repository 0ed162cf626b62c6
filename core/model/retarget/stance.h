/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A stance relates the pose in which a humanoid was saved to a pose that all have in common: a T at
 * the origin, facing +z, with the left arm along +x and the palms down. The axes of that T pose are
 * what this folder calls the body's axes. */

#pragma once

#include "core/model/retarget/skeleton.h"

#define SM_N_FINGERS       5
#define SM_N_FINGER_JOINTS 3

typedef struct
{
  const SmSkeleton *skeleton;
  SmMatrix         *worlds; /* of each node, in the saved pose */

  /* For each node: turns a direction in the saved pose to where it points in the T. */
  SmMatrix *to_t;

  SmMatrix upright; /* likewise, for the body as a whole */
  gboolean neutral; /* it stands straight, with both sides alike */
  gboolean on_y;    /* its head is up the world's y axis */

  SmVector pelvis;                  /* midway between the hip joints */
  SmVector wrists[SM_N_BODY_SIDES]; /* where each limb ends, with or without a bone there */
  SmVector ankles[SM_N_BODY_SIDES];
  gfloat   leg_length;     /* from hip joint to ankle */
  gfloat   torso_length;   /* from the pelvis to the middle of the shoulders */
  gfloat   shoulder_width; /* between the upper arms */

  gint fingers[SM_N_BODY_SIDES][SM_N_FINGERS][SM_N_FINGER_JOINTS]; /* from the thumb on */
} SmStance;

/* @skeleton must have no missing role. @worlds is used in place of its rest pose, unless it is
 * NULL. */
SmStance *sm_stance_new (const SmSkeleton *skeleton, const SmMatrix *worlds);
void      sm_stance_free (SmStance *stance);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmStance, sm_stance_free)

gboolean sm_skeleton_is_neutral (const SmSkeleton *skeleton, const SmMatrix *worlds);

/* bind-pose.c: where a model was saved in the middle of a clip, puts its @skeleton into the pose in
 * which the mesh was bound to it, if that is neutral. */
void sm_skeleton_prefer_bind_pose (SmSkeleton *skeleton);

/* Midway between the left bone of a role and the right one. */
SmVector sm_skeleton_between (const SmSkeleton *skeleton, const SmMatrix *worlds, SmBoneRole left);

/* From the body's axes to the world's, by the hip joints and the shoulders. */
SmMatrix sm_skeleton_find_axes (const SmSkeleton *skeleton, const SmMatrix *worlds);

/* Returns axes that stand upright, and face along the horizontal axis that is nearest to where
 * @axes face. */
SmMatrix sm_turn_snap_heading (const SmMatrix *axes);

/* The last bone that a limb has, of the three from @upper on. */
gint sm_skeleton_last_bone (const SmSkeleton *skeleton, SmBoneRole upper);

static inline SmVector
sm_stance_place (const SmStance *stance, gint node)
{
  return sm_matrix_column (&stance->worlds[node], 3);
}
