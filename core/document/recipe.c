/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/document/recipe.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/document/recipe-keys.h"
#include "core/document/game-recipe.h"

static const SmKey whole_recipe = { .kind = SM_KEY_GROUP, .keys = sm_recipe_keys };

JsonObject *
sm_recipe_parse (const gchar *text, GError **error)
{
  gsize size = strlen (text);

  if (size > SM_RECIPE_MAX_BYTES)
    {
      sm_fail (error, SM_ERROR_LIMIT, _ ("The recipe is longer than the limit of %d MiB."),
               SM_RECIPE_MAX_BYTES >> 20);
      return NULL;
    }

  return size > 0 ? sm_json_parse (text, size, _ ("The recipe"), error) : json_object_new ();
}

GPtrArray *
sm_recipe_list_members (JsonObject *object)
{
  g_autoptr (GList) members = object ? json_object_get_members (object) : NULL;
  GPtrArray        *names = g_ptr_array_new ();

  for (const GList *member = members; member; member = member->next)
    g_ptr_array_add (names, member->data);

  return names;
}

/* JSON-GLib's own copy shares what lies within. */
static JsonNode *
copy_value (JsonNode *value)
{
  JsonNode  *copy;
  JsonArray *list;

  if (JSON_NODE_HOLDS_OBJECT (value))
    {
      copy = json_node_new (JSON_NODE_OBJECT);
      json_node_take_object (copy, sm_recipe_copy (json_node_get_object (value)));
      return copy;
    }
  if (JSON_NODE_HOLDS_NULL (value))
    return json_node_new (JSON_NODE_NULL);
  if (JSON_NODE_HOLDS_VALUE (value))
    {
      g_auto (GValue) plain = G_VALUE_INIT;

      json_node_get_value (value, &plain);
      copy = json_node_new (JSON_NODE_VALUE);
      json_node_set_value (copy, &plain);
      return copy;
    }

  list = json_array_new ();
  for (guint i = 0; i < sm_json_length (json_node_get_array (value)); i++)
    json_array_add_element (list, copy_value (sm_json_element (json_node_get_array (value), i)));
  copy = json_node_new (JSON_NODE_ARRAY);
  json_node_take_array (copy, list);

  return copy;
}

JsonObject *
sm_recipe_copy (JsonObject *recipe)
{
  g_autoptr (GPtrArray) names = sm_recipe_list_members (recipe);
  JsonObject           *copy = json_object_new ();

  for (guint i = 0; i < names->len; i++)
    json_object_set_member (copy, names->pdata[i],
                            copy_value (sm_json_member (recipe, names->pdata[i])));

  return copy;
}

/* What a member of an object of this @key is; NULL if that is not known. */
static const SmKey *
find_inner (const SmKey *key, const gchar *name)
{
  return ! key ? NULL : key->keys ? sm_keys_find (key->keys, name) : key->each;
}

static gboolean
changes (JsonObject *patch, JsonObject *target, const gchar *name)
{
  JsonNode *wanted = sm_json_member (patch, name), *present = sm_json_member (target, name);

  return wanted &&
         (present ? ! json_node_equal (wanted, present) : ! JSON_NODE_HOLDS_NULL (wanted));
}

/* A drawn clip's durations do not depend on whether it loops. */
static void
drop_followers (JsonObject *target, JsonObject *patch, const SmKey *keys)
{
  g_autoptr (GPtrArray) dropped = g_ptr_array_new ();

  for (; keys && keys->name; keys++)
    {
      g_auto (GStrv) leaders = g_strsplit (keys->follows ? keys->follows : "", " ", -1);

      for (gint i = 0; leaders[i]; i++)
        if (changes (patch, target, leaders[i]) &&
            ! (sm_json_member (target, "cells") && g_str_equal (leaders[i], "loop")))
          g_ptr_array_add (dropped, (gpointer) keys->name);
    }

  for (guint i = 0; i < dropped->len; i++)
    json_object_remove_member (target, dropped->pdata[i]);
}

static void
merge (JsonObject *target, JsonObject *patch, const SmKey *key)
{
  g_autoptr (GPtrArray) names = sm_recipe_list_members (patch);

  drop_followers (target, patch, key ? key->keys : NULL);
  for (guint i = 0; i < names->len; i++)
    {
      const gchar *name = names->pdata[i];
      JsonNode    *value = sm_json_member (patch, name);
      JsonObject  *inner = sm_json_object (target, name);

      if (JSON_NODE_HOLDS_NULL (value))
        json_object_remove_member (target, name);
      else if (JSON_NODE_HOLDS_OBJECT (value))
        merge (inner ? inner : sm_json_add_object (target, name), json_node_get_object (value),
               find_inner (key, name));
      else
        json_object_set_member (target, name, copy_value (value));
    }
}

/* Gives the clips of @target their new names, all at once so that two may trade theirs. @wanted are
 * the patch's clips. */
