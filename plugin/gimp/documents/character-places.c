/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/gimp/documents/character-places.h"

#include "plugin/gimp/documents/profile.h"

/* This holds JSON with its "version" and the latest "characters": by id, the URIs of their
 * files. */
#define FILE_NAME      "skinmap-characters.json"
#define VERSION        1
#define MAX_CHARACTERS 2000

GHashTable *
sm_character_recall_places (const SmBlueprint *blueprint)
{
  g_autoptr (JsonObject) root = sm_profile_load (FILE_NAME, VERSION);
  JsonObject *known = sm_json_object (sm_json_object (root, "characters"), blueprint->id);
  GHashTable *places = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref);

  for (guint i = 0; i < blueprint->files->len; i++)
    {
      const gchar *name = sm_blueprint_file (blueprint, i)->name;

      if (*sm_json_string (known, name))
        g_hash_table_insert (places, g_strdup (name),
                             g_file_new_for_uri (sm_json_string (known, name)));
    }

  return places;
}

static void
add_place (gpointer name, gpointer file, gpointer entry)
{
  g_autofree gchar *uri = g_file_get_uri (file);

  json_object_set_string_member (entry, name, uri);
}

void
sm_character_remember_places (const SmBlueprint *blueprint, GHashTable *places)
{
  g_autoptr (GHashTable) known = sm_character_recall_places (blueprint);
  g_autoptr (JsonObject) old = sm_profile_load (FILE_NAME, VERSION);
  g_autoptr (JsonObject) root = json_object_new ();
  JsonObject            *others = sm_json_object (old, "characters");
  g_autoptr (GPtrArray)  ids = sm_recipe_list_members (others);
  JsonObject            *characters = sm_json_add_object (root, "characters");
  JsonObject            *entry = sm_json_add_object (characters, blueprint->id);

  json_object_set_int_member (root, "version", VERSION);
  g_hash_table_foreach (known, add_place, entry);
  g_hash_table_foreach (places, add_place, entry);
  for (guint i = 0; i < MIN (ids->len, MAX_CHARACTERS); i++)
    if (! sm_json_member (characters, ids->pdata[i]))
      json_object_set_member (characters, ids->pdata[i],
                              json_node_copy (json_object_get_member (others, ids->pdata[i])));

  sm_profile_save (FILE_NAME, root);
}
