/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Converts the keys of a bone for the bone of the same name in another file. */

#include "core/model/retarget/by-name.h"

static SmMatrix
get_parent_world (const SmModel *model, const SmMatrix *worlds, gint node)
{
  gint parent = sm_rig_node (model->rig, node)->parent;

  return parent == SM_NO_NODE ? SM_MATRIX_IDENTITY : worlds[parent];
}

/* Turns a direction in the axes of the source's @node into those of the model's. Where their rest
 * poses differ, as a T and an A do, both are first made to point at the same child. */
static SmMatrix
find_change_of_axes (const SmNameMatch *match, gint node)
{
  SmMatrix change;
  gint     only = SM_NO_NODE, n_children = 0;

  if (match->same_axes)
    return SM_MATRIX_IDENTITY;

  for (guint i = node + 1; i < match->from->rig->nodes->len; i++)
    if (sm_rig_node (match->from->rig, i)->parent == node && match->nodes[i] != SM_NO_NODE &&
        sm_rig_node (match->to->rig, match->nodes[i])->parent == match->nodes[node])
      {
        only = i;
        n_children++;
      }

  change = sm_turn_after (sm_turn_invert (sm_turn_of (&match->to_worlds[match->nodes[node]])),
                          sm_turn_of (&match->from_worlds[node]));
  if (n_children != 1)
    return change;

  return sm_turn_after (
      sm_turn_between (sm_turn_apply (change, sm_model_get_offset (match->from, only)),
                       sm_model_get_offset (match->to, match->nodes[only])),
      change);
}

/* The same for the parent of @node. The top of a skeleton hangs on whatever its exporter put there,
 * with its own up axis. */
static SmMatrix
find_change_above (const SmNameMatch *match, gint node)
{
  SmMatrix from = get_parent_world (match->from, match->from_worlds, node);
  SmMatrix to = get_parent_world (match->to, match->to_worlds, match->nodes[node]);

  if (sm_name_match_keeps_parent (match, node))
    return find_change_of_axes (match, sm_rig_node (match->from->rig, node)->parent);

  return sm_turn_after (sm_turn_invert (sm_turn_of (&to)), sm_turn_of (&from));
}

static void
multiply_quaternions (const gdouble *a, const gdouble *b, gdouble *product)
{
  product[0] = a[3] * b[0] + a[0] * b[3] + a[1] * b[2] - a[2] * b[1];
  product[1] = a[3] * b[1] - a[0] * b[2] + a[1] * b[3] + a[2] * b[0];
  product[2] = a[3] * b[2] + a[0] * b[1] - a[1] * b[0] + a[2] * b[3];
  product[3] = a[3] * b[3] - a[0] * b[0] - a[1] * b[1] - a[2] * b[2];
}

static void
convert_rotations (const SmNameMatch *match, gint node, GArray *values)
{
  SmMatrix above = find_change_above (match, node),
           own = sm_turn_invert (find_change_of_axes (match, node));
  gdouble after[4], before[4];

  sm_turn_to_quaternion (&above, after);
  sm_turn_to_quaternion (&own, before);
  for (guint i = 0; i < values->len; i += 4)
    {
      gfloat *key = &g_array_index (values, gfloat, i);
      gdouble half[4], whole[4];

      multiply_quaternions (after, (gdouble[]) { key[0], key[1], key[2], key[3] }, half);
      multiply_quaternions (half, before, whole);
      for (gint j = 0; j < 4; j++)
        key[j] = whole[j];
    }
}

/* Bones may be in other units. One that stays on its parent keeps the model's length, although
 * exporters give it keys. */
static void
convert_translations (const SmNameMatch *match, gint node, SmTrack *track)
{
  SmMatrix above = find_change_above (match, node);
  SmVector shift = { 0 };

  if (! match->same_build && ! match->travels[node] && sm_name_match_keeps_parent (match, node))
    shift = sm_vector_add_scaled (sm_model_get_offset (match->to, match->nodes[node]),
                                  sm_turn_apply (above, sm_model_get_offset (match->from, node)),
                                  -match->growth);

  for (guint i = 0; i < track->values->len / 3; i++)
    {
      gfloat  *key = &g_array_index (track->values, gfloat, (gsize) 3 * i);
      gboolean is_tangent = track->curve == SM_CURVE_CUBIC && i % 3 != 1;
      SmVector place = sm_vector_add_scaled (
          is_tangent ? (SmVector) { 0 } : shift,
          sm_turn_apply (above, (SmVector) { key[0], key[1], key[2] }), match->growth);

      memcpy (key, &place, sizeof place);
    }
}

void
sm_name_match_copy_track (const SmNameMatch *match, const SmTrack *track, GArray *tracks)
{
  SmTrack *copy = sm_tracks_add_copy (tracks, track);

  copy->subject = match->nodes[track->subject];
  if (track->property == SM_PROPERTY_ROTATION)
    convert_rotations (match, track->subject, copy->values);
  else if (track->property == SM_PROPERTY_TRANSLATION)
    convert_translations (match, track->subject, copy);
}
