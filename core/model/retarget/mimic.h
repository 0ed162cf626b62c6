/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The mimic is the character, taking the actor's poses with its own bones. */

#pragma once

#include "core/model/retarget/actor.h"

/* A node that the mimic moves. All others stay as they are on their parents. */
typedef struct SmJoint
{
  gint node;
  struct SmJoint
      *carrier; /* comes earlier; it need not be above it in the rig. NULL for the hips */

  /* The joint turns like this mix of two of the actor's nodes. If it has no such nodes, it turns
   * with its carrier. */
  gint   leads[2];
  gfloat mix;

  /* The outermost of its vertices, from its place at rest. Arms have none: they hold weapons. */
  GArray *hull;
  gint    foot; /* the SmBodySide of the leg that it ends, or -1 */

  /* At the moment, in the body's axes. */
  SmMatrix turn; /* from the rest pose */
  SmVector place;
} SmJoint;

typedef struct
{
  SmStance  *stance;
  GPtrArray *joints;
  SmJoint  **of_node;    /* NULL where a node is no joint */
  SmMatrix   to_world;   /* from the body's axes, whose origin is on the ground */
  gfloat     hip_height; /* as the actor's */
  gfloat     leap;       /* how high it leaps when the actor leaps by one hip height */
  gfloat     height;
} SmMimic;

/* @skeleton must have no missing role. */
SmMimic *sm_mimic_new (const SmSkeleton *skeleton, const SmActor *actor);
void     sm_mimic_free (SmMimic *mimic);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmMimic, sm_mimic_free)

/* mimic-pose.c: turns and places the joints, as the @actor stands at the moment. */
void sm_mimic_pose (SmMimic *mimic, const SmActor *actor);

/* mimic-tracks.c: appends to @tracks what plays the actor's @motion on the mimic. */
void sm_mimic_record (SmMimic *mimic, SmActor *actor, const SmMotion *motion, GArray *tracks);

/* The number of keys in each of those tracks. */
gint sm_mimic_count_keys (const SmMotion *motion);

/* NULL where the role is not filled. */
static inline SmJoint *
sm_mimic_joint (const SmMimic *mimic, SmBoneRole role)
{
  gint node = mimic->stance->skeleton->bones[role];

  return node == SM_NO_NODE ? NULL : mimic->of_node[node];
}
