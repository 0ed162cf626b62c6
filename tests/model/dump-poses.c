/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Prints what the core makes of a model, as JSON, for comparison with other tools.
 *
 * Usage: dump-poses MODEL [CLIP SECONDS... | --mesh] */

#include <stdio.h>

#include "core/io/json.h"
#include "core/model/pose.h"

static JsonArray *
list_clips (const SmModel *model)
{
  JsonArray *clips = json_array_new ();

  for (gint i = 0; i < model->n_motions; i++)
    {
      JsonObject *clip = json_object_new ();

      json_object_set_string_member (clip, "name", model->motions[i].name);
      json_object_set_double_member (clip, "duration", model->motions[i].duration);
      json_object_set_double_member (clip, "fps", model->motions[i].fps);
      json_array_add_object_element (clips, clip);
    }

  return clips;
}

static JsonArray *
list_coordinates (const SmModel *model, const SmMotion *clip, gdouble time)
{
  g_autoptr (SmPose) pose = sm_pose_new (model, NULL);
  JsonArray         *coordinates = json_array_new ();

  sm_pose_evaluate (pose, model, clip, time);
  for (gint v = 0; v < pose->n_vertices; v++)
    {
      json_array_add_double_element (coordinates, pose->positions[v].x);
      json_array_add_double_element (coordinates, pose->positions[v].y);
      json_array_add_double_element (coordinates, pose->positions[v].z);
    }

  return coordinates;
}

static void
add_mesh (JsonObject *result, const SmModel *model)
{
  g_autoptr (SmPose) pose = sm_pose_new (model, NULL);
  JsonArray         *corners = sm_json_add_array (result, "corners");
  JsonArray         *parts = sm_json_add_array (result, "parts");
  JsonArray         *materials = sm_json_add_array (result, "materials");

  sm_pose_evaluate (pose, model, NULL, 0);
  for (gint i = 0; i < 3 * model->n_triangles; i++)
    {
      guint32  v = model->triangles[i / 3][i % 3];
      SmVector point = pose->positions[v], normal = pose->normals[v];
      gfloat   numbers[] = { point.x,         point.y,  point.z,  model->uvs[v].u,
                             model->uvs[v].v, normal.x, normal.y, normal.z };

      for (gsize j = 0; j < G_N_ELEMENTS (numbers); j++)
        json_array_add_double_element (corners, numbers[j]);
    }

  for (gint i = 0; i < model->n_parts; i++)
    json_array_add_string_element (parts, model->parts[i].name);
  for (gint i = 0; i < model->n_materials; i++)
    json_array_add_string_element (materials, model->materials[i].name);
}

int
main (int argc, char **argv)
{
  g_autoptr (GFile)    file = g_file_new_for_commandline_arg (argc > 1 ? argv[1] : "");
  g_autoptr (GError)   error = NULL;
  g_autoptr (SmReport) report = sm_report_new ();
  g_autoptr (SmModel)  model = sm_model_load (file, 0, report, NULL, &error);
  g_autoptr (JsonNode) root = json_node_new (JSON_NODE_OBJECT);
  g_autofree gchar    *lines = sm_report_to_string (report), *text = NULL;
  gboolean             mesh = argc > 2 && g_str_equal (argv[2], "--mesh");
  const SmMotion      *clip =
      model && argc > 2 && ! mesh ? sm_model_find_motion (model, argv[2], &error) : NULL;
  JsonObject *result = json_object_new ();
  JsonArray  *poses = json_array_new ();

  json_node_take_object (root, result);
  json_object_set_string_member (result, "error", error ? error->message : "");
  json_object_set_string_member (result, "report", lines);
  json_object_set_array_member (result, "poses", poses);
  if (model)
    json_object_set_array_member (result, "clips", list_clips (model));
  if (model && mesh)
    add_mesh (result, model);

  for (gint i = 3; clip && i < argc; i++)
    json_array_add_array_element (poses,
                                  list_coordinates (model, clip, g_ascii_strtod (argv[i], NULL)));

  text = json_to_string (root, FALSE);

  return puts (text) == EOF;
}
