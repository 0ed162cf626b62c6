/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Prints what the core makes of a model, as JSON, for comparison with other tools.
 *
 * Usage: dump-poses MODEL [CLIP SECONDS...] */

#include <json-glib/json-glib.h>
#include <stdio.h>

#include "core/model/pose.h"

static JsonArray *
list_clips (const SmModel *model)
{
  JsonArray *clips = json_array_new ();

  for (gint i = 0; i < model->n_clips; i++)
    {
      JsonObject *clip = json_object_new ();

      json_object_set_string_member (clip, "name", model->clips[i].name);
      json_object_set_double_member (clip, "duration", model->clips[i].duration);
      json_object_set_double_member (clip, "fps", model->clips[i].fps);
      json_array_add_object_element (clips, clip);
    }

  return clips;
}

static JsonArray *
list_coordinates (const SmModel *model, const SmClip *clip, gdouble time)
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

int
main (int argc, char **argv)
{
  g_autoptr (GFile)    file = g_file_new_for_commandline_arg (argc > 1 ? argv[1] : "");
  g_autoptr (GError)   error = NULL;
  g_autoptr (SmReport) report = sm_report_new ();
  g_autoptr (SmModel)  model = sm_model_load (file, report, NULL, &error);
  g_autoptr (JsonNode) root = json_node_new (JSON_NODE_OBJECT);
  g_autofree gchar    *lines = sm_report_to_string (report), *text = NULL;
  const SmClip *clip = model && argc > 2 ? sm_model_find_clip (model, argv[2], &error) : NULL;
  JsonObject   *result = json_object_new ();
  JsonArray    *poses = json_array_new ();

  json_node_take_object (root, result);
  json_object_set_string_member (result, "error", error ? error->message : "");
  json_object_set_string_member (result, "report", lines);
  json_object_set_array_member (result, "poses", poses);
  if (model)
    json_object_set_array_member (result, "clips", list_clips (model));

  for (gint i = 3; clip && i < argc; i++)
    json_array_add_array_element (poses,
                                  list_coordinates (model, clip, g_ascii_strtod (argv[i], NULL)));

  text = json_to_string (root, FALSE);

  return puts (text) == EOF;
}
