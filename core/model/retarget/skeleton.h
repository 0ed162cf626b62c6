/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A skeleton is a model's nodes seen as a body: which is the head, and which the left hand. */

#pragma once

#include "core/model/pose.h"
#include "core/model/rig.h"
#include "core/model/turn.h"

#define SM_NO_NODE (-1)

typedef enum
{
  SM_BONE_HIPS,
  SM_BONE_SPINE,
  SM_BONE_CHEST,
  SM_BONE_NECK,
  SM_BONE_HEAD,

  /* These are the left ones. sm_bone_on_side() gives the right ones. */
  SM_BONE_SHOULDER, /* the collarbone */
  SM_BONE_UPPER_ARM,
  SM_BONE_LOWER_ARM,
  SM_BONE_HAND,
  SM_BONE_GRIP, /* a bone that is there to hold things */
  SM_BONE_UPPER_LEG,
  SM_BONE_LOWER_LEG,
  SM_BONE_FOOT,
  SM_BONE_TOES,

  SM_N_BONE_ROLES = 2 * (SM_BONE_TOES + 1) - SM_BONE_SHOULDER,
} SmBoneRole;

typedef enum
{
  SM_BODY_LEFT,
  SM_BODY_RIGHT,
  SM_N_BODY_SIDES,
} SmBodySide;

/* What is known of one node, at rest. */
typedef struct
{
  gint     first_child; /* these two are SM_NO_NODE at the end */
  gint     next_sibling;
  gint     n_vertices; /* that follow it more than any other node */
  SmVector center;     /* of those */
  gboolean weighted;   /* it is a bone of a skinned mesh, and pulls on some vertex */
  gboolean is_mesh;    /* it holds a mesh, and has no children */

  /* Whether this node, or a node below it, moves vertices. In a file that has only motions, it
   * means that a motion moves the node. */
  gboolean matters;
} SmNodeFacts;

typedef struct
{
  const SmModel *model;
  gint           n_nodes;
  SmMatrix      *worlds; /* of each node, at rest */
  SmNodeFacts   *facts;
  SmPose        *rest; /* NULL if the model has no mesh */
  gint *holders; /* for each vertex, the node that it follows most; SM_NO_NODE if it is gear */

  gint bones[SM_N_BONE_ROLES]; /* the node in each role, or SM_NO_NODE */
} SmSkeleton;

/* Takes the roles from the user's choices, from a VRM file's table, from the names of the nodes,
 * and at last from their places. @model must outlive it. Fails only when memory is short. */
SmSkeleton *sm_skeleton_new (const SmModel *model, GError **error);
void        sm_skeleton_free (SmSkeleton *skeleton);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmSkeleton, sm_skeleton_free)

/* Makes @worlds the rest pose of a @skeleton that has a mesh. The model does not change. */
void sm_skeleton_set_pose (SmSkeleton *skeleton, const SmMatrix *worlds);

/* The node in the role of that @name, or else the node of that name, or else SM_NO_NODE. Where a
 * role is not filled, the next toward the hips stands in: a forearm for a missing hand. */
gint sm_skeleton_find_bone (const SmSkeleton *skeleton, const gchar *name);

/* What sm_skeleton_find_bone() knows: the roles, and then the nodes. The names are borrowed. */
GPtrArray *sm_skeleton_list_bones (const SmSkeleton *skeleton);

/* The names of the roles that a clip from another skeleton needs, and that are not filled. */
GPtrArray *sm_skeleton_list_missing (const SmSkeleton *skeleton);

/* The first returns a role's name in recipes, such as "left-upper-arm". The second returns its name
 * for people. */
const gchar *sm_bone_role_name (SmBoneRole role);
const gchar *sm_bone_role_label (SmBoneRole role);

/* The role of that name, or -1. */
gint sm_bone_role_parse (const gchar *name);

/* For a model that is not yet shared. Overrules what would be found; SM_NO_NODE empties the role.
 */
void sm_model_choose_bone (SmModel *model, SmBoneRole role, gint node);

/* The first node of that name, or SM_NO_NODE. */
gint sm_model_find_node (const SmModel *model, const gchar *name);

/* Whether @node is @top, or hangs below it. Never if either is SM_NO_NODE. */
gboolean sm_skeleton_is_below (const SmSkeleton *skeleton, gint node, gint top);

static inline SmBoneRole
sm_bone_on_side (SmBoneRole left, SmBodySide side)
{
  return left + side * (SM_BONE_TOES + 1 - SM_BONE_SHOULDER);
}

static inline gint
sm_skeleton_bone (const SmSkeleton *skeleton, SmBoneRole left, SmBodySide side)
{
  return skeleton->bones[sm_bone_on_side (left, side)];
}

static inline gint
sm_skeleton_parent (const SmSkeleton *skeleton, gint node)
{
  return sm_rig_node (skeleton->model->rig, node)->parent;
}

static inline SmVector
sm_skeleton_place (const SmSkeleton *skeleton, gint node)
{
  return sm_matrix_column (&skeleton->worlds[node], 3);
}
