/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/vat/sidecar.h"

#include <glib/gi18n-lib.h>
#include <json-glib/json-glib.h>
#include <math.h>

#include "core/base/error.h"
#include "core/io/file.h"

#define CLASSIC_KEY     "skinmap-classic"
#define CLASSIC_VERSION 1
#define MAX_OFFSET      1e12
#define MIN_FPS         0.001
#define MAX_FPS         10000

static JsonObject *
get_object (JsonNode *node)
{
  return node && JSON_NODE_HOLDS_OBJECT (node) ? json_node_get_object (node) : NULL;
}

/* NaN for anything else, which fails every test of range. */
static gdouble
get_number (JsonNode *node)
{
  GType type = node ? json_node_get_value_type (node) : G_TYPE_INVALID;

  return type == G_TYPE_INT64 || type == G_TYPE_DOUBLE ? json_node_get_double (node) : NAN;
}

/* 0 unless the member is a whole number from 1 to @maximum. */
static gint
get_count (JsonObject *object, const gchar *key, gint maximum)
{
  gdouble value = get_number (json_object_get_member (object, key));

  return value >= 1 && value <= maximum && value == floor (value) ? (gint) value : 0;
}

static gboolean
read_vector (JsonObject *remap, const gchar *key, SmVector *vector, GError **error)
{
  JsonNode  *node = json_object_get_member (remap, key);
  JsonArray *array = node && JSON_NODE_HOLDS_ARRAY (node) ? json_node_get_array (node) : NULL;
  gboolean   three = array && json_array_get_length (array) == 3;
  gdouble    values[3];

  for (guint i = 0; i < 3; i++)
    {
      values[i] = three ? get_number (json_array_get_element (array, i)) : NAN;
      if (! (fabs (values[i]) <= MAX_OFFSET))
        return sm_fail (error, SM_ERROR_INPUT, _ ("“%s” must be a list of three numbers."), key);
    }

  *vector = (SmVector) { values[0], values[1], values[2] };

  return TRUE;
}

static gboolean
read_clip (SmVatLayout *layout, const gchar *name, JsonObject *entry, GError **error)
{
  gint      start = entry ? get_count (entry, "startFrame", layout->n_frames) : 0;
  gint      end = entry ? get_count (entry, "endFrame", layout->n_frames) : 0;
  SmVatClip clip = { (gchar *) name, start - 1, end - start + 1, SM_CLOCK_DEFAULT_FPS, TRUE };
  JsonNode *looping;

  if (start == 0 || end < start)
    return sm_fail (error, SM_ERROR_INPUT,
                    _ ("The clip “%s” needs a “startFrame” and an “endFrame” from 1 to %d, "
                       "in that order."),
                    name, layout->n_frames);

  if (json_object_has_member (entry, "framerate"))
    clip.fps = get_number (json_object_get_member (entry, "framerate"));
  if (! (clip.fps >= MIN_FPS && clip.fps <= MAX_FPS))
    return sm_fail (error, SM_ERROR_INPUT,
                    _ ("The “framerate” of the clip “%s” must be a number above 0, up to %d."),
                    name, MAX_FPS);

  looping = json_object_get_member (entry, "looping");
  if (looping && json_node_get_value_type (looping) == G_TYPE_BOOLEAN)
    clip.looping = json_node_get_boolean (looping);

  sm_vat_layout_add_clip (layout, &clip);

  return TRUE;
}

static gboolean
read_clips (SmVatLayout *layout, JsonNode *node, GError **error)
{
  JsonObject    *clips = get_object (node);
  JsonObjectIter iter;
  const gchar   *name;
  JsonNode      *entry;

  if (! node || JSON_NODE_HOLDS_NULL (node))
    return TRUE;
  if (! clips)
    return sm_fail (error, SM_ERROR_INPUT, _ ("“animations” must list the clips by name."));

  json_object_iter_init_ordered (&iter, clips);
  while (json_object_iter_next_ordered (&iter, &name, &entry))
    if (! read_clip (layout, name, get_object (entry), error))
      return FALSE;

  return TRUE;
}

static gboolean
read_layout (SmVatLayout *layout, JsonObject *root, GError **error)
{
  JsonObject *remap = root ? get_object (json_object_get_member (root, "os-remap")) : NULL;

  if (! remap)
    return sm_fail (error, SM_ERROR_INPUT, _ ("It has no “os-remap” section."));

  if (! read_vector (remap, "Min", &layout->min, error) ||
      ! read_vector (remap, "Max", &layout->max, error))
    return FALSE;

  if (layout->min.x > layout->max.x || layout->min.y > layout->max.y ||
      layout->min.z > layout->max.z)
    return sm_fail (error, SM_ERROR_INPUT, _ ("“Min” must not be above “Max”."));

  layout->n_frames = get_count (remap, "Frames", SM_VAT_MAX_SIDE);
  if (layout->n_frames == 0)
    return sm_fail (error, SM_ERROR_INPUT, _ ("“Frames” must be a whole number from 1 to %d."),
                    SM_VAT_MAX_SIDE);

  layout->classic = get_count (root, CLASSIC_KEY, CLASSIC_VERSION) > 0;

  return read_clips (layout, json_object_get_member (root, "animations"), error);
}

