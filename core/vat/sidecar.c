/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/vat/sidecar.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/base/error.h"
#include "core/io/file.h"
#include "core/io/json.h"

#define CLASSIC_KEY     "skinmap-classic"
#define CLASSIC_VERSION 1
#define MAX_OFFSET      1e12
#define MIN_FPS         0.001
#define MAX_FPS         10000

/* 0 unless the member is a whole number from 1 to @maximum. */
static gint
get_count (JsonObject *object, const gchar *key, gint maximum)
{
  gint64 value = sm_json_int (object, key, 0);

  return value >= 1 && value <= maximum ? (gint) value : 0;
}

static gboolean
read_vector (JsonObject *remap, const gchar *key, SmVector *vector, GError **error)
{
  gdouble values[3];

  if (! sm_json_read_numbers (sm_json_array (remap, key), 3, values) ||
      fmax (fabs (values[0]), fmax (fabs (values[1]), fabs (values[2]))) > MAX_OFFSET)
    return sm_fail (error, SM_ERROR_INPUT, _ ("“%s” must be a list of three numbers."), key);

  *vector = (SmVector) { values[0], values[1], values[2] };

  return TRUE;
}

static gboolean
read_clip (SmVatLayout *layout, const gchar *name, JsonObject *entry, GError **error)
{
  gint   start = get_count (entry, "startFrame", layout->n_frames);
  gint   end = get_count (entry, "endFrame", layout->n_frames);
  SmClip clip = { .name = name,
                  .fps = SM_CLOCK_DEFAULT_FPS,
                  .frame_count = end - start + 1,
                  .first_cells = { start - 1 } };

  if (start == 0 || end < start)
    return sm_fail (error, SM_ERROR_INPUT,
                    _ ("The clip “%s” needs a “startFrame” and an “endFrame” from 1 to %d, "
                       "in that order."),
                    name, layout->n_frames);

  if (json_object_has_member (entry, "framerate"))
    clip.fps = sm_json_as_number (json_object_get_member (entry, "framerate"));
  if (! (clip.fps >= MIN_FPS && clip.fps <= MAX_FPS))
    return sm_fail (error, SM_ERROR_INPUT,
                    _ ("The “framerate” of the clip “%s” must be a number above 0, up to %d."),
                    name, MAX_FPS);

  clip.loop = sm_json_boolean (entry, "looping", TRUE);
  sm_vat_layout_add_clip (layout, &clip);

  return TRUE;
}

static gboolean
read_clips (SmVatLayout *layout, JsonNode *node, GError **error)
{
  JsonObject    *clips = sm_json_as_object (node);
  JsonObjectIter iter;
  const gchar   *name;
  JsonNode      *entry;

  if (! node || JSON_NODE_HOLDS_NULL (node))
    return TRUE;
  if (! clips)
    return sm_fail (error, SM_ERROR_INPUT, _ ("“animations” must list the clips by name."));

  json_object_iter_init_ordered (&iter, clips);
  while (json_object_iter_next_ordered (&iter, &name, &entry))
    if (! read_clip (layout, name, sm_json_as_object (entry), error))
      return FALSE;

  return TRUE;
}

static gboolean
read_layout (SmVatLayout *layout, JsonObject *root, GError **error)
{
  JsonObject *remap = sm_json_object (root, "os-remap");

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
  g_autoptr (JsonObject)  root = NULL;
  g_autoptr (GString)     copy = g_string_new_len (text, size);
  g_autoptr (GError)      cause = NULL;

  blank_trailing_commas (copy->str, copy->len);
  root = sm_json_parse (copy->str, copy->len, name, &cause);
  if (root && read_layout (layout, root, &cause))
    return g_steal_pointer (&layout);

  sm_fail (error, SM_ERROR_INPUT, _ ("The sidecar “%s” is malformed. Mend it or bake again.\n%s"),
           name, cause->message);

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

static void
write_vector (JsonObject *remap, const gchar *key, SmVector vector)
{
  sm_json_set_numbers (remap, key, (gdouble[]) { vector.x, vector.y, vector.z }, 3);
}

static void
write_clip (JsonObject *clips, const SmClip *clip)
{
  JsonObject *entry = sm_json_add_object (clips, clip->name);

  json_object_set_int_member (entry, "startFrame", clip->first_cells[0] + 1);
  json_object_set_int_member (entry, "endFrame", clip->first_cells[0] + clip->frame_count);
  sm_json_set_number (entry, "framerate", clip->fps);
  json_object_set_boolean_member (entry, "looping", clip->loop);
}

gchar *
sm_sidecar_to_string (const SmVatLayout *layout)
{
  g_autoptr (JsonObject) root = json_object_new ();
  JsonObject            *remap, *clips;

  if (layout->classic)
    json_object_set_int_member (root, CLASSIC_KEY, CLASSIC_VERSION);

  remap = sm_json_add_object (root, "os-remap");
  write_vector (remap, "Min", layout->min);
  write_vector (remap, "Max", layout->max);
  json_object_set_int_member (remap, "Frames", layout->n_frames);

  clips = sm_json_add_object (root, "animations");
  for (guint i = 0; i < layout->clips->len; i++)
    write_clip (clips, sm_vat_layout_clip (layout, i));

  return sm_json_to_string (root, TRUE);
}
