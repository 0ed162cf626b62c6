/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/style/material-edits.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/base/error.h"

/* A color is called after the nearest of these. */
static const struct
{
  SmRgb        rgb;
  const gchar *name;
} color_names[] = {
  { 0x141418, N_ ("black") },  { 0x505458, N_ ("gray") },   { 0x949ca0, N_ ("gray") },
  { 0xf0f0f0, N_ ("white") },  { 0xd03038, N_ ("red") },    { 0x881828, N_ ("red") },
  { 0xe88028, N_ ("orange") }, { 0xe8cc40, N_ ("yellow") }, { 0x58b848, N_ ("green") },
  { 0x206830, N_ ("green") },  { 0x107068, N_ ("teal") },   { 0x40c0d0, N_ ("cyan") },
  { 0x3870c8, N_ ("blue") },   { 0x203078, N_ ("blue") },   { 0x8040b0, N_ ("purple") },
  { 0xe878b0, N_ ("pink") },   { 0xa06040, N_ ("brown") },  { 0x543424, N_ ("brown") },
  { 0xf4c0a0, N_ ("peach") },  { 0xd0b888, N_ ("tan") },
};

static const gchar *
name_color (SmRgb rgb)
{
  SmLab  color = sm_lab_from_rgb (rgb);
  gfloat least = INFINITY;
  gsize  nearest = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (color_names); i++)
    {
      SmLab  known = sm_lab_from_rgb (color_names[i].rgb);
      gfloat distance = sm_lab_distance2 (color, known) + 3 * sm_lab_tint_distance2 (color, known);

      if (distance < least)
        {
          least = distance;
          nearest = i;
        }
    }

  return _ (color_names[nearest].name);
}

/* @stem, with a number if that is needed to tell it from the @taken names. */
static gchar *
make_unique (const gchar *stem, GPtrArray *taken)
{
  gchar *name = g_strdup (stem);

  for (gint number = 2; g_ptr_array_find_with_equal_func (taken, name, g_str_equal, NULL); number++)
    {
      g_free (name);
      name = g_strdup_printf ("%s %d", stem, number);
    }

  return name;
}

GPtrArray *
sm_materials_list_names (const SmSkinReading *found)
{
  GPtrArray            *names = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) taken = g_ptr_array_new ();

  for (guint i = 0; i < found->guide->rules->len; i++)
    g_ptr_array_add (taken, sm_material_guide_rule (found->guide, i)->name);

  g_ptr_array_add (names, g_strdup (""));
  for (gint i = 1; i < found->count; i++)
    {
      const SmMaterialRule *rule = found->materials[i].rule;
      SmRgb                 rgb;

      g_ptr_array_add (names, rule && ! sm_rgb_parse (rule->name, &rgb)
                                  ? g_strdup (rule->name)
                                  : make_unique (name_color (found->materials[i].rgb), taken));
      g_ptr_array_add (taken, names->pdata[i]);
    }

  return names;
}

/* A NULL @to removes the member, if there is one. */
static void
move_member (JsonObject *object, const gchar *from, const gchar *to)
{
  JsonNode *value = sm_json_member (object, from);

  if (! value || g_strcmp0 (from, to) == 0)
    return;

  if (to)
    json_object_set_member (object, to, json_node_ref (value));
  json_object_remove_member (object, from);
}

/* The same for a material, wherever the recipe names it. */
static void
move_material (JsonObject *recipe, const gchar *from, const gchar *to)
{
  JsonObject           *variants = sm_json_object (recipe, "variants");
  g_autoptr (GPtrArray) names = sm_recipe_list_members (variants);

  move_member (sm_json_object (recipe, "materials"), from, to);
  for (guint i = 0; i < names->len; i++)
    move_member (sm_json_object (variants, names->pdata[i]), from, to);
}

static void
add_colors (JsonArray *list, const SmMaterialColor *material)
{
  const GArray *colors = material->rule && ! material->repainted ? material->rule->colors : NULL;

  for (guint i = 0; i < (colors ? MAX (colors->len, 1) : 1); i++)
    {
      g_autofree gchar *text =
          g_strdup_printf ("#%06x", i > 0 ? g_array_index (colors, SmRgb, i) : material->rgb);

      json_array_add_string_element (list, text);
    }
}

