/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/style/recipe-materials.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/style/dye.h"

const gchar *const sm_sheen_names[] = { "matte", "flat", "shiny", "glowing", NULL };

gchar *
sm_slot_name (gint slot)
{
  return slot > SM_LINE_SLOT ? g_strdup_printf ("%d", slot - SM_BASE_SLOT)
                             : g_strdup (slot == SM_INK_SLOT ? "outline" : "line");
}

gboolean
sm_rgb_parse (const gchar *text, SmRgb *rgb)
{
  if (text[0] != '#' || strlen (text) != 7 || strspn (text + 1, "0123456789abcdefABCDEF") != 6)
    return FALSE;

  *rgb = g_ascii_strtoull (text + 1, NULL, 16);

  return TRUE;
}

static gboolean
read_rule (SmMaterialRule *rule, JsonObject *entry, GError **error)
{
  JsonArray   *colors = sm_json_array (entry, "colors");
  const gchar *texels = sm_json_string (entry, "texels");
  SmRgb        rgb;

  for (guint i = 0; i < sm_json_length (colors); i++)
    if (sm_rgb_parse (sm_json_string_at (colors, i), &rgb))
      g_array_append_val (rule->colors, rgb);
  if (! colors && sm_rgb_parse (rule->name, &rgb))
    g_array_append_val (rule->colors, rgb);

  for (gint i = 0; sm_sheen_names[i]; i++)
    if (g_str_equal (sm_sheen_names[i], sm_json_string (entry, "finish")))
      rule->sheen = i;

  for (gint slot = 0; slot < SM_N_SLOTS; slot++)
    {
      g_autofree gchar *name = sm_slot_name (slot);

      if (sm_rgb_parse (sm_json_string (sm_json_object (entry, "shades"), name),
                        &rule->shades.colors[slot]))
        rule->shades.slots |= 1u << slot;
    }

  rule->split = sm_json_boolean (entry, "split", FALSE);
  rule->texels = sm_texel_set_parse (texels);

  return rule->texels || ! (*texels || rule->split) ||
         sm_fail (
             error, SM_ERROR_INPUT,
             _ ("The recipe’s material “%s” does not tell where it is on the skin. Remove it, and "
                "make it again in Live Preview."),
             rule->name);
}

SmMaterialGuide *
sm_material_guide_new_for_recipe (SmMaker *maker, JsonObject *recipe, GError **error)
{
  const gchar                *footprint = maker->record->footprint;
  JsonObject                 *entries = sm_json_object (recipe, "materials");
  g_autoptr (GPtrArray)       names = sm_recipe_list_members (entries);
  g_autoptr (SmMaterialGuide) guide =
      sm_material_guide_new (footprint ? sm_texel_set_parse (footprint) : NULL,
                             maker->get_own_skin ? maker->get_own_skin (maker) : NULL, error);

  if (! guide)
    return NULL;

  memcpy (guide->layout, maker->blueprint->measures.skin, sizeof guide->layout);
  for (guint i = 0; i < MIN (names->len, SM_MAX_RULES); i++)
    {
      SmMaterialRule rule = { g_strdup (names->pdata[i]),
                              g_array_new (FALSE, FALSE, sizeof (SmRgb)) };
      gboolean       read = read_rule (&rule, sm_json_object (entries, rule.name), error);

      g_array_append_val (guide->rules, rule);
      if (! read)
        return NULL;
    }

  return g_steal_pointer (&guide);
}

gint
sm_skin_reading_find_name (const SmSkinReading *found, const gchar *name)
{
  SmRgb rgb;

  for (guint i = 0; found->guide && i < found->guide->rules->len; i++)
    if (g_str_equal (sm_material_guide_rule (found->guide, i)->name, name))
      return found->ruled[i];

  return sm_rgb_parse (name, &rgb) ? sm_skin_reading_find_color (found, rgb) : 0;
}

