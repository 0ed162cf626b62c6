/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Recovers the pose in which a mesh was bound, from its bones' offsets. */

#include "core/model/retarget/stance.h"

/* The offsets hold that pose in the mesh's own axes. These lie along the world's, and near to where
 * the hips now put them, although the hips may be tilted. */
static SmMatrix
find_mesh_axes (const SmMatrix *hips, const SmBone *bone)
{
  SmMatrix axes = sm_matrix_multiply (hips, &bone->offset), turn = sm_turn_of (&axes);
  SmMatrix square = sm_turn_to_axes (sm_vector_snap_to_axis (sm_matrix_column (&turn, 0)),
                                     sm_vector_snap_to_axis (sm_matrix_column (&turn, 1)));

  return sm_turn_after (sm_turn_after (square, sm_turn_invert (turn)), axes);
}

/* Places the bones of @binding, if it has one that is placed, or else if it is the @first. */
static gboolean
place_bones (const SmSkeleton *skeleton,
             const SmBinding  *binding,
             gboolean          first,
             SmMatrix         *worlds,
             gboolean         *placed)
{
  const SmBone *anchor = NULL;
  SmMatrix      axes;

  for (const SmBone *bone = binding->bones; bone && bone < binding->bones + binding->n_bones;
       bone++)
    if (first
            ? bone->node >= skeleton->bones[SM_BONE_HIPS] && (! anchor || bone->node < anchor->node)
            : placed[bone->node])
      anchor = bone;
  if (! anchor)
    return FALSE;

  axes = first ? find_mesh_axes (&skeleton->worlds[anchor->node], anchor)
               : sm_matrix_multiply (&worlds[anchor->node], &anchor->offset);
  for (const SmBone *bone = binding->bones; bone < binding->bones + binding->n_bones; bone++)
    if (! placed[bone->node])
      {
        SmMatrix inverse = sm_matrix_invert (&bone->offset);

        worlds[bone->node] = sm_matrix_multiply (&axes, &inverse);
        placed[bone->node] = TRUE;
      }

  return TRUE;
}

static gfloat
find_bottom (const SmPose *pose)
{
  gfloat lowest = INFINITY;

  for (gint v = 0; v < pose->n_vertices; v++)
    lowest = MIN (lowest, pose->positions[v].y);

  return lowest;
}

void
sm_skeleton_prefer_bind_pose (SmSkeleton *skeleton)
{
  const SmRig          *rig = skeleton->model->rig;
  g_autofree SmMatrix  *worlds = g_new (SmMatrix, skeleton->n_nodes);
  g_autofree gboolean  *placed = g_new0 (gboolean, skeleton->n_nodes);
  g_autoptr (GPtrArray) missing = sm_skeleton_list_missing (skeleton);
  const SmBinding      *largest = NULL;
  SmVector              shift;

  for (guint i = 0; i < rig->bindings->len; i++)
    if (! largest || g_array_index (rig->bindings, SmBinding, i).n_bones > largest->n_bones)
      largest = &g_array_index (rig->bindings, SmBinding, i);
  if (! largest || missing->len > 0 || sm_skeleton_is_neutral (skeleton, NULL) ||
      ! place_bones (skeleton, largest, TRUE, worlds, placed))
    return;

  for (guint i = 0; i < rig->bindings->len; i++)
    place_bones (skeleton, &g_array_index (rig->bindings, SmBinding, i), FALSE, worlds, placed);
  if (! placed[skeleton->bones[SM_BONE_UPPER_ARM]] || ! placed[skeleton->bones[SM_BONE_UPPER_LEG]])
    return;

  for (gint node = 0; node < skeleton->n_nodes; node++)
    if (! placed[node])
      {
        const SmNode *its = sm_rig_node (rig, node);

        worlds[node] = its->parent == SM_NO_NODE
                           ? its->rest
                           : sm_matrix_multiply (&worlds[its->parent], &its->rest);
      }
  if (! sm_skeleton_is_neutral (skeleton, worlds))
    return;

  /* It stands where it stood. */
  shift = sm_vector_subtract (sm_skeleton_between (skeleton, skeleton->worlds, SM_BONE_UPPER_LEG),
                              sm_skeleton_between (skeleton, worlds, SM_BONE_UPPER_LEG));
  shift.y = find_bottom (skeleton->rest);
  sm_skeleton_set_pose (skeleton, worlds);
  shift.y -= find_bottom (skeleton->rest);
  for (gint node = 0; node < skeleton->n_nodes; node++)
    sm_matrix_set_column (&worlds[node], 3,
                          sm_vector_add_scaled (sm_matrix_column (&worlds[node], 3), shift, 1));
  sm_skeleton_set_pose (skeleton, worlds);
}
