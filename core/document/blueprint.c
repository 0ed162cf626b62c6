/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A blueprint is stored as JSON. It has its "version", a random "id", the "recipe" with every
 * default settled, the "name" and "checksum" of its "files", the model's "meshes", and each
 * clip's seconds as "lengths". "scale", "origin", "cell", "pivot", "sheet" and "skin" are its
 * SmMeasures. "learned" is the SHA-256 of a learned map. */

#include "core/document/blueprint.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/document/record.h"
#include "core/io/marks.h"

#define VERSION 1

#define MAX_SHEET_PIXELS (64 << 20)
#define MAX_SKIN_SIDE    16384
#define MAX_FILES        4096

static void
clear_file (gpointer data)
{
  SmStoredFile *file = data;

  g_free (file->name);
  g_free (file->checksum);
  g_clear_pointer (&file->bundle, sm_bundle_unref);
}

SmBlueprint *
sm_blueprint_new (const gchar *id)
{
  SmBlueprint *blueprint = g_atomic_rc_box_new0 (SmBlueprint);

  blueprint->id = id ? g_strdup (id) : g_uuid_string_random ();
  blueprint->files = g_array_new (FALSE, FALSE, sizeof (SmStoredFile));
  blueprint->lengths = g_array_new (FALSE, TRUE, sizeof (gdouble));
  g_array_set_clear_func (blueprint->files, clear_file);

  return blueprint;
}

SmBlueprint *
sm_blueprint_ref (SmBlueprint *blueprint)
{
  return g_atomic_rc_box_acquire (blueprint);
}

static void
clear_blueprint (gpointer data)
{
  SmBlueprint *blueprint = data;

  g_free (blueprint->id);
  g_clear_pointer (&blueprint->recipe, json_object_unref);
  g_array_unref (blueprint->files);
  g_clear_pointer (&blueprint->layout, g_bytes_unref);
  g_free (blueprint->learned);
  g_clear_pointer (&blueprint->body, sm_raster_unref);
  g_strfreev (blueprint->meshes);
  g_array_unref (blueprint->lengths);
}

void
sm_blueprint_unref (SmBlueprint *blueprint)
{
  g_atomic_rc_box_release_full (blueprint, clear_blueprint);
}

void
sm_blueprint_add_file (SmBlueprint *blueprint, const SmStoredFile *file)
{
  SmStoredFile copy = { g_strdup (file->name), g_strdup (file->checksum),
                        file->bundle ? sm_bundle_ref (file->bundle) : NULL };

  g_array_append_val (blueprint->files, copy);
}

const SmStoredFile *
sm_blueprint_find_file (const SmBlueprint *blueprint, const gchar *name)
{
  for (guint i = blueprint ? blueprint->files->len : 0; i-- > 0;)
    if (g_str_equal (sm_blueprint_file (blueprint, i)->name, name))
      return sm_blueprint_file (blueprint, i);

  return NULL;
}

gboolean
sm_stored_file_check (const SmStoredFile *file, GError **error)
{
  return file->bundle ||
         sm_fail (error, SM_ERROR_INPUT,
                  _ ("The character’s copy of “%s” is missing or damaged. Run Character… and "
                     "choose that file again."),
                  file->name);
}

void
sm_blueprint_settle_name (SmBlueprint *blueprint)
{
  const gchar      *file = sm_blueprint_file (blueprint, 0)->name, *dot = strrchr (file, '.');
  g_autofree gchar *stem =
      g_strndup (file, dot && dot > file ? (gsize) (dot - file) : strlen (file));

  if (! sm_json_member (blueprint->recipe, "name"))
    json_object_set_string_member (blueprint->recipe, "name", stem);
}

/* An export replaces that of the same character, and of one that a script made in the same way. */
gchar *
sm_blueprint_mark_source (const SmBlueprint *blueprint)
{
  GString          *source = g_string_new (NULL);
  g_autofree gchar *recipe = sm_json_to_string (blueprint->recipe, FALSE);

  sm_marks_add (source, "character %s", blueprint->id);
  sm_marks_add (source, "recipe %s %s", sm_blueprint_file (blueprint, 0)->checksum, recipe);

  return g_string_free (source, FALSE);
}

void
sm_blueprint_set_learned (SmBlueprint *blueprint, GBytes *map, SmRaster *body)
{
  g_autoptr (GBytes)   old_map = blueprint->layout;
  g_autoptr (SmRaster) old_body = blueprint->body;

  g_free (blueprint->learned);
  blueprint->layout = map ? g_bytes_ref (map) : g_bytes_new (NULL, 0);
  blueprint->learned = g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, blueprint->layout);
  blueprint->body = sm_raster_ref (body);
}

gchar *
sm_blueprint_to_string (const SmBlueprint *blueprint)
{
  const SmMeasures      *measures = &blueprint->measures;
  g_autoptr (JsonObject) root = json_object_new ();
  JsonArray             *list;

  json_object_set_int_member (root, "version", VERSION);
  json_object_set_string_member (root, "id", blueprint->id);
  json_object_set_object_member (root, "recipe", sm_recipe_copy (blueprint->recipe));

  list = sm_json_add_array (root, "files");
  for (guint i = 0; i < blueprint->files->len; i++)
    {
      JsonObject *file = sm_json_append_object (list);

      json_object_set_string_member (file, "name", sm_blueprint_file (blueprint, i)->name);
      json_object_set_string_member (file, "checksum", sm_blueprint_file (blueprint, i)->checksum);
    }

  if (blueprint->learned)
    json_object_set_string_member (root, "learned", blueprint->learned);

  list = sm_json_add_array (root, "meshes");
  for (gint i = 0; blueprint->meshes[i]; i++)
    json_array_add_string_element (list, blueprint->meshes[i]);

  sm_json_set_numbers (root, "lengths", &g_array_index (blueprint->lengths, gdouble, 0),
                       blueprint->lengths->len);
  sm_json_set_number (root, "scale", measures->scale);
  sm_json_set_numbers (root, "origin", measures->origin, 3);
  sm_json_set_pair (root, "cell", measures->cell);
  sm_json_set_pair (root, "pivot", measures->pivot);
  sm_json_set_pair (root, "sheet", measures->sheet);
  sm_json_set_pair (root, "skin", measures->skin);

  return sm_json_to_string (root, FALSE);
}