SmDyes
sm_variant_find_dyes (JsonObject *variant, const SmSkinReading *found)
{
  g_autoptr (GPtrArray) names = sm_recipe_list_members (variant);
  SmDyes                dyes = { 0 };

  for (guint i = 0; i < names->len; i++)
    {
      gint material = sm_skin_reading_find_name (found, names->pdata[i]);

      if (material &&
          sm_rgb_parse (sm_json_string (variant, names->pdata[i]), &dyes.colors[material]))
        dyes.materials |= 1u << material;
    }

  for (gint i = 1; i < found->count; i++)
    {
      gint  leader = found->materials[i].rule ? 0 : sm_skin_reading_find_leader (found, i);
      SmLab dye = sm_lab_from_rgb (dyes.colors[leader]);

      if (dyes.materials >> i & 1 || ! (dyes.materials >> leader & 1))
        continue;

      dyes.colors[i] = sm_lab_to_rgb (sm_color_shade (
          dye, (found->materials[i].color.l - found->materials[leader].color.l) / SM_SHADE_STEP));
      dyes.materials |= 1u << i;
    }

  return dyes;
}

SmTexelSet *
sm_skin_reading_find_texels (const SmSkinReading *found, guint32 materials, const guint8 *within)
{
  const SmRaster    *skin = found->skin;
  gint               width = found->guide->layout[0], height = found->guide->layout[1];
  g_autofree guint8 *mask = g_malloc ((gsize) width * height);

  for (gint64 y = 0; y < height; y++)
    for (gint64 x = 0; x < width; x++)
      {
        gsize at = (2 * y + 1) * skin->height / height / 2 * skin->width +
                   (2 * x + 1) * skin->width / width / 2;

        mask[y * width + x] =
            (! within || within[at]) && sm_material_guide_uses (found->guide, x, y) &&
            materials >> sm_skin_reading_get_paint (found, skin->data + 4 * at).material & 1;
      }

  return sm_texel_set_new (mask, width, height);
}

void
sm_recipe_set_texels (JsonObject *entry, SmTexelSet *taken)
{
  g_autoptr (SmTexelSet) set = taken;
  g_autofree gchar      *text = sm_texel_set_to_string (set);

  json_object_set_string_member (entry, "texels", text);
}

static gboolean
fail_as_no_material (const gchar         *group,
                     const gchar         *member,
                     const gchar         *name,
                     const SmSkinReading *found,
                     GError             **error)
{
  g_autofree gchar     *key = g_strjoin ("/", group, member, NULL);
  g_autoptr (GPtrArray) known = g_ptr_array_new_with_free_func (g_free);

  for (const SmMaterialColor *material = found->materials + 1;
       material < found->materials + found->count; material++)
    g_ptr_array_add (known, material->rule ? g_strdup (material->rule->name)
                                           : g_strdup_printf ("#%06x", material->rgb));

  return sm_recipe_fail_name (key, name, known, error);
}

static gboolean
pin_rules (JsonObject *entries, const SmSkinReading *found, GError **error)
{
  for (guint i = 0; i < found->guide->rules->len; i++)
    {
      const SmMaterialRule *rule = sm_material_guide_rule (found->guide, i);

      if (rule->texels)
        continue;
      if (rule->colors->len == 0)
        return sm_fail (error, SM_ERROR_INPUT,
                        _ ("The recipe’s material “%s” does not tell which it is. Give it "
                           "“colors”, a list of one or more of the skin’s colors."),
                        rule->name);

      for (guint j = 0; j < rule->colors->len; j++)
        {
          SmRgb             rgb = g_array_index (rule->colors, SmRgb, j);
          g_autofree gchar *name = g_strdup_printf ("#%06x", rgb);

          if (! sm_skin_reading_find_color (found, rgb))
            return fail_as_no_material ("materials", rule->name, name, found, error);
        }
      sm_recipe_set_texels (sm_json_object (entries, rule->name),
                            sm_skin_reading_find_texels (found, 1u << found->ruled[i], NULL));
    }

  return TRUE;
}

/* A color that stands for a material becomes one of that name. In drawings it stands for itself. */
static gboolean
pin_variant (JsonObject *recipe, const gchar *name, const SmSkinReading *found, GError **error)
{
  g_autoptr (GPtrArray) keys =
      sm_recipe_list_members (sm_json_object (sm_json_object (recipe, "variants"), name));

  for (guint i = 0; i < keys->len; i++)
    {
      JsonObject *entries = sm_json_object (recipe, "materials");
      gint        material;
      SmRgb       rgb;

      if (sm_json_member (entries, keys->pdata[i]) ||
          (! found->guide->own && sm_rgb_parse (keys->pdata[i], &rgb) &&
           sm_skin_has_color (found->skin, rgb)))
        continue;

      material = sm_skin_reading_find_name (found, keys->pdata[i]);
      if (! material)
        return fail_as_no_material ("variants", name, keys->pdata[i], found, error);

      entries = entries ? entries : sm_json_add_object (recipe, "materials");
      if (json_object_get_size (entries) < SM_MAX_RULES)
        sm_recipe_set_texels (sm_json_add_object (entries, keys->pdata[i]),
                              sm_skin_reading_find_texels (found, 1u << material, NULL));
    }

  return TRUE;
}

