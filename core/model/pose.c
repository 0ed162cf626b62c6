/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/pose.h"

#include "core/base/error.h"
#include "core/model/rig.h"

/* Authors hide things by scales from 0 to 0.001. These are shares of the largest part's size: a
 * part below the first, or a triangle below the second, covers no pixel of any sprite. */
#define VANISHED_PART     2e-3f
#define VANISHED_TRIANGLE 2e-5f

typedef struct
{
  gboolean moved;
  gboolean hidden;
  gdouble  properties[3][4];
  gdouble  scale[3];   /* local */
  gdouble  carried[3]; /* that, times what it took from its parent along its own axes */
  SmMatrix world;
} NodeState;

SmPose *
sm_pose_new (const SmModel *model, GError **error)
{
  SmVector *vectors = sm_try_alloc (model->n_vertices, 2 * sizeof (SmVector), error);
  SmPose   *pose;

  if (! vectors)
    return NULL;

  pose = g_new (SmPose, 1);
  *pose = (SmPose) { model->n_vertices, vectors, vectors + model->n_vertices,
                     g_new0 (guint8, model->n_parts) };

  return pose;
}

void
sm_pose_free (SmPose *pose)
{
  g_free (pose->positions);
  g_free (pose->mirrored);
  g_free (pose);
}

static void
sample_tracks (const SmRig  *rig,
               const GArray *tracks,
               gdouble       time,
               NodeState    *states,
               gdouble      *weights,
               gdouble      *shift)
{
  for (guint i = 0; i < tracks->len; i++)
    {
      const SmTrack *track = &g_array_index (tracks, SmTrack, i);
      NodeState     *state;

      if (track->property == SM_PROPERTY_WEIGHT || track->subject == SM_WHOLE_MODEL)
        {
          sm_track_sample (track, time,
                           track->subject == SM_WHOLE_MODEL ? shift : &weights[track->subject]);
          continue;
        }

      state = &states[track->subject];
      if (! state->moved)
        memcpy (state->properties, sm_rig_node (rig, track->subject)->defaults,
                sizeof state->properties);
      state->moved = TRUE;
      sm_track_sample (track, time, state->properties[track->property]);
    }
}

static void
place_node (const SmNode *node, const NodeState *parent, NodeState *state)
{
  SmMatrix local = node->rest;

  if (state->moved)
    local = sm_matrix_compose (state->properties[SM_PROPERTY_TRANSLATION],
                               state->properties[SM_PROPERTY_ROTATION],
                               state->properties[SM_PROPERTY_SCALE]);

  for (gint axis = 0; axis < 3; axis++)
    state->scale[axis] = hypot (hypot (local.m[0][axis], local.m[1][axis]), local.m[2][axis]);

  /* The parent's scale still moves such a node, but no longer stretches it. */
  if (parent && node->undoes_parent_scale)
    for (gint row = 0; row < 3; row++)
      for (gint column = 0; column < 3 && parent->scale[row] > 0; column++)
        local.m[row][column] /= parent->scale[row];

  memcpy (state->carried, state->scale, sizeof state->carried);
  if (parent && node->takes_scale_along_own_axes &&
      isnormal (parent->carried[0] * parent->carried[1] * parent->carried[2]))
    for (gint row = 0; row < 3; row++)
      {
        state->carried[row] *= parent->carried[row];
        for (gint column = 0; column < 3; column++)
          local.m[row][column] *= parent->carried[column] / parent->carried[row];
      }

  state->world = parent ? sm_matrix_multiply (&parent->world, &local) : local;
}

static void
morph_part (const SmBinding *binding,
            const gdouble   *weights,
            SmVector        *positions,
            SmVector        *normals)
{
  for (guint target = 0; target < binding->targets->len; target++)
    {
      const GArray *deltas = binding->targets->pdata[target];
      gfloat        weight = weights[target];

      for (guint i = 0; i < deltas->len && weight != 0; i++)
        {
          const SmDelta *delta = &g_array_index (deltas, SmDelta, i);
          gint           vertex = delta->vertex;

          positions[vertex] = sm_vector_add_scaled (positions[vertex], delta->position, weight);
          normals[vertex] = sm_vector_add_scaled (normals[vertex], delta->normal, weight);
        }
    }
}

