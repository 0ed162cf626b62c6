/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/style/coloring.h"

#include <math.h>

#include "core/style/encoding.h"
#include "core/style/light.h"
#include "core/style/palette.h"
#include "core/style/samples.h"

/* The model's own look leaves the rest of SM_USUAL_COLORS to paint and to variants. */
#define OWN_COLORS 40

/* All ramps are chosen anew unless there is room for a color for each new one that has the first
 * share of the skin; or for so many, if together they have the second. */
#define SLIGHT_SHARE  0.001f
#define MOST_SHARE    0.5f
#define COLORS_A_RAMP 3

/* Shares of a material's pixels, estimated by eye on characters of 64 pixels. */
#define INK_SHARE  0.15f
#define LINE_SHARE 0.06f

/* A lit shade that is expected on less of its material borrows a color, and has no say in them. */
#define LEAST_SHARE 0.04f

/* A lit color with this chroma takes its shades' hues from the skin. Gray has none to take. */
#define FULL_CHROMA 0.07f

/* The swatches that fall on one slot of a ramp. */
typedef struct
{
  gfloat          weight;
  SmLab           mean;
  const SmSwatch *commonest;
} Painted;

/* How likely a surface is to lie in a @band of light, against the band that keeps its color. */
static gfloat
odds_of_band (const SmLook *look, gint band)
{
  return 1 / (1 + ABS (band) * sm_light_band_steps (look));
}

static gint
slot_of_shade (gint shade)
{
  return SM_BASE_SLOT + CLAMP (shade, -SM_MAX_SHADE, SM_MAX_SHADE);
}

static void
gather_paint (const SmSkinReading *found, gint material, Painted slots[SM_N_SLOTS])
{
  gint source = found->materials[material].whole ? found->materials[material].whole : material;

  for (gint kind = 0; kind < SM_N_BOOKS; kind++)
    for (gint i = 0; found->books[kind] && i < found->books[kind]->n_swatches; i++)
      {
        const SmSwatch *swatch = &found->books[kind]->swatches[i];
        Painted        *slot =
            &slots[slot_of_shade (lrintf ((gfloat) found->paints[kind][i].tone / SM_LIGHT_UNITS))];

        if (found->paints[kind][i].material != source)
          continue;

        slot->weight += swatch->weight;
        slot->mean = sm_lab_mix (slot->mean, swatch->lab, swatch->weight / slot->weight);
        if (! slot->commonest || swatch->weight > slot->commonest->weight)
          slot->commonest = swatch;
      }
}

/* Weighs the slots of a @ramp by how much of them a sprite can be expected to show. */
static void
weigh_ramp (SmSwatch *ramp, const Painted *painted, const SmLook *look, gboolean lit)
{
  gfloat total = 0;

  for (gint slot = SM_LINE_SLOT + 1; slot < SM_N_SLOTS; slot++)
    for (gint band = lit ? sm_light_lowest (look) : 0; band <= (lit ? sm_light_highest (look) : 0);
         band++)
      {
        gfloat weight = painted[slot].weight * odds_of_band (look, band);

        ramp[slot_of_shade (slot - SM_BASE_SLOT + band)].weight += weight;
        total += weight;
      }

  for (gint slot = 0; slot < SM_N_SLOTS && lit; slot++)
    if (ramp[slot].weight < LEAST_SHARE * total && slot != SM_BASE_SLOT)
      ramp[slot].weight = 0;
  ramp[SM_INK_SLOT].weight = look->outline != SM_OUTLINE_NONE ? INK_SHARE * total : 0;
  ramp[SM_LINE_SLOT].weight = look->outline == SM_OUTLINE_FULL && lit ? LINE_SHARE * total : 0;
}

/* A shade goes by the skin's own colors as far as those reach, and is mixed from there on. */
static SmLab
mix_shade (const SmMaterialColor *material,
           const Painted         *painted,
           gint                   slot,
           const SmLook          *look,
           gboolean               lit)
{
  SmLab mixed = sm_ramp_mix (material->color, slot, SM_SHEEN_MATTE, lit, look), own;
  gint  last = slot;

  if (slot <= SM_LINE_SLOT || slot == SM_BASE_SLOT)
    return mixed;

  while (last != SM_BASE_SLOT && ! painted[last].commonest)
    last += slot > SM_BASE_SLOT ? -1 : 1;
  own = last == SM_BASE_SLOT                                         ? material->color
        : 2 * painted[last].commonest->weight > painted[last].weight ? painted[last].commonest->lab
                                                                     : painted[last].mean;
  if (! lit)
    return sm_color_shade (own, (slot - last) * material->step / SM_SHADE_STEP);
  if (last == SM_BASE_SLOT)
    return mixed;

  own = sm_color_shade (own, (mixed.l - own.l) / SM_SHADE_STEP);
  own.l = mixed.l;

  return sm_lab_mix (mixed, own,
                     sm_saturate (hypotf (material->color.a, material->color.b) / FULL_CHROMA));
}

