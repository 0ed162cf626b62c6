/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Prints what the core makes of a model as a body: a line of JSON, and then raw numbers. Those are
 * the triangles, and for the rest pose and each moment, the nodes' matrices and the vertices.
 *
 * Usage: dump-body MODEL [clips FILE | bone ROLE NODE | prop FILE BONE | at CLIP SHARE]... */

#include <stdio.h>

#include "core/io/json.h"
#include "core/model/props/prop.h"
#include "core/model/retarget/stance.h"

static gboolean
adopt (SmModel *model, const gchar *path, SmReport *report, GError **error)
{
  g_autoptr (GFile)   file = g_file_new_for_commandline_arg (path);
  g_autoptr (SmModel) source =
      sm_model_load (file, SM_LOAD_MOTIONS_ONLY | SM_LOAD_ALONE, NULL, NULL, error);

  return source && sm_model_adopt_motions (model, source, "clips", report, error);
}

/* An empty @on takes the suggested bone. */
static gboolean
attach (SmModel *model, const gchar *path, const gchar *on, GError **error)
{
  g_autoptr (GFile)      file = g_file_new_for_commandline_arg (path);
  g_autoptr (SmModel)    prop = sm_model_load (file, SM_LOAD_ALONE, NULL, NULL, error);
  g_autoptr (SmSkeleton) skeleton = sm_skeleton_new (model, NULL);
  SmItemKind             kind = prop ? sm_prop_find_kind (prop, "") : SM_KIND_UNKNOWN;
  SmMount                mount;

  sm_skeleton_prefer_bind_pose (skeleton);

  return prop &&
         sm_mount_find (&mount, skeleton, prop, kind,
                        *on ? on : sm_prop_suggest_bone (skeleton, kind), error) &&
         sm_model_add_prop (model, prop, prop->name, &mount, error);
}

static void
append_pose (GByteArray *numbers, const SmModel *model, const SmMotion *motion, gdouble share)
{
  g_autofree SmMatrix *worlds = g_new (SmMatrix, model->rig->nodes->len);
  g_autoptr (SmPose)   pose = sm_pose_new (model, NULL);
  gdouble              time = motion ? share * motion->duration : 0;

  sm_pose_place_nodes (model, motion, time, worlds);
  sm_pose_evaluate (pose, model, motion, time);
  g_byte_array_append (numbers, (guint8 *) worlds, model->rig->nodes->len * sizeof (SmMatrix));
  g_byte_array_append (numbers, (guint8 *) pose->positions, model->n_vertices * sizeof (SmVector));
}

static void
describe (JsonObject *result, const SmModel *model)
{
  g_autoptr (SmSkeleton) skeleton = sm_skeleton_new (model, NULL);
  JsonObject            *roles = sm_json_add_object (result, "roles");
  JsonArray             *nodes = sm_json_add_array (result, "nodes"),
            *clips = sm_json_add_array (result, "clips");
  JsonObject *parts = sm_json_add_object (result, "part_ends");

  for (gint node = 0; node < skeleton->n_nodes; node++)
    json_array_add_string_element (nodes, sm_rig_node (model->rig, node)->name);
  for (gint role = 0; role < SM_N_BONE_ROLES; role++)
    if (skeleton->bones[role] != SM_NO_NODE)
      json_object_set_int_member (roles, sm_bone_role_name (role), skeleton->bones[role]);
  for (gint i = 0; i < model->n_motions; i++)
    json_array_add_string_element (clips, model->motions[i].name);
  for (gint i = 0; i < model->n_parts; i++)
    json_object_set_int_member (parts, model->parts[i].name,
                                model->parts[i].first_vertex + model->parts[i].n_vertices);
  json_object_set_int_member (result, "n_triangles", model->n_triangles);
  json_object_set_int_member (result, "n_vertices", model->n_vertices);
}

static void
build (SmModel *model, gchar **words, SmReport *report, GError **error)
{
  for (; words[0] && words[1] && ! *error; words += g_str_equal (words[0], "clips") ? 2 : 3)
    if (g_str_equal (words[0], "clips"))
      adopt (model, words[1], report, error);
    else if (g_str_equal (words[0], "prop"))
      attach (model, words[1], words[2], error);
    else if (g_str_equal (words[0], "bone"))
      sm_model_choose_bone (model, sm_bone_role_parse (words[1]),
                            sm_model_find_node (model, words[2]));
}

int
main (int argc, char **argv)
{
  g_autoptr (GFile)      file = g_file_new_for_commandline_arg (argc > 1 ? argv[1] : "");
  g_autoptr (GError)     error = NULL;
  g_autoptr (SmReport)   report = sm_report_new ();
  g_autoptr (SmModel)    model = sm_model_load (file, 0, report, NULL, &error);
  g_autoptr (JsonObject) result = json_object_new ();
  g_autoptr (GByteArray) numbers = g_byte_array_new ();
  g_autofree gchar      *lines = NULL, *text = NULL;

  if (model)
    {
      build (model, argv + 2, report, &error);
      describe (result, model);
      g_byte_array_append (numbers, (guint8 *) model->triangles,
                           model->n_triangles * sizeof *model->triangles);
      append_pose (numbers, model, NULL, 0);
    }

  for (gint i = 2; i + 2 < argc && model && ! error; i++)
    if (g_str_equal (argv[i], "at"))
      append_pose (numbers, model, sm_model_find_motion (model, argv[i + 1], &error),
                   g_ascii_strtod (argv[i + 2], NULL));

  lines = sm_report_to_string (report);
  json_object_set_string_member (result, "error", error ? error->message : "");
  json_object_set_string_member (result, "report", lines);
  text = sm_json_to_string (result, FALSE);

  return puts (text) == EOF ||
         (numbers->len > 0 && fwrite (numbers->data, numbers->len, 1, stdout) != 1);
}
