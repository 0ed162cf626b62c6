/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Holds a recipe against the table of its keys. */

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/base/error.h"
#include "core/document/recipe-keys.h"

static gboolean check_value (JsonNode *value, const SmKey *key, const gchar *path, GError **error);

gboolean
sm_recipe_fail_name (const gchar *key, const gchar *name, const GPtrArray *known, GError **error)
{
  g_autofree gchar *listed = sm_join_names (known);

  return sm_fail (error, SM_ERROR_INPUT,
                  _ ("The recipe’s “%s” has “%s”, which matches nothing. Use one of these: %s"),
                  key, name, listed);
}

/* A sentence that says what suits @key. */
static gchar *
describe (const SmKey *key)
{
  g_auto (GStrv)    choices = g_strsplit (key->choices ? key->choices : "", " ", -1);
  g_autofree gchar *listed = g_strjoinv (", ", choices);

  switch (key->kind)
    {
    case SM_KEY_BOOLEAN:
      return g_strdup (_ ("Give true or false."));
    case SM_KEY_WHOLE_NUMBER:
      return g_strdup_printf (_ ("Give a whole number from %g to %g."), key->minimum, key->maximum);
    case SM_KEY_NUMBER:
      return g_strdup_printf (_ ("Give a number from %g to %g."), key->minimum, key->maximum);
    case SM_KEY_CHOICE:
      return g_strdup_printf (_ ("Give one of these: %s"), listed);
    case SM_KEY_COLOR:
      return g_strdup (_ ("Give a color such as \"#c03030\"."));
    case SM_KEY_LIST:
      if (key->minimum == key->maximum)
        return g_strdup_printf (_ ("Give a list of %g entries in square brackets."), key->minimum);
      return g_strdup_printf (_ ("Give a list in square brackets, of %g to %g entries."),
                              key->minimum, key->maximum);
    case SM_KEY_NAMED:
      return g_strdup_printf (_ ("Give up to %g entries in braces, each with a name."),
                              key->maximum);
    case SM_KEY_GROUP:
      return g_strdup (_ ("Give its settings in braces."));
    default:
      return g_strdup (_ ("Give a name in double quotes."));
    }
}

static gboolean
is_within (gdouble number, const SmKey *key)
{
  return number >= key->minimum && number <= key->maximum;
}

static gboolean
suits (JsonNode *value, const SmKey *key)
{
  GType          type = json_node_get_value_type (value);
  const gchar   *text = type == G_TYPE_STRING ? json_node_get_string (value) : "";
  gdouble        number = sm_json_as_number (value);
  JsonObject    *object = sm_json_as_object (value);
  g_auto (GStrv) choices = key->choices ? g_strsplit (key->choices, " ", -1) : NULL;

  switch (key->kind)
    {
    case SM_KEY_BOOLEAN:
      return type == G_TYPE_BOOLEAN;
    case SM_KEY_WHOLE_NUMBER:
      return is_within (number, key) && number == floor (number);
    case SM_KEY_NUMBER:
      return is_within (number, key);
    case SM_KEY_CHOICE:
      return g_strv_contains ((const gchar *const *) choices, text);
    case SM_KEY_COLOR:
      return (text[0] == '#' && strlen (text) == 7 &&
              strspn (text + 1, "0123456789abcdefABCDEF") == 6) ||
             g_strcmp0 (text, key->choices) == 0;
    case SM_KEY_LIST:
      return type == JSON_TYPE_ARRAY &&
             is_within (sm_json_length (json_node_get_array (value)), key);
    case SM_KEY_NAMED:
      return object && is_within (json_object_get_size (object), key) &&
             ! json_object_has_member (object, "");
    case SM_KEY_GROUP:
      return object != NULL;
    default:
      return type == G_TYPE_STRING && (*text || key->may_be_empty) &&
             g_utf8_validate (text, -1, NULL);
    }
}

static gboolean
fail_as_unknown (const SmKey *keys, const gchar *path, GError **error)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  g_autofree gchar     *listed = NULL;

  for (; keys->name; keys++)
    g_ptr_array_add (names, (gpointer) keys->name);
  listed = sm_join_names (names);

  return sm_fail (error, SM_ERROR_INPUT,
                  _ ("The recipe has the unknown key “%s”. The keys there are: %s"), path, listed);
}

/* The members of a group or a named object. @path is NULL for the recipe itself. */
static gboolean
check_members (JsonObject *object, const SmKey *key, const gchar *path, GError **error)
{
  g_autoptr (GPtrArray) names = sm_recipe_list_members (object);

  for (guint i = 0; i < names->len; i++)
    {
      const gchar      *name = names->pdata[i];
      const SmKey      *own = key->keys ? sm_keys_find (key->keys, name) : key->each;
      g_autofree gchar *valid = g_utf8_make_valid (name, -1);
      g_autofree gchar *inner = path ? g_strjoin ("/", path, valid, NULL) : g_strdup (valid);

      if (! own && key->keys)
        return fail_as_unknown (key->keys, inner, error);
      if (! g_str_equal (name, valid))
        return sm_fail (error, SM_ERROR_INPUT,
                        _ ("The recipe’s “%s” is not valid text. Give it another name."), inner);
      if (! own || ! check_value (sm_json_member (object, name), own, inner, error))
        return FALSE;
    }

  return TRUE;
}

static gboolean
check_value (JsonNode *value, const SmKey *key, const gchar *path, GError **error)
{
  JsonArray *list;

  key = sm_key_choose (key, value);
  if (! suits (value, key))
    {
      g_autofree gchar *remedy = describe (key);

      return sm_fail (error, SM_ERROR_INPUT, _ ("The recipe’s “%s” has a wrong value. %s"), path,
                      remedy);
    }

  list = key->kind == SM_KEY_LIST ? json_node_get_array (value) : NULL;
  for (guint i = 0; i < sm_json_length (list); i++)
    {
      g_autofree gchar *inner = g_strdup_printf ("%s/%u", path, i);

      if (! check_value (sm_json_element (list, i), key->each, inner, error))
        return FALSE;
    }

  return key->kind < SM_KEY_NAMED || check_members (sm_json_as_object (value), key, path, error);
}

gboolean
sm_recipe_check (JsonObject *recipe, GError **error)
{
  return check_members (recipe, &(SmKey) { .keys = sm_recipe_keys }, NULL, error);
}

static gboolean
check_suits_source (JsonObject *object, gboolean is_drawn, GError **error)
{
  g_autoptr (GPtrArray) names = sm_recipe_list_members (object);

  for (guint i = 0; i < names->len; i++)
    if (! sm_key_suits_source (names->pdata[i], is_drawn))
      return sm_fail (error, SM_ERROR_INPUT,
                      is_drawn ? _ ("The recipe’s “%s” is for a 3D model, and this character is "
                                    "drawn. Leave it out.")
                               : _ ("The recipe’s “%s” is for drawings, and this character is a 3D "
                                    "model. Leave it out."),
                      (const gchar *) names->pdata[i]);

  return TRUE;
}

gboolean
sm_recipe_check_source (JsonObject *recipe, gboolean is_drawn, GError **error)
{
  JsonObject           *clips = sm_json_object (recipe, "clips");
  g_autoptr (GPtrArray) names = sm_recipe_list_members (clips);

  for (guint i = 0; i < names->len; i++)
    if (! check_suits_source (sm_json_object (clips, names->pdata[i]), is_drawn, error))
      return FALSE;

  return check_suits_source (recipe, is_drawn, error);
}