static SmMatrix
blend_bones (const SmMatrix *bones, const SmInfluence *influences, gsize count)
{
  SmMatrix sum = { 0 };

  for (gsize i = 0; i < count; i++)
    for (gint row = 0; row < 3; row++)
      for (gint column = 0; column < 4; column++)
        sum.m[row][column] += influences[i].weight * bones[influences[i].bone].m[row][column];

  return sum;
}

/* Takes vertices from the part's axes to the world's. One that no bone holds follows the node.
 * Returns whether most of them are mirrored. */
static gboolean
place_part (const SmBinding *binding,
            const NodeState *states,
            gint             n_vertices,
            SmVector        *positions,
            SmVector        *normals)
{
  g_autofree SmMatrix *bones = g_new (SmMatrix, binding->n_bones);
  const SmMatrix      *rigid = &states[binding->node].world;
  SmMatrix             rigid_normals = sm_matrix_for_normals (rigid);
  gint                 n_mirrored = 0;

  for (gint i = 0; i < binding->n_bones; i++)
    bones[i] =
        sm_matrix_multiply (&states[binding->bones[i].node].world, &binding->bones[i].offset);

  for (gint v = 0; v < n_vertices; v++)
    {
      gsize    count = bones ? binding->starts[v + 1] - binding->starts[v] : 0;
      SmMatrix matrix =
          count ? blend_bones (bones, binding->influences + binding->starts[v], count) : *rigid;
      SmMatrix for_normals = count ? sm_matrix_for_normals (&matrix) : rigid_normals;

      positions[v] = sm_matrix_apply (&matrix, positions[v]);
      normals[v] = sm_vector_normalize (sm_matrix_apply (&for_normals, normals[v]));
      n_mirrored += sm_matrix_mirrors (&matrix);
    }

  return 2 * n_mirrored > n_vertices;
}

static void
mix_snapshots (SmPose *pose, const GPtrArray *snapshots, gdouble position)
{
  gdouble         held = CLAMP (position, 0, snapshots->len - 1);
  guint           index = held;
  const SmVector *a = snapshots->pdata[index];
  const SmVector *b = snapshots->pdata[MIN (index + 1, snapshots->len - 1)];

  for (gint v = 0, n = pose->n_vertices; v < n; v++)
    {
      pose->positions[v] = sm_vector_mix (a[v], b[v], held - index);
      pose->normals[v] = sm_vector_mix (a[n + v], b[n + v], held - index);
    }
}

/* Returns the state of every node, and sets @weights, which start as they are at rest. */
static NodeState *
place_nodes (const SmRig *rig, const SmMotion *motion, gdouble time, GArray *weights)
{
  NodeState *states = g_new0 (NodeState, rig->nodes->len);
  gdouble    shift[3] = { 0 };

  if (motion)
    sample_tracks (rig, motion->tracks, time, states, (gdouble *) weights->data, shift);

  for (guint i = 0; i < rig->nodes->len; i++)
    {
      const SmNode *node = sm_rig_node (rig, i);

      place_node (node, node->parent < 0 ? NULL : &states[node->parent], &states[i]);
      states[i].hidden =
          (node->parent >= 0 && states[node->parent].hidden) ||
          (node->visibility > 0 && g_array_index (weights, gdouble, node->visibility - 1) < 0.5);
      for (gint axis = 0; axis < 3 && node->parent < 0; axis++)
        states[i].world.m[axis][3] += shift[axis];
    }

  return states;
}

