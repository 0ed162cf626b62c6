/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Writes the mimic's poses down as keys, so that they play like any other motion. */

#include "core/model/retarget/mimic.h"

/* Keys lie on the clip's own frames, and are at least this many a second. */
#define MIN_KEY_RATE 30

gint
sm_mimic_count_keys (const SmMotion *motion)
{
  gdouble rate = motion->fps * ceil (MIN_KEY_RATE / motion->fps);

  return 1 +
         fmax (motion->duration > 0, fmin (round (motion->duration * rate), SM_MODEL_MAX_FRAMES));
}

static void
place_nodes (const SmMimic *mimic, SmMatrix *worlds)
{
  const SmSkeleton *skeleton = mimic->stance->skeleton;

  for (gint node = 0; node < skeleton->n_nodes; node++)
    {
      const SmJoint *joint = mimic->of_node[node];
      const SmNode  *its = sm_rig_node (skeleton->model->rig, node);
      SmMatrix       in_body;

      if (! joint)
        {
          worlds[node] = its->parent == SM_NO_NODE
                             ? its->rest
                             : sm_matrix_multiply (&worlds[its->parent], &its->rest);
          continue;
        }

      in_body = sm_matrix_multiply (&joint->turn, &skeleton->worlds[node]);
      sm_matrix_set_column (&in_body, 3, joint->place);
      worlds[node] = sm_matrix_multiply (&mimic->to_world, &in_body);
    }
}

/* The transform of @node on its parent. */
static SmMatrix
find_local (const SmSkeleton *skeleton, const SmMatrix *worlds, gint node)
{
  gint     parent = sm_skeleton_parent (skeleton, node);
  SmMatrix above = parent == SM_NO_NODE ? SM_MATRIX_IDENTITY : sm_matrix_invert (&worlds[parent]);

  return sm_matrix_multiply (&above, &worlds[node]);
}

/* Adds the joint's tracks, in the order of SmProperty. The scale is that at rest, as sm_turn_of()
 * counts it. */
static void
add_tracks (GArray *tracks, const SmRig *rig, gint node)
{
  const SmMatrix *rest = &sm_rig_node (rig, node)->rest;
  gdouble         scale[3];

  for (gint axis = 0; axis < 3; axis++)
    scale[axis] = sm_vector_length (sm_matrix_column (rest, axis));
  scale[2] *= sm_matrix_mirrors (rest) ? -1 : 1;

  sm_tracks_add (tracks, SM_PROPERTY_TRANSLATION, node, SM_CURVE_LINEAR);
  sm_tracks_add (tracks, SM_PROPERTY_ROTATION, node, SM_CURVE_LINEAR);
  sm_track_add_key (sm_tracks_add (tracks, SM_PROPERTY_SCALE, node, SM_CURVE_LINEAR), 0, scale);
}

void
sm_mimic_record (SmMimic *mimic, SmActor *actor, const SmMotion *motion, GArray *tracks)
{
  const SmSkeleton    *skeleton = mimic->stance->skeleton;
  g_autofree SmMatrix *worlds = g_new (SmMatrix, skeleton->n_nodes);
  gint                 n_keys = sm_mimic_count_keys (motion);
  guint                first = tracks->len;

  for (guint i = 0; i < mimic->joints->len; i++)
    add_tracks (tracks, skeleton->model->rig, ((SmJoint *) mimic->joints->pdata[i])->node);

  for (gint key = 0; key < n_keys; key++)
    {
      gdouble time = motion->duration * key / MAX (n_keys - 1, 1);

      sm_actor_pose (actor, motion, time);
      sm_mimic_pose (mimic, actor);
      place_nodes (mimic, worlds);

      for (guint i = first; i < tracks->len; i += SM_PROPERTY_SCALE + 1)
        {
          SmTrack *own = &g_array_index (tracks, SmTrack, i);
          SmMatrix local = find_local (skeleton, worlds, own->subject), turn = sm_turn_of (&local);
          gdouble  quaternion[4];

          sm_turn_to_quaternion (&turn, quaternion);
          sm_track_add_key (own + SM_PROPERTY_ROTATION, time, quaternion);
          sm_track_add_key (own + SM_PROPERTY_TRANSLATION, time,
                            (gdouble[]) { local.m[0][3], local.m[1][3], local.m[2][3] });
        }
    }
}