static gboolean
read_pair (JsonObject *object, const gchar *name, gint least, gint most, gint pair[2])
{
  for (gint i = 0; i < 2; i++)
    pair[i] = sm_json_int_at (sm_json_array (object, name), i, -1);

  return MIN (pair[0], pair[1]) >= least && MAX (pair[0], pair[1]) <= most;
}

static gboolean
read_files (SmBlueprint *blueprint, JsonArray *list)
{
  for (guint i = 0; i < MIN (sm_json_length (list), MAX_FILES); i++)
    {
      const gchar *name = sm_json_string (sm_json_object_at (list, i), "name");
      const gchar *checksum = sm_json_string (sm_json_object_at (list, i), "checksum");

      if (! *name || ! g_utf8_validate (name, -1, NULL) ||
          ! g_regex_match_simple ("^[0-9a-f]{8,128}\\z", checksum, G_REGEX_RAW, 0))
        return FALSE;

      sm_blueprint_add_file (blueprint, &(SmStoredFile) { (gchar *) name, (gchar *) checksum });
    }

  return blueprint->files->len > 0;
}

/* Returns the name of the member that is wrong, or NULL. */
static const gchar *
read_members (SmBlueprint *blueprint, JsonObject *root)
{
  SmMeasures *measures = &blueprint->measures;

  blueprint->recipe = sm_recipe_copy (sm_json_object (root, "recipe"));
  blueprint->meshes = sm_recipe_get_names (root, "meshes");
  measures->scale = sm_json_number (root, "scale", 0);
  if (sm_recipe_is_drawn (blueprint->recipe) && *sm_json_string (root, "learned"))
    blueprint->learned = g_strdup (sm_json_string (root, "learned"));

  if (sm_json_int (root, "version", 0) != VERSION)
    return "version";
  if (! g_uuid_string_is_valid (blueprint->id))
    return "id";
  if (! read_files (blueprint, sm_json_array (root, "files")))
    return "files";
  if (! (measures->scale > 0))
    return "scale";
  if (! sm_json_read_numbers (sm_json_array (root, "origin"), 3, measures->origin))
    return "origin";
  if (! read_pair (root, "cell", 1, SM_MAX_CELL_SIDE, measures->cell))
    return "cell";
  if (! read_pair (root, "pivot", 0, SM_MAX_CELL_SIDE, measures->pivot))
    return "pivot";
  if (! read_pair (root, "sheet", 1, SM_MAX_MAP_SIDE, measures->sheet) ||
      (gint64) measures->sheet[0] * measures->sheet[1] > MAX_SHEET_PIXELS ||
      measures->sheet[0] % measures->cell[0] || measures->sheet[1] % measures->cell[1])
    return "sheet";
  if (! read_pair (root, "skin", 1, MAX_SKIN_SIDE, measures->skin))
    return "skin";
  if (! *sm_blueprint_get_name (blueprint))
    return "name";

  g_array_set_size (blueprint->lengths,
                    sm_json_length (sm_json_array (blueprint->recipe, "order")));
  if (blueprint->lengths->len == 0)
    return "order";

  return sm_json_read_numbers (sm_json_array (root, "lengths"), blueprint->lengths->len,
                               &g_array_index (blueprint->lengths, gdouble, 0))
             ? NULL
             : "lengths";
}

/* A stored recipe names stored files only, so that an XCF cannot lead to a file on disk. */
static gboolean
check_is_stored (JsonNode *value, SmFileUse use, gpointer blueprint, GError **error)
{
  return sm_blueprint_find_file (blueprint, json_node_get_string (value)) ||
         sm_fail (error, SM_ERROR_INPUT,
                  _ ("The character’s recipe names the file “%s”, which it does not store. Open an "
                     "earlier copy of the image."),
                  json_node_get_string (value));
}

SmBlueprint *
sm_blueprint_parse (const gchar *text, GError **error)
{
  g_autoptr (JsonObject)  root = sm_json_parse (text, strlen (text), _ ("The recipe"), error);
  g_autoptr (SmBlueprint) blueprint = sm_blueprint_new (sm_json_string (root, "id"));
  const gchar            *wrong;

  if (! root)
    return NULL;

  wrong = read_members (blueprint, root);
  if (sm_json_int (root, "version", 0) > VERSION)
    sm_fail (
        error, SM_ERROR_VERSION,
        _ ("This character was made by a later version of Skinmap. Update Skinmap to use it."));
  else if (wrong)
    sm_fail (error, SM_ERROR_INPUT,
             _ ("The character’s stored “%s” is damaged. Open an earlier copy of the image."),
             wrong);
  else if (sm_recipe_check (blueprint->recipe, error) &&
           sm_recipe_check_source (blueprint->recipe, sm_recipe_is_drawn (blueprint->recipe),
                                   error) &&
           sm_recipe_visit_files (blueprint->recipe, check_is_stored, blueprint, error))
    {
      sm_recipe_fill (blueprint->recipe);
      return g_steal_pointer (&blueprint);
    }

  return NULL;
}