static gboolean
is_dyed (const SmDyes *dyes, gint material)
{
  return dyes && dyes->materials >> material & 1;
}

/* The shades that the artist has set hold only for the color that they were set for. */
static guint32
find_set_slots (const SmMaterialColor *material, gboolean dyed)
{
  return material->rule && ! material->repainted && ! dyed ? material->rule->shades.slots : 0;
}

/* Fills in the SM_N_SLOTS swatches that a material would have with no palette. */
static void
wish_ramp (const SmColoring *self,
           gint              number,
           const SmLook     *look,
           const SmDyes     *dyes,
           SmSwatch         *ramp)
{
  const SmMaterialColor *material = &self->found.materials[number];
  SmSheen                sheen = material->rule ? material->rule->sheen : SM_SHEEN_MATTE;
  gboolean               dyed = is_dyed (dyes, number);
  guint32                set = find_set_slots (material, dyed);
  gboolean               moved = dyed || set >> SM_BASE_SLOT & 1;
  SmLab                  base = moved ? sm_lab_from_rgb (dyed ? dyes->colors[number]
                                                              : material->rule->shades.colors[SM_BASE_SLOT])
                                      : material->color;
  Painted                painted[SM_N_SLOTS] = { 0 };

  gather_paint (&self->found, number, painted);
  for (gint slot = 0; slot < SM_N_SLOTS; slot++)
    {
      SmLab mixed;

      if (sheen == SM_SHEEN_MATTE && ! moved)
        mixed = mix_shade (material, painted, slot, look, self->lit);
      else if (sheen == SM_SHEEN_MATTE && ! self->lit && slot > SM_LINE_SLOT)
        mixed = sm_color_shade (base, (slot - SM_BASE_SLOT) * material->step / SM_SHADE_STEP);
      else
        mixed = sm_ramp_mix (base, slot, sheen, self->lit, look);

      ramp[slot] = (SmSwatch) { .rgb = set >> slot & 1 ? material->rule->shades.colors[slot]
                                                       : sm_lab_to_rgb (mixed),
                                .ramp = slot > SM_LINE_SLOT ? number : 0,
                                .ink = slot == SM_INK_SLOT,
                                .base = slot == SM_BASE_SLOT,
                                .painted = ! self->lit && slot > SM_LINE_SLOT };
      ramp[slot].lab = sm_lab_from_rgb (ramp[slot].rgb);
    }
  weigh_ramp (ramp, painted, look, self->lit);
}

static void
append_wishes (const SmColoring *self, const SmLook *look, const SmDyes *dyes, GArray *swatches)
{
  for (gint i = 1; i < self->found.count; i++)
    {
      SmSwatch ramp[SM_N_SLOTS];

      wish_ramp (self, i, look, dyes, ramp);
      g_array_append_vals (swatches, ramp, SM_N_SLOTS);
    }
}

void
sm_coloring_list_colors (const SmColoring *coloring, const SmLook *look, GArray *swatches)
{
  guint  first = swatches->len;
  gfloat total = 0;

  append_wishes (coloring, look, NULL, swatches);
  for (guint i = first; i < swatches->len; i++)
    total += g_array_index (swatches, SmSwatch, i).weight;
  for (guint i = first; i < swatches->len; i++)
    {
      SmSwatch *swatch = &g_array_index (swatches, SmSwatch, i);

      swatch->rgb = coloring->colors[(i - first) / SM_N_SLOTS + 1][(i - first) % SM_N_SLOTS];
      swatch->lab = sm_lab_from_rgb (swatch->rgb);
      swatch->weight /= total;
      swatch->ramp = swatch->ramp ? (gint) (i / SM_N_SLOTS) + 1 : 0;
    }
}

static void
join_cast (SmColoring *self, const SmLook *look)
{
  g_autoptr (GArray) swatches = g_array_new (FALSE, FALSE, sizeof (SmSwatch));

  if (! look->cast)
    return;

  sm_coloring_list_colors (self, look, swatches);
  sm_palette_serve (swatches, look->cast);
  for (guint i = 0; i < swatches->len; i++)
    self->colors[i / SM_N_SLOTS + 1][i % SM_N_SLOTS] = g_array_index (swatches, SmSwatch, i).rgb;
}

/* Gives the materials that are @kept their present colors, for good. Returns whether that leaves
 * room for the others among the @most. */
