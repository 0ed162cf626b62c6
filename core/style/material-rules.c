/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Finds in a skin the materials that the artist has changed. */

#include "core/style/materials.h"

/* About so many of a rule's texels are looked at. */
#define SAMPLES 16384

/* How many of the rule's texels each material has. Returns how many were counted. */
static guint
count_materials (const SmSkinReading  *self,
                 const SmMaterialRule *rule,
                 guint                 counts[SM_MAX_MATERIALS])
{
  const SmTexelSet *set = rule->texels;
  const gint       *layout = self->guide->layout;
  guint32           size = 0, skipped = 0, every;
  guint             total = 0;

  for (guint i = 0; i < set->n_edges; i += 2)
    size += set->edges[i + 1] - set->edges[i];
  every = size / SAMPLES | 1;

  for (guint i = 0; i < set->n_edges; i += 2)
    {
      guint32 at = set->edges[i] + skipped;

      for (; at < set->edges[i + 1]; at += every)
        {
          gint64 x = at % set->width, y = at / set->width;

          if (x >= layout[0] || y >= layout[1])
            continue;

          counts[sm_skin_reading_get_paint (
                     self,
                     sm_raster_at (self->skin, (2 * x + 1) * self->skin->width / layout[0] / 2,
                                   (2 * y + 1) * self->skin->height / layout[1] / 2))
                     .material]++;
          total++;
        }
      skipped = at - set->edges[i + 1];
    }

  return total;
}

/* Returns the material that leads those which the rule stands for, or 0, and a bit for each of
 * them in @members. */
static gint
find_members (const SmSkinReading  *self,
              const SmMaterialRule *rule,
              guint32              *members,
              gboolean             *repainted)
{
  guint counts[SM_MAX_MATERIALS] = { 0 };
  guint total = rule->texels ? count_materials (self, rule, counts) : 0;
  gint  leader = 0;

  for (guint i = 0; i < rule->colors->len; i++)
    {
      gint material = sm_skin_reading_find_color (self, g_array_index (rule->colors, SmRgb, i));

      if (material && (total == 0 || counts[material] > 0))
        {
          leader = leader ? leader : material;
          *members |= 1u << material;
        }
    }

  for (gint material = 1; material < self->count; material++)
    if (2 * counts[material] > total && ! (*members >> material & 1))
      {
        *members = 1u << material;
        *repainted = TRUE;
        return material;
      }

  return leader;
}

/* Gives the swatches of material @from to @to. */
static void
move_swatches (SmSkinReading *self, gint from, gint to)
{
  for (gint kind = 0; kind < SM_N_BOOKS; kind++)
    for (gint i = 0; i < SM_MAX_SWATCHES; i++)
      if (self->paints[kind][i].material == from)
        self->paints[kind][i].material = to;
  for (gint i = 0; i < SM_MAX_RULES; i++)
    if (self->ruled[i] == from)
      self->ruled[i] = to;
}

/* Closes the gaps that the @merged materials have left. */
static void
renumber (SmSkinReading *self, guint32 merged)
{
  gint count = 1;

  for (gint i = 1; i < self->count; i++)
    if (! (merged >> i & 1))
      {
        self->materials[count] = self->materials[i];
        move_swatches (self, i, count++);
      }
  self->count = count;
}

/* Of two rules for one material, the later counts, unless it only pins a color for a variant. */
static gboolean
only_pins (const SmMaterialRule *rule)
{
  return rule->name && rule->name[0] == '#' && rule->sheen == SM_SHEEN_MATTE &&
         ! rule->shades.slots && rule->colors->len < 2;
}

static void
follow_whole_rule (SmSkinReading *self, guint index)
{
  const SmMaterialRule *rule = sm_material_guide_rule (self->guide, index);
  gboolean              repainted = FALSE;
  guint32               members = 0, merged = 0;
  gint leader = self->ruled[index] = find_members (self, rule, &members, &repainted);

  if (! leader || (self->materials[leader].rule && only_pins (rule)))
    return;

  self->materials[leader].rule = rule;
  self->materials[leader].repainted = repainted;
  for (gint i = 1; i < self->count; i++)
    if (members >> i & 1 && i != leader)
      {
        move_swatches (self, i, leader);
        self->materials[leader].origin = -1;
        merged |= 1u << i;
      }
  renumber (self, merged);
}

void
sm_skin_reading_follow_rules (SmSkinReading *self)
{
  guint           n_rules = self->guide->rules->len;
  SmMaterialColor parts[SM_MAX_MATERIALS];
  gint            n_parts = 0;

  for (guint i = 0; i < n_rules; i++)
    if (! sm_material_guide_rule (self->guide, i)->split)
      follow_whole_rule (self, i);

  /* Where two splits share texels, the later one has them. */
  for (guint i = n_rules; i-- > 0 && self->count + n_parts < SM_MAX_MATERIALS;)
    {
      const SmMaterialRule *rule = sm_material_guide_rule (self->guide, i);
      gboolean              repainted = FALSE;
      guint32               members = 0;
      gint whole = rule->split ? find_members (self, rule, &members, &repainted) : 0;

      if (! whole)
        continue;

      parts[n_parts] = self->materials[whole];
      parts[n_parts].whole = whole;
      parts[n_parts].rule = rule;
      parts[n_parts].repainted = repainted;
      self->ruled[i] = self->count + n_parts++;
    }

  for (gint i = 0; i < n_parts; i++)
    {
      self->materials[self->count++] = parts[i];
      self->split |= 1u << parts[i].whole;
    }
}