static gboolean
check_room (JsonObject *recipe, GError **error)
{
  return json_object_get_size (sm_json_ensure_object (recipe, "materials")) < SM_MAX_RULES ||
         sm_fail (error, SM_ERROR_LIMIT,
                  _ ("A character can keep at most %d changed materials. Remove some from its "
                     "recipe with Character…."),
                  SM_MAX_RULES);
}

/* The recipe's entry for a material, as the skin now has it. Sets the entry's @name. */
static JsonObject *
claim (JsonObject *recipe, const SmSkinReading *found, gint number, gchar **name, GError **error)
{
  const SmMaterialColor *material = &found->materials[number];
  g_autoptr (GPtrArray)  names = sm_materials_list_names (found);
  JsonObject            *entry;

  if (material->rule)
    move_material (recipe, material->rule->name, names->pdata[number]);
  else if (! check_room (recipe, error))
    return NULL;

  entry = sm_json_ensure_object (sm_json_ensure_object (recipe, "materials"), names->pdata[number]);
  add_colors (sm_json_add_array (entry, "colors"), material);
  if (! material->whole)
    sm_recipe_set_texels (entry, sm_skin_reading_find_texels (found, 1u << number, NULL));
  if (material->repainted)
    move_member (entry, "shades", NULL);
  if (name)
    *name = g_strdup (names->pdata[number]);

  return entry;
}

static gboolean
check_name (JsonObject *siblings, const gchar *old, const gchar *name, GError **error)
{
  if (! *name || *name == '#')
    return sm_fail (error, SM_ERROR_INPUT, _ ("A name cannot be empty or begin with “#”."));

  return g_str_equal (old, name) || ! sm_json_member (siblings, name) ||
         sm_fail (error, SM_ERROR_INPUT, _ ("The name “%s” is taken. Choose another."), name);
}

gboolean
sm_material_rename (JsonObject          *recipe,
                    const SmSkinReading *found,
                    gint                 material,
                    const gchar         *name,
                    GError             **error)
{
  g_autofree gchar *old = NULL;

  if (! claim (recipe, found, material, &old, error) ||
      ! check_name (sm_json_object (recipe, "materials"), old, name, error))
    return FALSE;

  move_material (recipe, old, name);

  return TRUE;
}

gboolean
sm_material_set_shade (JsonObject          *recipe,
                       const SmSkinReading *found,
                       gint                 material,
                       gint                 slot,
                       SmRgb                color,
                       GError             **error)
{
  JsonObject       *entry = claim (recipe, found, material, NULL, error);
  g_autofree gchar *key = sm_slot_name (slot);
  g_autofree gchar *text = g_strdup_printf ("#%06x", color);

  if (entry)
    json_object_set_string_member (sm_json_ensure_object (entry, "shades"), key, text);

  return entry != NULL;
}

gboolean
sm_material_set_sheen (JsonObject          *recipe,
                       const SmSkinReading *found,
                       gint                 material,
                       SmSheen              sheen,
                       GError             **error)
{
  JsonObject *entry = claim (recipe, found, material, NULL, error);

  if (entry)
    json_object_set_string_member (entry, "finish", sm_sheen_names[sheen]);

  return entry != NULL;
}

gboolean
sm_material_merge (JsonObject          *recipe,
                   const SmSkinReading *found,
                   gint                 material,
                   guint32              others,
                   GError             **error)
{
  gint        whole = found->materials[material].whole;
  gint        leader = whole && others >> whole & 1 ? whole : material;
  guint32     members = others | 1u << material;
  JsonObject *entry;

  for (gint i = 1; i < found->count; i++)
    if (members >> i & 1 && found->materials[i].whole &&
        ! (members >> found->materials[i].whole & 1))
      return sm_fail (error, SM_ERROR_INPUT,
                      _ ("“%s” was split off, so it can only join the material that it came from. "
                         "Give it the other’s shades instead."),
                      found->materials[i].rule->name);

  entry = claim (recipe, found, leader, NULL, error);
  if (! entry)
    return FALSE;

  for (gint i = 1; i < found->count; i++)
    {
      const SmMaterialColor *other = &found->materials[i];

      if (! (members >> i & 1) || i == leader)
        continue;

      if (! other->whole)
        add_colors (sm_json_array (entry, "colors"), other);
      if (other->rule)
        move_material (recipe, other->rule->name, NULL);
    }
  sm_recipe_set_texels (entry, sm_skin_reading_find_texels (found, members, NULL));

  return TRUE;
}