static void
rename_clips (JsonObject *target, JsonObject *wanted)
{
  g_autoptr (JsonObject) before = sm_recipe_copy (sm_json_object (target, "clips"));
  g_autoptr (GPtrArray)  names = sm_recipe_list_members (wanted);
  g_autoptr (GPtrArray)  order = g_ptr_array_new ();
  g_auto (GStrv)         old_order = sm_recipe_get_names (target, "order");
  g_autoptr (GHashTable) renamed = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  JsonObject            *clips = sm_json_object (target, "clips");

  for (guint i = 0; i < names->len; i++)
    {
      const gchar *was = sm_json_string (sm_json_object (wanted, names->pdata[i]), "was");

      if (sm_json_object (before, was))
        {
          g_hash_table_insert (renamed, g_strdup (was), names->pdata[i]);
          json_object_remove_member (clips, was);
        }
    }

  for (guint i = 0; i < names->len; i++)
    {
      JsonObject *clip = sm_json_object (wanted, names->pdata[i]);
      JsonObject *old = sm_json_object (before, sm_json_string (clip, "was"));

      if (old)
        json_object_set_object_member (clips, names->pdata[i], sm_recipe_copy (old));
    }

  for (gint i = 0; old_order[i]; i++)
    {
      gchar *name = g_hash_table_lookup (renamed, old_order[i]);

      g_ptr_array_add (order, name ? name : old_order[i]);
    }
  if (order->len > 0)
    sm_recipe_set_names (target, "order", order);
}

JsonObject *
sm_recipe_apply (JsonObject *base, JsonObject *patch)
{

  JsonObject *recipe = sm_recipe_copy (base);

  rename_clips (recipe, sm_json_object (patch, "clips"));
  merge (recipe, patch, &whole_recipe);
  sm_recipe_apply_game_data (recipe, patch);

  return recipe;
}

static void
fill (JsonObject *object, const SmKey *key, gboolean is_drawn)
{
  g_autoptr (GPtrArray) names = sm_recipe_list_members (object);

  for (guint i = 0; i < names->len; i++)
    if (sm_json_object (object, names->pdata[i]))
      fill (sm_json_object (object, names->pdata[i]),
            sm_key_choose (find_inner (key, names->pdata[i]),
                           sm_json_member (object, names->pdata[i])),
            is_drawn);

  for (const SmKey *own = key->keys; own && own->name; own++)
    if (own->initial && ! json_object_has_member (object, own->name) &&
        (key != &whole_recipe || sm_key_suits_source (own->name, is_drawn)))
      json_object_set_member (object, own->name, json_from_string (own->initial, NULL));
}

void
sm_recipe_fill (JsonObject *recipe)
{
  fill (recipe, &whole_recipe, sm_recipe_is_drawn (recipe));
}

gboolean
sm_recipes_agree (JsonObject *a, JsonObject *b, const gchar *key)
{
  JsonNode *first = sm_json_member (a, key), *second = sm_json_member (b, key);

  return first && second ? json_node_equal (first, second) : first == second;
}

GStrv
sm_recipe_get_names (JsonObject *object, const gchar *key)
{
  JsonArray *list = sm_json_array (object, key);
  GStrv      names = g_new0 (gchar *, sm_json_length (list) + 1);

  for (guint i = 0; i < sm_json_length (list); i++)
    names[i] = g_strdup (sm_json_string_at (list, i));

  return names;
}

void
sm_recipe_set_names (JsonObject *object, const gchar *key, const GPtrArray *names)
{
  JsonArray *list = json_array_new ();

  for (guint i = 0; i < names->len; i++)
    json_array_add_string_element (list, names->pdata[i]);
  json_object_set_array_member (object, key, list);
}

gboolean
sm_recipe_lists (JsonObject *object, const gchar *key, const gchar *name)
{
  JsonArray *list = sm_json_array (object, key);

  for (guint i = 0; i < sm_json_length (list); i++)
    if (g_str_equal (sm_json_string_at (list, i), name))
      return TRUE;

  return FALSE;
}

static gboolean
visit_value (JsonNode        *value,
             const SmKey     *key,
             SmRecipeFileFunc visit,
             gpointer         data,
             GError         **error)
{
  JsonObject           *object = sm_json_as_object (value);
  JsonArray            *list = JSON_NODE_HOLDS_ARRAY (value) ? json_node_get_array (value) : NULL;
  g_autoptr (GPtrArray) names = sm_recipe_list_members (object);

  key = sm_key_choose (key, value);
  for (guint i = 0; i < sm_json_length (list); i++)
    if (! visit_value (sm_json_element (list, i), key->each, visit, data, error))
      return FALSE;

  for (guint i = 0; i < names->len; i++)
    if (! visit_value (sm_json_member (object, names->pdata[i]), find_inner (key, names->pdata[i]),
                       visit, data, error))
      return FALSE;

  return key->kind != SM_KEY_FILE || visit (value, key->use, data, error);
}

gboolean
sm_recipe_visit_files (JsonObject *recipe, SmRecipeFileFunc visit, gpointer data, GError **error)
{
  g_autoptr (JsonNode) root = json_node_init_object (json_node_alloc (), recipe);

  return visit_value (root, &whole_recipe, visit, data, error);
}

void
sm_json_set_pair (JsonObject *object, const gchar *name, const gint pair[2])
{
  JsonArray *list = sm_json_add_array (object, name);

  json_array_add_int_element (list, pair[0]);
  json_array_add_int_element (list, pair[1]);
}
