/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n-lib.h>

#include "core/render/suggest.h"
#include "core/stage/settle.h"
#include "core/stage/hands.h"

static gboolean
has_name (const GPtrArray *names, const gchar *name)
{
  return g_ptr_array_find_with_equal_func ((GPtrArray *) names, name, g_str_equal, NULL);
}

/* Takes out of the list at @key the names that came from @before and are not among the @known. */
static void
drop_lost (JsonObject        *recipe,
           const gchar       *key,
           const GPtrArray   *known,
           const SmBlueprint *before,
           SmReport          *report)
{
  g_auto (GStrv)        names = sm_recipe_get_names (recipe, key);
  g_autoptr (GPtrArray) kept = g_ptr_array_new ();

  for (gint i = 0; names[i]; i++)
    if (has_name (known, names[i]) || ! before || ! sm_recipe_lists (before->recipe, key, names[i]))
      g_ptr_array_add (kept, names[i]);
    else if (! sm_json_member (sm_json_object (before->recipe, "props"), names[i]))
      sm_report_warn (report, _ ("The model no longer has the part “%s”, so it is left out."),
                      names[i]);

  if (kept->len < g_strv_length (names))
    sm_recipe_set_names (recipe, key, kept);
}

static void
append_name (JsonObject *recipe, const gchar *key, const gchar *name)
{
  if (! sm_recipe_lists (recipe, key, name))
    json_array_add_string_element (sm_json_array (recipe, key), name);
}

/* Whether another mesh overlaps the one at @index on its bone, and is in the list at any @key. */
static gboolean
has_rival (JsonObject      *recipe,
           const gchar     *key,
           const GPtrArray *meshes,
           const gint      *rivals,
           guint            index)
{
  for (guint i = 0; i < meshes->len; i++)
    if (i != index && rivals[i] == rivals[index] &&
        (! key || sm_recipe_lists (recipe, key, meshes->pdata[i])))
      return TRUE;

  return FALSE;
}

/* A new prop at @index takes the place of the model's own gear that it overlaps. */
static void
take_off_rivals (JsonObject *recipe, const GPtrArray *meshes, const gint *rivals, guint index)
{
  for (guint i = 0; i < meshes->len; i++)
    if (rivals[i] == rivals[index] && sm_recipe_lists (recipe, "gear", meshes->pdata[i]) &&
        ! sm_json_member (sm_json_object (recipe, "props"), meshes->pdata[i]))
      append_name (recipe, "gear-off", meshes->pdata[i]);
}

/* Whether the recipe has had no say on a mesh in the list at @key. */
static gboolean
is_open (JsonObject *given, const gchar *key, const SmBlueprint *before, const gchar *mesh)
{
  JsonNode *list = sm_json_member (given, key),
           *old = before ? sm_json_member (before->recipe, key) : NULL;

  return ! list || (old && json_node_equal (list, old) &&
                    ! g_strv_contains ((const gchar *const *) before->meshes, mesh));
}

void
sm_recipe_settle_parts (JsonObject        *recipe,
                        const SmAssembly  *assembly,
                        const SmBlueprint *before,
                        SmReport          *report)
{
  static const gchar *const keys[] = { "parts", "gear", "gear-off" };
  const SmModel            *model = assembly->model;
  g_autoptr (JsonObject)    given = sm_recipe_copy (recipe);
  g_autoptr (GPtrArray)     meshes = sm_model_list_mesh_nodes (model);
  g_autoptr (GPtrArray)     gear = g_ptr_array_new ();
  g_autofree gint          *rivals = sm_suggest_rivals (model);
  SmHands                   hands = sm_hands_study (assembly, recipe);
  g_autofree gboolean      *spares = sm_hands_find_spares (&hands, meshes, rivals);
  JsonObject               *props = sm_json_object (recipe, "props");
  guint                     n_props = props ? json_object_get_size (props) : 0;

  /* As for Render Model, an empty list of parts is all of them. */
  if (sm_json_array (recipe, "parts") && sm_json_length (sm_json_array (recipe, "parts")) == 0)
    sm_recipe_set_names (recipe, "parts", meshes);
  for (gsize i = 0; i < G_N_ELEMENTS (keys); i++)
    if (! sm_json_array (recipe, keys[i]))
      sm_json_add_array (recipe, keys[i]);
  drop_lost (recipe, "parts", meshes, before, report);
  drop_lost (recipe, "gear", meshes, before, report);

  for (guint i = 0; i < meshes->len; i++)
    {
      const gchar *name = meshes->pdata[i];
      gboolean     free = is_open (given, "parts", before, name);
      gboolean     spare = free && (spares[i] || has_rival (given, "gear", meshes, rivals, i));

      /* A prop is always gear, and is worn until it is taken off. */
      if (sm_json_member (props, name))
        {
          append_name (recipe, "parts", name);
          append_name (recipe, "gear", name);
          g_ptr_array_add (gear, (gpointer) name);
          if (before && ! g_strv_contains ((const gchar *const *) before->meshes, name) &&
              sm_recipes_agree (given, before->recipe, "gear-off"))
            take_off_rivals (recipe, meshes, rivals, i);
          continue;
        }

      if (free && ! spare)
        append_name (recipe, "parts", name);

      if (is_open (given, "gear", before, name) &&
          (free || sm_recipe_lists (recipe, "parts", name)) &&
          (spare || has_rival (recipe, NULL, meshes, rivals, i) ||
           (sm_suggest_gear (name) && meshes->len > 1)) &&
          sm_json_length (sm_json_array (recipe, "gear")) <
              MIN (SM_MAX_GEAR, meshes->len - 1) - n_props)
        {
          append_name (recipe, "gear", name);
          if (spare && is_open (given, "gear-off", before, name))
            append_name (recipe, "gear-off", name);
        }

      if (sm_recipe_lists (recipe, "gear", name))
        g_ptr_array_add (gear, (gpointer) name);
    }

  drop_lost (recipe, "gear-off", gear, before, NULL);
}

gchar *
sm_suggest_prop_name (const SmAssembly *assembly, const gchar *file)
{
  g_autoptr (GPtrArray) meshes = sm_model_list_mesh_nodes (assembly->model);
  const gchar          *dot = strrchr (file, '.');
  g_autofree gchar     *stem =
      g_strndup (file, dot && dot > file ? (gsize) (dot - file) : strlen (file));
  gchar *name;

  stem[0] = g_ascii_toupper (stem[0]);
  name = g_strdup (stem);
  for (gint number = 2; has_name (meshes, name); number++)
    {
      g_free (name);
      name = g_strdup_printf ("%s %d", stem, number);
    }

  return name;
}

gboolean
sm_recipes_wear_the_same (JsonObject *recipe, JsonObject *other)
{
  return sm_recipes_agree (recipe, other, "parts") && sm_recipes_agree (recipe, other, "gear") &&
         sm_recipes_agree (recipe, other, "gear-off");
}
