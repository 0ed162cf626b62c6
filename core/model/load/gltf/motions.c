/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n-lib.h>

#include "core/model/load/gltf/reader.h"

#define NODE_POINTER       "/nodes/"
#define VISIBILITY_POINTER "extensions/KHR_node_visibility/visible"
#define WEIGHT_POINTER     "weights/"

/* What a channel moves: one property of a node, or a run of the rig's weights. */
typedef struct
{
  SmProperty property;
  gint       first;
  gint       count;
  gboolean   is_switch; /* its whole numbers are on and off, not fractions */
} Subjects;

static gboolean
fail_damaged (const SmGltf *gltf, guint motion, guint channel, GError **error)
{
  g_autofree gchar *list = g_strdup_printf ("animations[%d].channels", (gint) motion);

  return sm_gltf_damaged (gltf, list, channel, error);
}

static Subjects
find_subjects (SmGltfReader *reader, JsonObject *target)
{
  const gchar *pointer =
      sm_json_string (sm_gltf_extension (target, "KHR_animation_pointer"), "pointer");
  const gchar  *path = sm_json_string (target, "path");
  gint          index = sm_gltf_find_node (reader, sm_json_int (target, "node", -1));
  const SmNode *node;

  if (g_str_has_prefix (pointer, NODE_POINTER))
    {
      gchar *end;

      index =
          sm_gltf_find_node (reader, g_ascii_strtoll (pointer + strlen (NODE_POINTER), &end, 10));
      path = *end == '/' ? end + 1 : "";
    }

  node = index < 0 ? NULL : sm_rig_node (reader->builder->model->rig, index);
  for (SmProperty property = 0; node && property < SM_PROPERTY_WEIGHT; property++)
    if (g_str_equal (path, sm_gltf_paths[property]))
      return (Subjects) { .property = property, .first = index, .count = 1 };

  if (node && g_str_equal (path, sm_gltf_paths[SM_PROPERTY_WEIGHT]))
    return (Subjects) { .property = SM_PROPERTY_WEIGHT,
                        .first = node->first_weight,
                        .count = node->n_weights };

  if (node && g_str_has_prefix (path, WEIGHT_POINTER))
    {
      gint64 weight = g_ascii_strtoll (path + strlen (WEIGHT_POINTER), NULL, 10);

      if (weight >= 0 && weight < node->n_weights)
        return (Subjects) { .property = SM_PROPERTY_WEIGHT,
                            .first = node->first_weight + weight,
                            .count = 1 };
    }

  if (node && g_str_equal (path, VISIBILITY_POINTER))
    return (Subjects) { .property = SM_PROPERTY_WEIGHT,
                        .first = sm_rig_add_visibility (reader->builder->model->rig, index, TRUE),
                        .count = 1,
                        .is_switch = TRUE };

  if (g_str_has_prefix (pointer, "/materials/"))
    sm_report_warn (reader->builder->report, _ ("Animation of colors and textures is ignored."));

  return (Subjects) { 0 };
}

/* The values of all subjects are interleaved. Returns FALSE for keys that make no sense. */
static gboolean
fill_track (SmTrack          *track,
            const SmAccessor *times,
            const SmAccessor *values,
            gint              subject,
            gint              n_subjects)
{
  gint size = sm_property_size (track->property);

  for (gint64 key = 0; key < times->count; key++)
    {
      gdouble time = sm_accessor_get (times, key, 0);

      if (! isfinite (time) || (key > 0 && time < sm_accessor_get (times, key - 1, 0)))
        return FALSE;
      g_array_append_val (track->times, time);
    }

  for (gint64 element = subject; element < values->count; element += n_subjects)
    for (gint i = 0; i < size; i++)
      {
        gfloat value = sm_accessor_get (values, element, i);

        if (! isfinite (value))
          return FALSE;
        g_array_append_val (track->values, value);
      }

  return TRUE;
}

static gboolean
add_channel (SmGltfReader *reader, guint motion, guint index, GArray *tracks, GError **error)
{
  SmGltf      *gltf = reader->gltf;
  JsonObject  *animation = sm_gltf_item (gltf, "animations", motion);
  JsonObject  *channel = sm_json_object_at (sm_json_array (animation, "channels"), index);
  JsonObject  *sampler = sm_json_object_at (sm_json_array (animation, "samplers"),
                                            sm_json_int (channel, "sampler", -1));
  const gchar *interpolation = sm_json_string (sampler, "interpolation");
  Subjects     subjects = find_subjects (reader, sm_json_object (channel, "target"));
  SmCurve      curve = g_str_equal (interpolation, "CUBICSPLINE") ? SM_CURVE_CUBIC
                       : g_str_equal (interpolation, "STEP")      ? SM_CURVE_STEP
                                                                  : SM_CURVE_LINEAR;
  gboolean     fractions = ! subjects.is_switch && (subjects.property == SM_PROPERTY_ROTATION ||
                                                subjects.property == SM_PROPERTY_WEIGHT);
  g_auto (SmAccessor) times = { 0 };
  g_auto (SmAccessor) values = { 0 };

  if (subjects.count == 0)
    return TRUE;

  if (! sm_accessor_open (&times, gltf, sampler, "input", 1, FALSE, error) ||
      ! sm_accessor_open (&values, gltf, sampler, "output", sm_property_size (subjects.property),
                          fractions, error))
    return FALSE;
  if (! times.data ||
      values.count != times.count * subjects.count * (curve == SM_CURVE_CUBIC ? 3 : 1))
    return fail_damaged (gltf, motion, index, error);
  if (! sm_gltf_charge (
          gltf, values.count * (gint64) (sizeof (gdouble) + values.width * sizeof (gfloat)), error))
    return FALSE;

  for (gint i = 0; i < subjects.count; i++)
    if (! fill_track (sm_tracks_add (tracks, subjects.property, subjects.first + i, curve), &times,
                      &values, i, subjects.count))
      return fail_damaged (gltf, motion, index, error);

  return TRUE;
}

gboolean
sm_gltf_read_motions (SmGltfReader *reader, GError **error)
{
  for (guint i = 0; i < sm_json_length (sm_json_array (reader->gltf->root, "animations")); i++)
    {
      JsonObject        *animation = sm_gltf_item (reader->gltf, "animations", i);
      g_autoptr (GArray) tracks = sm_tracks_new ();

      for (guint j = 0; j < sm_json_length (sm_json_array (animation, "channels")); j++)
        if (! add_channel (reader, i, j, tracks, error))
          return FALSE;

      sm_builder_add_motion (reader->builder, sm_json_string (animation, "name"),
                             g_steal_pointer (&tracks), 0);
    }

  return TRUE;
}
