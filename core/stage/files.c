/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Finds the files that a recipe names, among those that are stored or on disk. */

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/model/stored.h"
#include "core/stage/revise.h"

typedef struct
{
  const SmRevision *revision;
  SmBlueprint      *blueprint;
  GHashTable       *places;
  const SmProgress *progress;
} Storing;

static const SmBlueprint *
get_previous (const SmRevision *revision)
{
  return revision->previous ? revision->previous->maker.blueprint : NULL;
}

static const SmStoredFile *
find_stored (const Storing *storing, const gchar *name)
{
  const SmStoredFile *file = sm_blueprint_find_file (storing->blueprint, name);

  if (! file)
    file = sm_blueprint_find_file (get_previous (storing->revision), name);

  return file ? file : sm_blueprint_find_file (storing->revision->base, name);
}

/* The file's own name, unless another file has that. */
static gchar *
choose_name (const Storing *storing, const SmBundle *bundle)
{
  const gchar *own = sm_bundle_get_name (bundle), *dot = strrchr (own, '.');
  gchar       *name = g_strdup (own);

  for (gint number = 2;; number++)
    {
      const SmStoredFile *other = find_stored (storing, name);

      if (! other || ! other->bundle ||
          g_str_equal (other->checksum, sm_bundle_get_checksum (bundle)))
        return name;

      g_free (name);
      name = g_strdup_printf ("%.*s (%d)%s", (gint) (dot ? dot - own : (gssize) strlen (own)), own,
                              number, dot ? dot : "");
    }
}

/* Returns the name under which @file is stored. That is chosen here, unless @name is given. */
static gchar *
store_from_disk (const Storing *storing,
                 GFile         *file,
                 SmLoadFlags    flags,
                 const gchar   *name,
                 GError       **error)
{
  g_autoptr (SmBundle) bundle = NULL;
  g_autoptr (SmModel)  model =
      sm_model_load_to_store (file, flags, &bundle, NULL, storing->progress, error);
  gboolean is_source = storing->blueprint->files->len == 0;
  gchar   *chosen;

  if (! model)
    return NULL;

  chosen = name        ? g_strdup (name)
           : is_source ? g_strdup (sm_bundle_get_name (bundle))
                       : choose_name (storing, bundle);
  if (! sm_blueprint_find_file (storing->blueprint, chosen))
    sm_blueprint_add_file (
        storing->blueprint,
        &(SmStoredFile) { chosen, (gchar *) sm_bundle_get_checksum (bundle), bundle });
  g_hash_table_insert (storing->places, g_strdup (chosen), g_object_ref (file));

  return chosen;
}

static GFile *
locate (const Storing *storing, const gchar *path, GError **error)
{
  GFile             *source = storing->revision->source;
  g_autoptr (GFile)  folder = source ? g_file_get_parent (source) : NULL;
  gboolean           is_whole = g_path_is_absolute (path) || g_str_has_prefix (path, "resource:");
  g_autoptr (GFile)  file = is_whole ? g_file_parse_name (path) : NULL;
  g_autofree gchar  *native = g_filename_from_utf8 (path, -1, NULL, NULL, NULL);
  const SmBlueprint *base = storing->revision->base ? storing->revision->base : storing->blueprint;
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  g_autofree gchar     *listed = NULL;

  if (! file && folder && native)
    file = g_file_resolve_relative_path (folder, native);
  if (file && g_file_query_exists (file, NULL))
    return g_steal_pointer (&file);

  for (guint i = 0; i < base->files->len; i++)
    g_ptr_array_add (names, sm_blueprint_file (base, i)->name);
  listed = sm_join_names (names);
  sm_fail (error, SM_ERROR_INPUT,
           _ ("The recipe’s file “%s” was not found. Give its full path, or the name of a file "
              "that the character stores: %s"),
           path, listed);

  return NULL;
}

static gboolean
store_file (JsonNode *value, SmFileUse use, gpointer data, GError **error)
{
  const Storing      *storing = data;
  GHashTable         *reloads = storing->revision->reloads;
  const gchar        *given = json_node_get_string (value);
  const SmStoredFile *stored = find_stored (storing, given);
  GFile              *reload = stored && reloads ? g_hash_table_lookup (reloads, given) : NULL;
  SmLoadFlags         flags = SM_LOAD_ALONE | (use == SM_FILE_OF_CLIPS ? SM_LOAD_MOTIONS_ONLY : 0);
  g_autoptr (GFile)   file = NULL;
  g_autofree gchar   *name = NULL;
  GHashTableIter      read;
  gpointer            its_name, its_file;

  if (sm_blueprint_find_file (storing->blueprint, given))
    return TRUE;
  if (stored && ! reload)
    {
      sm_blueprint_add_file (storing->blueprint, stored);
      return TRUE;
    }

  file = reload ? g_object_ref (reload) : locate (storing, given, error);
  if (! file)
    return FALSE;

  /* Many clips may name one library, which is read once. */
  g_hash_table_iter_init (&read, storing->places);
  while (! name && ! reload && g_hash_table_iter_next (&read, &its_name, &its_file))
    name = g_file_equal (file, its_file) ? g_strdup (its_name) : NULL;

  if (! name)
    name = store_from_disk (storing, file, flags, reload ? given : NULL, error);
  if (name)
    json_node_set_string (value, name);

  return name != NULL;
}

/* A file that a clip names goes on offering its others. The model's own clips name no file. */
static void
list_clip_files (const SmBlueprint *blueprint)
{
  const gchar          *source = sm_blueprint_file (blueprint, 0)->name;
  JsonObject           *clips = sm_json_object (blueprint->recipe, "clips");
  g_autoptr (GPtrArray) names = sm_recipe_list_members (clips);

  for (guint i = 0; i < names->len; i++)
    {
      JsonObject  *clip = sm_json_object (clips, names->pdata[i]);
      const gchar *file = sm_json_string (clip, "file");
      JsonArray   *list = sm_json_array (blueprint->recipe, "clip-files");

      if (g_str_equal (file, source))
        json_object_remove_member (clip, "file");
      else if (*file && ! sm_recipe_lists (blueprint->recipe, "clip-files", file))
        json_array_add_string_element (
            list ? list : sm_json_add_array (blueprint->recipe, "clip-files"), file);
    }
}

gboolean
sm_revision_store_files (const SmRevision *revision,
                         SmBlueprint      *blueprint,
                         GHashTable       *places,
                         const SmProgress *progress,
                         GError          **error)
{
  Storing            storing = { revision, blueprint, places, progress };
  const SmBlueprint *before = revision->previous ? get_previous (revision) : revision->base;

  if (revision->source)
    g_free (store_from_disk (&storing, revision->source, 0, NULL, error));
  else if (before)
    sm_blueprint_add_file (blueprint, sm_blueprint_file (before, 0));
  else
    sm_fail (error, SM_ERROR_INPUT,
             _ ("A new character needs a “source”. Choose a model or drawings."));

  if (blueprint->files->len == 0 ||
      ! sm_recipe_visit_files (blueprint->recipe, store_file, &storing, error))
    return FALSE;

  list_clip_files (blueprint);

  return TRUE;
}
