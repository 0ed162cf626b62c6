/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Runs the core's baker or player without GIMP, and prints the outcome as JSON.
 *
 * Usage: vat-tool bake|play ARGUMENT=VALUE... [SECONDS...]
 *
 * The arguments are the procedures'. With no SECONDS, play gives the frames of vat-play's map.
 * An EXR texture is read from FILE.raw, which the tests make with OpenCV: its width and height as
 * two floats, then RGBA floats. */

#include <json-glib/json-glib.h>
#include <stdio.h>

#include "core/vat/open.h"
#include "core/vat/play.h"
#include "core/vat/save.h"

static void
set_option (const SmOption *option, const gchar *text, gpointer field)
{
  if (option->kind == SM_OPTION_CHOICE)
    while (! g_str_equal (option->choices[*(gint *) field].nick, text))
      ++*(gint *) field;
  else if (option->kind == SM_OPTION_INT || option->kind == SM_OPTION_BOOLEAN)
    *(gint *) field = g_ascii_strtoll (text, NULL, 10);
  else if (option->kind == SM_OPTION_DOUBLE)
    *(gdouble *) field = g_ascii_strtod (text, NULL);
  else if (option->kind == SM_OPTION_STRINGS)
    *(GStrv *) field = g_strsplit (text, ",", 0);
  else if (option->kind != SM_OPTION_STRING)
    *(GFile **) field = g_file_new_for_path (text);
  else
    {
      g_free (*(gchar **) field);
      *(gchar **) field = g_strdup (text);
    }
}

/* Returns the words that follow the arguments. */
static gchar **
read_options (gchar **words, const SmOption *table, gpointer values)
{
  sm_options_init (table, values);
  for (; *words && strchr (*words, '='); words++)
    {
      g_auto (GStrv)  pair = g_strsplit (*words, "=", 2);
      const SmOption *option = sm_option_find ((SmOptionGroup[]) { { table }, { NULL } }, pair[0]);

      set_option (option, pair[1], G_STRUCT_MEMBER_P (values, option->offset));
    }

  return words;
}

static void
bake (gchar **words, JsonObject *result, SmReport *report, GError **error)
{
  g_autoptr (GTimer)  timer = g_timer_new ();
  g_autoptr (SmModel) model = NULL;
  g_autoptr (GFile)   texture = NULL;
  SmBakeOptions       options = { 0 };

  read_options (words, sm_bake_options, &options);
  model = sm_model_load (options.model, 0, report, NULL, error);
  json_object_set_double_member (result, "loading", g_timer_elapsed (timer, NULL));

  g_timer_start (timer);
  texture = model ? sm_vat_bake_files (model, &options, report, NULL, error) : NULL;
  if (texture)
    json_object_set_double_member (result, "baking", g_timer_elapsed (timer, NULL));
  sm_options_clear (sm_bake_options, &options);
}

static SmSource *
open_raw (GFile *file, GError **error)
{
  g_autofree gchar    *path = g_strconcat (g_file_peek_path (file), ".raw", NULL);
  g_autofree gfloat   *data = NULL;
  g_autoptr (SmRaster) raster = NULL;

  if (! g_file_get_contents (path, (gchar **) &data, NULL, error))
    return NULL;

  raster = sm_raster_new (data[0], data[1], SM_DEPTH_FLOAT, error);
  memcpy (raster->data, data + 2, sm_raster_size (raster));

  return sm_source_new_for_raster (raster);
}

static const SmCodec raw_codec = { .open_stored = open_raw };

static void
add_vectors (JsonObject *result, const gchar *key, const SmVector *vectors, gint count)
{
  JsonArray *array;

  if (! json_object_has_member (result, key))
    json_object_set_array_member (result, key, json_array_new ());

  array = json_object_get_array_member (result, key);
  for (gint i = 0; i < count; i++)
    {
      json_array_add_double_element (array, vectors[i].x);
      json_array_add_double_element (array, vectors[i].y);
      json_array_add_double_element (array, vectors[i].z);
    }
}

static void
add_poses (const SmPlayback *playback, gchar **times, JsonObject *result, GError **error)
{
  g_autoptr (SmPose) pose = sm_pose_new (playback->vat->model, NULL);
  const SmClock     *clock = &playback->clock;
  SmFrames           frames = { .count = g_strv_length (times) };

  if (! *times && ! sm_playback_get_frames (playback, &frames, error))
    return;

  json_object_set_int_member (result, "count", frames.count);
  json_object_set_double_member (result, "fps", clock->fps);
  for (gint i = 0; i < frames.count; i++)
    {
      if (frames.pose)
        frames.pose (i, pose, frames.data);
      else
        sm_playback_pose (
            playback,
            sm_clock_blend (clock, g_ascii_strtod (times[i], NULL) * sm_clock_rate (clock)), pose);

      add_vectors (result, "positions", pose->positions, pose->n_vertices);
      add_vectors (result, "normals", pose->normals, pose->n_vertices);
    }
}

static void
play (gchar **words, JsonObject *result, SmReport *report, GError **error)
{
  SmPlayOptions            options = { 0 };
  gchar                  **times = read_options (words, sm_play_options, &options);
  g_autoptr (SmVatFileSet) set = sm_vat_file_set_find (options.vat, error);
  g_autoptr (SmVat)        vat = set ? sm_vat_open (set, &raw_codec, report, error) : NULL;
  g_autoptr (SmPlayback)   playback = vat ? sm_playback_new (vat, &options, error) : NULL;

  if (playback)
    add_poses (playback, times, result, error);

  sm_options_clear (sm_play_options, &options);
}

int
main (int argc, char **argv)
{
  g_autoptr (JsonObject) result = json_object_new ();
  g_autoptr (JsonNode)   root = json_node_init_object (json_node_alloc (), result);
  g_autoptr (SmReport)   report = sm_report_new ();
  g_autoptr (GError)     error = NULL;
  g_autofree gchar      *lines = NULL, *text = NULL;

  g_assert (argc > 1);

  (g_str_equal (argv[1], "bake") ? bake : play) (argv + 2, result, report, &error);
  lines = sm_report_to_string (report);
  json_object_set_string_member (result, "report", lines);
  json_object_set_string_member (result, "error", error ? error->message : "");
  text = json_to_string (root, FALSE);

  return fputs (text, stdout) == EOF;
}
