/* SPDX-License-Identifier: GPL-3.0-or-later */

/* GIMP would offer one character's folder to the next, and save its path in the XCF. So Export
 * keeps such settings itself: in the profile, under the character's marks. */

#include "plugin/procedures/export.h"

#include "core/io/file.h"
#include "core/io/json.h"
#include "core/io/marks.h"
#include "plugin/gimp/documents/character-layers.h"
#include "plugin/gimp/documents/pairing.h"
#include "plugin/gimp/documents/profile.h"
#include "plugin/gimp/documents/record.h"
#include "plugin/gimp/documents/settings.h"
#include "plugin/gimp/pixels/layers.h"

/* This holds JSON with its "version" and the latest "characters". Each has its "marks", and its
 * "output", "skins", "prefix" and frame size. */
#define FILE_NAME      "skinmap-exports.json"
#define VERSION        1
#define MAX_CHARACTERS 500
#define OUTPUT_ENDING  "-export"

static const struct
{
  const gchar *name;
  gboolean     profile_only;
} settings[] = {
  { "output", TRUE }, { "skins", TRUE },  { "prefix", TRUE },
  { "frame-width" },  { "frame-height" }, { "sockets" },
};

static GType
type_of (const SmCall *call, const gchar *name)
{
  return g_object_class_find_property (G_OBJECT_GET_CLASS (call->config), name)->value_type;
}

/* Empty for a setting that is not set. */
static gchar *
get_text (const SmCall *call, const gchar *name)
{
  g_auto (GValue) value = G_VALUE_INIT;

  g_object_get_property (G_OBJECT (call->config), name, &value);
  if (G_VALUE_HOLDS_INT (&value))
    return g_strdup_printf ("%.0d", g_value_get_int (&value));
  if (! g_value_peek_pointer (&value))
    return g_strdup ("");
  if (G_VALUE_HOLDS (&value, G_TYPE_STRV))
    return g_strjoinv ("\n", g_value_get_boxed (&value));

  return G_VALUE_HOLDS_STRING (&value) ? g_value_dup_string (&value)
                                       : g_file_get_uri (g_value_get_object (&value));
}

static void
set_text (const SmCall *call, const gchar *name, const gchar *text)
{
  GType             type = type_of (call, name);
  g_autoptr (GFile) file = type == G_TYPE_FILE && *text ? g_file_new_for_uri (text) : NULL;
  g_auto (GStrv)    lines = g_strsplit (text, "\n", -1);

  if (type == G_TYPE_INT)
    g_object_set (call->config, name, (gint) g_ascii_strtoll (text, NULL, 10), NULL);
  else if (type == G_TYPE_STRV)
    g_object_set (call->config, name, lines, NULL);
  else
    g_object_set (call->config, name, type == G_TYPE_FILE ? (gconstpointer) file : text, NULL);
}

/* A new render is the same character if it has the same name. Another clip's has its own files. */
static gchar *
identify (GimpDrawable *map)
{
  GString             *marks = g_string_new (NULL);
  g_autoptr (SmRecord) record = sm_drawable_peek_record (map);
  g_autofree gchar    *name = sm_drawable_stem (map);
  g_autofree gchar    *id = sm_character_get_id (map);

  if (id)
    {
      sm_marks_add (marks, "character %s", id);
    }
  else
    {
      sm_layer_add_marks (map, TRUE, marks);
      sm_marks_add_named (marks, record->source, name);
    }

  return g_string_free (marks, FALSE);
}

static JsonObject *
find (JsonObject *root, GimpDrawable *map)
{
  JsonArray        *list = sm_json_array (root, "characters");
  g_autofree gchar *marks = list && map && sm_drawable_exists (map) ? identify (map) : NULL;

  for (guint i = 0; marks && i < sm_json_length (list); i++)
    if (sm_marks_overlap (marks, sm_json_string (sm_json_object_at (list, i), "marks")))
      return sm_json_object_at (list, i);

  return NULL;
}