static gboolean
fix_ramps (const SmColoring *self, guint32 kept, GArray *swatches, gint most)
{
  g_autoptr (GHashTable) colors = g_hash_table_new (NULL, NULL);
  gfloat                 weights[SM_MAX_MATERIALS] = { 0 }, total = 0, fresh = 0;
  gint                   needed = 0;

  for (guint i = 0; i < swatches->len; i++)
    {
      gint material = i / SM_N_SLOTS + 1;

      weights[material] += g_array_index (swatches, SmSwatch, i).weight;
      total += g_array_index (swatches, SmSwatch, i).weight;
      if (kept >> material & 1)
        g_hash_table_add (colors, GUINT_TO_POINTER (self->colors[material][i % SM_N_SLOTS]));
    }
  for (gint i = 1; i < self->found.count; i++)
    if (! (kept >> i & 1))
      {
        fresh += weights[i];
        needed += weights[i] >= SLIGHT_SHARE * total || needed == 0;
      }
  if ((gint) g_hash_table_size (colors) +
          needed * (fresh > MOST_SHARE * total ? COLORS_A_RAMP : 1) >
      most)
    return FALSE;

  for (guint i = 0; i < swatches->len; i++)
    {
      SmSwatch *swatch = &g_array_index (swatches, SmSwatch, i);

      swatch->fixed = kept >> (i / SM_N_SLOTS + 1) & 1;
      if (swatch->fixed)
        {
          swatch->rgb = self->colors[i / SM_N_SLOTS + 1][i % SM_N_SLOTS];
          swatch->lab = sm_lab_from_rgb (swatch->rgb);
        }
    }

  return TRUE;
}

/* Colors the materials that are not @kept, with the @most colors in all. */
static void
choose_colors (SmColoring *self, const SmLook *look, const SmDyes *dyes, guint32 kept, gint most)
{
  g_autoptr (GArray) swatches = g_array_new (FALSE, FALSE, sizeof (SmSwatch));

  append_wishes (self, look, dyes, swatches);
  if (! fix_ramps (self, kept, swatches, most))
    kept = 0;
  sm_palette_choose (swatches, look->palette, most);

  for (gint i = 1; i < self->found.count; i++)
    {
      const SmMaterialColor *material = &self->found.materials[i];
      guint32                exact =
          look->palette || look->colors ? 0 : find_set_slots (material, is_dyed (dyes, i));

      for (gint slot = 0; slot < SM_N_SLOTS && ! (kept >> i & 1); slot++)
        {
          const SmSwatch *swatch = &g_array_index (swatches, SmSwatch, (i - 1) * SM_N_SLOTS + slot);

          self->colors[i][slot] =
              exact >> slot & 1 ? material->rule->shades.colors[slot] : swatch->rgb;
          self->slots[i] |= (guint32) (swatch->weight > 0) << slot;
        }
    }
}

static gint
count_allowed (const SmLook *look)
{
  return look->colors ? look->colors : SM_USUAL_COLORS;
}

/* Gives each material that is as the model has it the ramp that it has in the model's own look,
 * and returns a bit for each. */
static guint32
take_own_ramps (SmColoring *self, const SmLook *look)
{
  g_autoptr (SmColoring) own = g_new0 (SmColoring, 1);
  guint32                kept = 0;

  own->lit = self->lit;
  sm_skin_reading_init_own (&own->found, look, self->found.guide, self->lit);
  choose_colors (own, look, NULL, 0, look->colors ? look->colors : OWN_COLORS);

  for (gint i = 1; i < self->found.count; i++)
    {
      const SmMaterialColor *material = &self->found.materials[i];

      if (material->origin < 0 || find_set_slots (material, FALSE) ||
          (material->rule && material->rule->sheen != SM_SHEEN_MATTE))
        continue;

      memcpy (self->colors[i], own->colors[material->origin + 1], sizeof self->colors[i]);
      self->slots[i] = own->slots[material->origin + 1];
      kept |= 1u << i;
    }

  return kept;
}

SmColoring *
sm_coloring_new (const SmLook    *look,
                 SmMaterialGuide *guide,
                 const SmRaster  *skin,
                 gboolean         lit,
                 GError         **error)
{
  g_autoptr (SmColoring) self = g_new0 (SmColoring, 1);
  g_autoptr (SmRaster)   encoded = sm_raster_encode (skin, error);

  if (! encoded || ! sm_skin_reading_init (&self->found, look, guide, encoded, lit, error))
    return NULL;

  self->skin = self->found.skin;
  self->lit = lit;
  choose_colors (self, look, NULL, guide && guide->own ? take_own_ramps (self, look) : 0,
                 count_allowed (look));
  join_cast (self, look);

  return g_steal_pointer (&self);
}

SmColoring *
sm_coloring_copy (const SmColoring *coloring)
{
  SmColoring *self = g_memdup2 (coloring, sizeof *coloring);

  sm_skin_reading_init_copy (&self->found, &coloring->found);

  return self;
}

SmColoring *
sm_coloring_new_dyed (const SmColoring *plain, const SmLook *look, const SmDyes *dyes)
{
  SmColoring *self = sm_coloring_copy (plain);

  choose_colors (self, look, dyes, ~dyes->materials, count_allowed (look));
  join_cast (self, look);

  return self;
}

void
sm_coloring_free (SmColoring *coloring)
{
  sm_skin_reading_clear (&coloring->found);
  g_free (coloring);
}
