/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/model/load/gltf.h"

/* By SmProperty. */
static const gchar *const paths[] = { "translation", "rotation", "scale", "weights" };

/* -1 for a node that is not in the scene. */
static gint
find_node (const SmLoader *loader, JsonObject *node)
{
  return node ? sm_loader_find_node (loader, sm_json_string (node, "name")) : -1;
}

static void
read_defaults (const SmGltf *gltf, SmLoader *loader)
{
  SmRig      *rig = loader->model->rig;
  JsonObject *original;

  for (gint i = 0; (original = sm_gltf_item (gltf, "nodes", i)); i++)
    {
      gint        index = find_node (loader, original);
      SmNode     *node = index < 0 ? NULL : sm_rig_node (rig, index);
      JsonObject *mesh = sm_gltf_item (gltf, "meshes", sm_json_index (original, "mesh", -1));
      JsonArray  *own_weights = sm_json_array (original, "weights");

      if (! node)
        continue;

      for (SmProperty property = 0; property < SM_PROPERTY_WEIGHT; property++)
        sm_json_read_numbers (sm_json_array (original, paths[property]),
                              sm_property_size (property), node->defaults[property]);

      if (node->n_weights > 0)
        sm_json_read_numbers (own_weights ? own_weights : sm_json_array (mesh, "weights"),
                              node->n_weights,
                              &g_array_index (rig->weights, gdouble, node->first_weight));
    }
}

static gboolean
are_finite (const GArray *numbers, gboolean rising)
{
  const gfloat *number = (const gfloat *) numbers->data;

  for (guint i = 0; i < numbers->len; i++)
    if (! isfinite (number[i]) || (rising && i > 0 && number[i] < number[i - 1]))
      return FALSE;

  return TRUE;
}

/* One sampler holds the weights of all of a node's targets, interleaved. Returns FALSE if it is
 * malformed. */
static gboolean
add_tracks (const SmGltf *gltf,
            JsonObject   *sampler,
            SmProperty    property,
            gint          first_subject,
            gint          n_subjects,
            GArray       *tracks)
{
  const gchar       *interpolation = sm_json_string (sampler, "interpolation");
  SmCurve            curve = g_str_equal (interpolation, "STEP")          ? SM_CURVE_STEP
                             : g_str_equal (interpolation, "CUBICSPLINE") ? SM_CURVE_CUBIC
                                                                          : SM_CURVE_LINEAR;
  g_autoptr (GArray) times = sm_gltf_read_accessor (gltf, sm_json_index (sampler, "input", -1));
  g_autoptr (GArray) values = sm_gltf_read_accessor (gltf, sm_json_index (sampler, "output", -1));
  gsize              size = sm_property_size (property), n_values;

  if (! times || ! values || ! are_finite (times, TRUE) || ! are_finite (values, FALSE))
    return FALSE;

  n_values = (gsize) times->len * (curve == SM_CURVE_CUBIC ? 3 : 1);
  if (values->len != n_values * n_subjects * size)
    return FALSE;

  for (gint subject = 0; subject < n_subjects; subject++)
    {
      SmTrack *track = sm_tracks_add (tracks, property, first_subject + subject, curve);

      for (guint i = 0; i < times->len; i++)
        g_array_append_vals (track->times, &(gdouble) { g_array_index (times, gfloat, i) }, 1);
      for (gsize i = 0; i < n_values; i++)
        g_array_append_vals (track->values,
                             &g_array_index (values, gfloat, (i * n_subjects + subject) * size),
                             size);
    }

  return TRUE;
}

static gboolean
add_channel (const SmGltf   *gltf,
             const SmLoader *loader,
             JsonObject     *animation,
             JsonObject     *channel,
             GArray         *tracks)
{
  JsonObject  *target = sm_json_object (channel, "target");
  JsonObject  *sampler = sm_json_object_at (sm_json_array (animation, "samplers"),
                                            sm_json_index (channel, "sampler", -1));
  const gchar *path = sm_json_string (target, "path");
  gint index = find_node (loader, sm_gltf_item (gltf, "nodes", sm_json_index (target, "node", -1)));
  const SmNode *node = index < 0 ? NULL : sm_rig_node (loader->model->rig, index);

  for (SmProperty property = 0; property < SM_PROPERTY_WEIGHT; property++)
    if (g_str_equal (path, paths[property]))
      return ! node || add_tracks (gltf, sampler, property, index, 1, tracks);

  if (g_str_equal (path, paths[SM_PROPERTY_WEIGHT]))
    return ! node || node->n_weights == 0 ||
           add_tracks (gltf, sampler, SM_PROPERTY_WEIGHT, node->first_weight, node->n_weights,
                       tracks);

  sm_report_warn (loader->report, _ ("Tracks of the glTF extension %s are ignored."),
                  "KHR_animation_pointer");

  return TRUE;
}

gboolean
sm_gltf_load_clips (const SmGltf *gltf, SmLoader *loader, GError **error)
{
  JsonObject *animation, *channel;

  read_defaults (gltf, loader);

  if (sm_input_mentions (gltf->input, "EXT_mesh_gpu_instancing"))
    sm_report_warn (loader->report, _ ("Copies made by the glTF extension %s are left out."),
                    "EXT_mesh_gpu_instancing");

  for (gint i = 0; (animation = sm_json_object_at (gltf->animations, i)); i++)
    {
      g_autoptr (GArray) tracks = sm_tracks_new ();

      for (gint j = 0; (channel = sm_json_object_at (sm_json_array (animation, "channels"), j));
           j++)
        if (! add_channel (gltf, loader, animation, channel, tracks))
          {
            g_autofree gchar *place = g_strdup_printf ("animations[%d].channels[%d]", i, j);

            return sm_input_damaged (gltf->input, place, error);
          }

      sm_loader_add_clip (loader, sm_json_string (animation, "name"), g_steal_pointer (&tracks), 0);
    }

  return TRUE;
}