/* Artists type OpenVAT's clips in by hand, and leave a comma after the last. */
static void
blank_trailing_commas (gchar *text, gsize size)
{
  gboolean in_string = FALSE;
  gchar   *comma = NULL;

  for (gsize i = 0; i < size; i++)
    if (in_string)
      {
        in_string = text[i] != '"';
        i += text[i] == '\\';
      }
    else if (! g_ascii_isspace (text[i]))
      {
        if (comma && (text[i] == '}' || text[i] == ']'))
          *comma = ' ';

        comma = text[i] == ',' ? &text[i] : NULL;
        in_string = text[i] == '"';
      }
}

SmVatLayout *
sm_sidecar_parse (const gchar *text, gsize size, const gchar *name, GError **error)
{
  g_autoptr (SmVatLayout) layout = sm_vat_layout_new ();
  g_autoptr (JsonParser)  parser = json_parser_new ();
  g_autoptr (GString)     copy = g_string_new_len (text, size);
  g_autoptr (GError)      cause = NULL;

  blank_trailing_commas (copy->str, copy->len);
  if (json_parser_load_from_data (parser, copy->str, copy->len, &cause) &&
      read_layout (layout, get_object (json_parser_get_root (parser)), &cause))
    return g_steal_pointer (&layout);

  /* JSON-GLib puts a stand-in for the file's name before the line and column. */
  g_string_assign (copy, cause ? cause->message : "");
  if (g_str_has_prefix (copy->str, "<data>"))
    g_string_replace (copy, "<data>", name, 1);

  sm_fail (error, SM_ERROR_INPUT, _ ("The sidecar “%s” is malformed. Mend it or bake again.\n%s"),
           name, copy->str);

  return NULL;
}

SmVatLayout *
sm_sidecar_load (GFile *file, GError **error)
{
  g_autofree gchar            *name = sm_file_display_name (file);
  g_autofree gchar            *text = g_malloc (SM_SIDECAR_MAX_SIZE + 1);
  g_autoptr (GFileInputStream) stream = g_file_read (file, NULL, error);
  gsize                        size;

  if (! stream || ! g_input_stream_read_all (G_INPUT_STREAM (stream), text, SM_SIDECAR_MAX_SIZE + 1,
                                             &size, NULL, error))
    return NULL;

  if (size > SM_SIDECAR_MAX_SIZE)
    {
      sm_fail (error, SM_ERROR_LIMIT, _ ("“%s” is larger than 1 MiB, and so is not a sidecar."),
               name);
      return NULL;
    }

  return sm_sidecar_parse (text, size, name, error);
}

static JsonArray *
vector_to_json (SmVector vector)
{
  JsonArray *array = json_array_new ();

  json_array_add_double_element (array, vector.x);
  json_array_add_double_element (array, vector.y);
  json_array_add_double_element (array, vector.z);

  return array;
}

static JsonObject *
clip_to_json (const SmVatClip *clip)
{
  JsonObject *entry = json_object_new ();

  json_object_set_int_member (entry, "startFrame", clip->first + 1);
  json_object_set_int_member (entry, "endFrame", clip->first + clip->count);

  /* OpenVAT writes a whole number here, which typed readers may insist on. */
  if (clip->fps == floor (clip->fps))
    json_object_set_int_member (entry, "framerate", (gint64) clip->fps);
  else
    json_object_set_double_member (entry, "framerate", clip->fps);

  json_object_set_boolean_member (entry, "looping", clip->looping);

  return entry;
}

gchar *
sm_sidecar_to_string (const SmVatLayout *layout)
{
  g_autoptr (JsonObject) root = json_object_new ();
  g_autoptr (JsonNode)   node = json_node_init_object (json_node_alloc (), root);
  JsonObject            *remap = json_object_new ();
  JsonObject            *clips = json_object_new ();

  json_object_set_array_member (remap, "Min", vector_to_json (layout->min));
  json_object_set_array_member (remap, "Max", vector_to_json (layout->max));
  json_object_set_int_member (remap, "Frames", layout->n_frames);

  for (guint i = 0; i < layout->clips->len; i++)
    json_object_set_object_member (clips, sm_vat_layout_clip (layout, i)->name,
                                   clip_to_json (sm_vat_layout_clip (layout, i)));

  if (layout->classic)
    json_object_set_int_member (root, CLASSIC_KEY, CLASSIC_VERSION);
  json_object_set_object_member (root, "os-remap", remap);
  json_object_set_object_member (root, "animations", clips);

  return json_to_string (node, TRUE);
}