gboolean
sm_material_split (JsonObject          *recipe,
                   const SmSkinReading *found,
                   gint                 material,
                   const guint8        *within,
                   GError             **error)
{
  g_autoptr (SmTexelSet) all = sm_skin_reading_find_texels (found, 1u << material, NULL);
  g_autoptr (SmTexelSet) part = sm_skin_reading_find_texels (found, 1u << material, within);
  g_autoptr (GPtrArray)  names = sm_materials_list_names (found);
  g_autoptr (GPtrArray)  taken = sm_recipe_list_members (sm_json_object (recipe, "materials"));
  g_autofree gchar      *name = NULL;
  JsonObject            *entry;

  if (part->n_edges == 0 ||
      (part->n_edges == all->n_edges &&
       memcmp (part->edges, all->edges, all->n_edges * sizeof *all->edges) == 0))
    return sm_fail (error, SM_ERROR_INPUT,
                    _ ("That is all or none of “%s”. To split off some of it, select that in the "
                       "skin, and click the material again."),
                    (const gchar *) names->pdata[material]);
  if (found->count == SM_MAX_MATERIALS)
    return sm_fail (error, SM_ERROR_LIMIT,
                    _ ("A skin can have at most %d materials. Merge some first."),
                    SM_MAX_MATERIALS - 1);
  if (! check_room (recipe, error))
    return FALSE;

  g_ptr_array_extend (taken, names, NULL, NULL);
  name = make_unique (names->pdata[material], taken);
  entry = sm_json_add_object (sm_json_object (recipe, "materials"), name);
  add_colors (sm_json_add_array (entry, "colors"),
              &(SmMaterialColor) { .rgb = found->materials[material].rgb });
  json_object_set_boolean_member (entry, "split", TRUE);
  sm_recipe_set_texels (entry, g_steal_pointer (&part));

  return TRUE;
}

void
sm_material_reset (JsonObject *recipe, const SmSkinReading *found, gint number)
{
  const SmMaterialColor *material = &found->materials[number];

  if (material->whole)
    move_material (recipe, material->rule->name, NULL);
  else if (material->rule)
    add_colors (sm_json_add_array (
                    sm_json_add_object (sm_json_object (recipe, "materials"), material->rule->name),
                    "colors"),
                &(SmMaterialColor) { .rgb = material->rgb });
}

gchar *
sm_variant_suggest_name (JsonObject *recipe, SmRgb color)
{
  g_autoptr (GPtrArray) taken = sm_recipe_list_members (sm_json_object (recipe, "variants"));

  return make_unique (name_color (color), taken);
}

void
sm_variant_drop_dye (JsonObject          *recipe,
                     const SmSkinReading *found,
                     const gchar         *variant,
                     gint                 material)
{
  JsonObject           *dyes = sm_json_object (sm_json_object (recipe, "variants"), variant);
  g_autoptr (GPtrArray) keys = sm_recipe_list_members (dyes);

  for (guint i = 0; i < keys->len; i++)
    if (sm_skin_reading_find_name (found, keys->pdata[i]) == material)
      json_object_remove_member (dyes, keys->pdata[i]);
}

gboolean
sm_variant_set_dye (JsonObject          *recipe,
                    const SmSkinReading *found,
                    const gchar         *variant,
                    gint                 material,
                    SmRgb                color,
                    GError             **error)
{
  g_autofree gchar *name = NULL;
  g_autofree gchar *text = g_strdup_printf ("#%06x", color);

  sm_variant_drop_dye (recipe, found, variant, material);
  if (! claim (recipe, found, material, &name, error))
    return FALSE;

  json_object_set_string_member (
      sm_json_ensure_object (sm_json_ensure_object (recipe, "variants"), variant), name, text);

  return TRUE;
}

gboolean
sm_variant_rename (JsonObject *recipe, const gchar *variant, const gchar *name, GError **error)
{
  if (! check_name (sm_json_object (recipe, "variants"), variant, name, error))
    return FALSE;

  move_member (sm_json_object (recipe, "variants"), variant, name);

  return TRUE;
}