void
sm_pose_place_nodes (const SmModel *model, const SmMotion *motion, gdouble time, SmMatrix *worlds)
{
  g_autoptr (GArray)    weights = g_array_copy (model->rig->weights);
  g_autofree NodeState *states = place_nodes (model->rig, motion, time, weights);

  for (guint i = 0; i < model->rig->nodes->len; i++)
    worlds[i] = states[i].world;
}

void
sm_pose_evaluate (SmPose *pose, const SmModel *model, const SmMotion *motion, gdouble time)
{
  sm_pose_evaluate_placed (pose, model, motion, time, NULL);
}

void
sm_pose_evaluate_placed (SmPose         *pose,
                         const SmModel  *model,
                         const SmMotion *motion,
                         gdouble         time,
                         const SmMatrix *worlds)
{
  const SmRig          *rig = model->rig;
  g_autoptr (GArray)    weights = g_array_copy (rig->weights);
  g_autofree NodeState *states = place_nodes (rig, motion, time, weights);

  g_assert (pose->n_vertices == model->n_vertices);

  if (motion && rig->snapshots->len > 0)
    {
      mix_snapshots (pose, rig->snapshots, time * motion->fps);
    }
  else
    {
      memcpy (pose->positions, model->positions, model->n_vertices * sizeof (SmVector));
      memcpy (pose->normals, model->normals, model->n_vertices * sizeof (SmVector));
    }

  for (guint i = 0; worlds && i < rig->nodes->len; i++)
    states[i].world = worlds[i];

  for (gint i = 0; i < model->n_parts; i++)
    {
      const SmPart    *part = &model->parts[i];
      const SmBinding *binding = &g_array_index (rig->bindings, SmBinding, i);
      SmVector        *positions = pose->positions + part->first_vertex;
      SmVector        *normals = pose->normals + part->first_vertex;

      if (binding->targets->len > 0)
        morph_part (
            binding,
            &g_array_index (weights, gdouble, sm_rig_node (rig, binding->node)->first_weight),
            positions, normals);
      pose->mirrored[i] = place_part (binding, states, part->n_vertices, positions, normals);

      /* Shrunk to a point, a part is gone from renders and from baked textures alike. */
      for (gint v = 1; states[binding->node].hidden && v < part->n_vertices; v++)
        positions[v] = positions[0];
    }
}

/* The greatest distance along any axis. */
static gfloat
measure_gap (SmVector a, SmVector b)
{
  return MAX (fabsf (a.x - b.x), MAX (fabsf (a.y - b.y), fabsf (a.z - b.z)));
}

/* Within a factor of two. */
static gfloat
measure_part (const SmPose *pose, const SmPart *part)
{
  const SmVector *positions = pose->positions + part->first_vertex;
  gfloat          size = 0;

  for (gint v = 1; v < part->n_vertices; v++)
    size = MAX (measure_gap (positions[v], positions[0]), size);

  return size;
}

void
sm_pose_find_shown (const SmPose *pose, const SmModel *model, guint8 *shown)
{
  g_autofree gfloat *sizes = g_new (gfloat, model->n_parts);
  gfloat             largest = 0;

  for (gint i = 0; i < model->n_parts; i++)
    {
      sizes[i] = measure_part (pose, &model->parts[i]);
      largest = MAX (largest, sizes[i]);
    }

  memset (shown, FALSE, pose->n_vertices);
  for (gint i = 0; i < model->n_parts; i++)
    for (gint j = 0; j < model->parts[i].n_triangles && sizes[i] > VANISHED_PART * largest; j++)
      {
        const guint32 *corners = model->triangles[model->parts[i].first_triangle + j];
        SmVector       first = pose->positions[corners[0]];

        if (measure_gap (first, pose->positions[corners[1]]) > VANISHED_TRIANGLE * largest ||
            measure_gap (first, pose->positions[corners[2]]) > VANISHED_TRIANGLE * largest)
          shown[corners[0]] = shown[corners[1]] = shown[corners[2]] = TRUE;
      }
}