/* Removes the colors that were pinned for variants which are gone. */
static void
prune (JsonObject *recipe, const GPtrArray *variants)
{
  JsonObject           *entries = sm_json_object (recipe, "materials");
  g_autoptr (GPtrArray) names = sm_recipe_list_members (entries);

  for (guint i = 0; i < names->len; i++)
    {
      JsonObject *entry = sm_json_object (entries, names->pdata[i]);
      SmRgb       rgb;
      gboolean needed = ! sm_rgb_parse (names->pdata[i], &rgb) || json_object_get_size (entry) > 1;

      for (guint j = 0; j < variants->len; j++)
        needed |= sm_json_member (
                      sm_json_object (sm_json_object (recipe, "variants"), variants->pdata[j]),
                      names->pdata[i]) != NULL;
      if (! needed)
        json_object_remove_member (entries, names->pdata[i]);
    }
}

gboolean
sm_recipe_pin_materials (JsonObject *recipe, SmMaker *maker, const SmRaster *skin, GError **error)
{
  g_autoptr (GPtrArray) variants = sm_recipe_list_members (sm_json_object (recipe, "variants"));
  SmLook                look = sm_style_settle (&(SmStyleOptions) { SM_STYLE_PIXEL_ART }, NULL);
  g_autoptr (SmMaterialGuide) guide = NULL;
  g_autoptr (SmColoring)      coloring = NULL;

  if (variants->len == 0 && ! sm_json_member (recipe, "materials"))
    return TRUE;

  guide = sm_material_guide_new_for_recipe (maker, recipe, error);
  coloring = guide ? sm_coloring_new (&look, guide, skin, TRUE, error) : NULL;
  if (! coloring || ! pin_rules (sm_json_object (recipe, "materials"), &coloring->found, error))
    return FALSE;

  for (guint i = 0; i < variants->len; i++)
    if (! pin_variant (recipe, variants->pdata[i], &coloring->found, error))
      return FALSE;
  prune (recipe, variants);

  return TRUE;
}

static SmTexelSet *
carry_texels (const SmTexelSet *set,
              const gint        size[2],
              SmCarryFunc       carry,
              gconstpointer     data,
              GError          **error)
{
  g_autoptr (SmRaster) before = sm_raster_new (size[0], size[1], SM_DEPTH_U8, error);
  g_autoptr (SmRaster) after = NULL;
  g_autofree guint8   *mask = NULL;

  for (gint y = 0; before && y < before->height; y++)
    for (gint x = 0; x < before->width; x++)
      memset (sm_raster_at (before, x, y), sm_texel_set_has (set, x, y) ? G_MAXUINT8 : 0, 4);
  after = before ? carry (data, before, error) : NULL;
  if (! after)
    return NULL;

  mask = g_malloc ((gsize) after->width * after->height);
  for (gsize i = 0; i < (gsize) after->width * after->height; i++)
    mask[i] = after->data[4 * i + 3] >= SM_HALF_ALPHA;

  return sm_texel_set_new (mask, after->width, after->height);
}

gboolean
sm_recipe_carry_materials (JsonObject   *recipe,
                           const gint    size[2],
                           SmCarryFunc   carry,
                           gconstpointer data,
                           GError      **error)
{
  JsonObject           *entries = sm_json_object (recipe, "materials");
  g_autoptr (GPtrArray) names = sm_recipe_list_members (entries);

  for (guint i = 0; i < names->len; i++)
    {
      JsonObject            *entry = sm_json_object (entries, names->pdata[i]);
      g_autoptr (SmTexelSet) old = sm_texel_set_parse (sm_json_string (entry, "texels"));
      SmTexelSet            *carried = old ? carry_texels (old, size, carry, data, error) : NULL;

      if (old && ! carried)
        return FALSE;
      if (carried)
        sm_recipe_set_texels (entry, carried);
    }

  return TRUE;
}