/* A character that has been saved needs no folder chosen: one lies beside its file. */
static gchar *
suggest_output (GimpDrawable *map)
{
  g_autoptr (GFile) xcf = map && sm_drawable_exists (map) && sm_drawable_find_character (map)
                              ? gimp_image_get_xcf_file (gimp_item_get_image (GIMP_ITEM (map)))
                              : NULL;
  g_autoptr (GFile) parent = xcf ? g_file_get_parent (xcf) : NULL;
  g_autofree gchar *stem = parent ? sm_file_display_stem (xcf) : NULL;
  g_autofree gchar *name = stem ? g_strconcat (stem, OUTPUT_ENDING, NULL) : NULL;
  g_autoptr (GFile) output = name ? g_file_get_child_for_display_name (parent, name, NULL) : NULL;

  return output ? g_file_get_uri (output) : g_strdup ("");
}

/* The value that a setting starts with for a @map, which may be NULL. */
static gchar *
recall (const SmCall *call, JsonObject *root, GimpDrawable *map, const gchar *name)
{
  JsonObject  *entry = find (root, map);
  const gchar *stored = sm_json_string (entry, name);

  return ! *stored && g_str_equal (name, "output") &&
                 (entry || call->run_mode == GIMP_RUN_INTERACTIVE)
             ? suggest_output (map)
             : g_strdup (stored);
}

void
sm_export_recall_other (SmCall *call, GimpDrawable *old, GimpDrawable *map)
{
  g_autoptr (JsonObject) root = sm_profile_load (FILE_NAME, VERSION);

  for (gsize i = 0; i < G_N_ELEMENTS (settings); i++)
    {
      const gchar      *name = settings[i].name;
      g_autofree gchar *shown = get_text (call, name);
      g_autofree gchar *before = recall (call, root, old, name);
      g_autofree gchar *after = recall (call, root, map, name);

      if (! *shown || g_str_equal (shown, before))
        set_text (call, name, after);
    }
}

void
sm_export_recall (SmCall *call)
{
  g_autoptr (GObject) map = NULL;
  g_autofree gchar   *last_map = get_text (call, "last-map");
  gboolean            from_own_image;

  g_object_get (call->config, "map", &map, NULL);
  from_own_image = map && gimp_item_get_image (GIMP_ITEM (map)) == call->image &&
                   sm_image_has_settings (call->image, call->description->name);

  /* GIMP has loaded the settings of the last run, whichever character's that was. */
  if (call->run_mode == GIMP_RUN_INTERACTIVE && *last_map && ! from_own_image)
    for (gsize i = 0; i < G_N_ELEMENTS (settings); i++)
      set_text (call, settings[i].name, "");

  sm_export_recall_other (call, NULL, (GimpDrawable *) map);
}

void
sm_export_remember (SmCall *call)
{
  const SmExportArguments *arguments = call->arguments;
  g_autoptr (JsonObject)   old = sm_profile_load (FILE_NAME, VERSION);
  g_autoptr (JsonObject)   root = json_object_new ();
  g_autofree gchar        *marks = identify (arguments->inputs.picked.map);
  g_autofree gchar        *suggested = suggest_output (arguments->inputs.picked.map);
  JsonArray               *others = sm_json_array (old, "characters");
  JsonArray               *list = sm_json_add_array (root, "characters");
  JsonObject              *entry = sm_json_append_object (list);

  json_object_set_int_member (root, "version", VERSION);
  json_object_set_string_member (entry, "marks", marks);
  for (gsize i = 0; i < G_N_ELEMENTS (settings); i++)
    {
      g_autofree gchar *value = get_text (call, settings[i].name);

      /* A copy that is saved under another name has the same marks, but gets a folder of its own.
       */
      json_object_set_string_member (entry, settings[i].name,
                                     g_str_equal (value, suggested) ? "" : value);
      if (settings[i].profile_only)
        set_text (call, settings[i].name, "");
    }

  for (guint i = 0; i < sm_json_length (others) && sm_json_length (list) < MAX_CHARACTERS; i++)
    {
      JsonObject *other = sm_json_object_at (others, i);

      if (other && ! g_str_equal (marks, sm_json_string (other, "marks")))
        json_array_add_object_element (list, json_object_ref (other));
    }

  sm_profile_save (FILE_NAME, root);
}
