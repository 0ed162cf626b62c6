/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/style/coloring.h"

#include <math.h>

#include "core/style/encoding.h"
#include "core/style/light.h"
#include "core/style/palette.h"
#include "core/style/samples.h"

/* In Oklab: colors this alike only blur the edge between them. */
#define LEAST_DIFFERENCE 0.03f

/* A line between parts lies this far from the ink toward a deep shade. */
#define LINE_SOFTNESS 0.35f
#define LINE_STEPS    (-3.0f)

/* Shares of a material's pixels, estimated by eye on characters of 64 pixels. */
#define INK_SHARE  0.15f
#define LINE_SHARE 0.06f

/* A shade that is expected on less of its material borrows a color, and has no say in them. */
#define LEAST_SHARE 0.04f

SmLab
sm_coloring_mix (SmLab base, gint slot, gboolean lit, const SmLook *look)
{
  SmLab ink, deep;

  if (slot > SM_LINE_SLOT)
    return (lit ? sm_color_light
                : sm_color_shade) (base, (slot - SM_BASE_SLOT) * sm_light_band_steps (look));

  ink = sm_color_ink (base);
  deep = sm_color_shade (base, LINE_STEPS);

  return slot == SM_INK_SLOT ? ink
                             : (SmLab) { .l = ink.l + LINE_SOFTNESS * (deep.l - ink.l),
                                         .a = ink.a + LINE_SOFTNESS * (deep.a - ink.a),
                                         .b = ink.b + LINE_SOFTNESS * (deep.b - ink.b) };
}

/* How likely a surface is to lie in a @band of light, against the band that keeps its color. */
static gfloat
odds_of_band (const SmLook *look, gint band)
{
  return 1 / (1 + ABS (band) * sm_light_band_steps (look));
}

/* Weighs the slots of a @material's @ramp by how much of them a sprite can be expected to show. */
static void
weigh_ramp (SmSwatch            *ramp,
            const SmSkinReading *found,
            gint                 material,
            const SmLook        *look,
            gboolean             lit)
{
  gfloat total = 0;

  for (gint i = 0; i < found->n_swatches; i++)
    for (gint band = lit ? sm_light_lowest (look) : 0;
         found->paints[i].material == material && band <= (lit ? sm_light_highest (look) : 0);
         band++)
      {
        gfloat weight = found->swatches[i].weight * odds_of_band (look, band);
        gint   shade = band + lrintf ((gfloat) found->paints[i].tone / SM_LIGHT_UNITS);

        ramp[SM_BASE_SLOT + CLAMP (shade, -SM_MAX_SHADE, SM_MAX_SHADE)].weight += weight;
        total += weight;
      }

  for (gint slot = 0; slot < SM_N_SLOTS && lit; slot++)
    if (ramp[slot].weight < LEAST_SHARE * total)
      ramp[slot].weight = 0;
  ramp[SM_INK_SLOT].weight = look->outline != SM_OUTLINE_NONE ? INK_SHARE * total : 0;
  ramp[SM_LINE_SLOT].weight = look->outline == SM_OUTLINE_FULL && lit ? LINE_SHARE * total : 0;
}

static void
choose_colors (SmColoring *self, const SmLook *look, gboolean lit)
{
  gint               count = self->found.count * SM_N_SLOTS;
  g_autoptr (GArray) wanted = g_array_sized_new (FALSE, TRUE, sizeof (SmSwatch), count);
  g_autoptr (GArray) offered = NULL;
  SmSwatch          *swatches = (SmSwatch *) g_array_set_size (wanted, count)->data;

  for (gint i = SM_N_SLOTS; i < count; i++)
    {
      gint  material = i / SM_N_SLOTS, slot = i % SM_N_SLOTS;
      SmRgb rgb =
          sm_lab_to_rgb (sm_coloring_mix (self->found.materials[material].color, slot, lit, look));

      swatches[i] = (SmSwatch) { .rgb = rgb,
                                 .lab = sm_lab_from_rgb (rgb),
                                 .ramp = slot > SM_LINE_SLOT ? material : 0,
                                 .ink = slot == SM_INK_SLOT };
    }
  for (gint i = SM_N_SLOTS; i < count; i += SM_N_SLOTS)
    weigh_ramp (&swatches[i], &self->found, i / SM_N_SLOTS, look, lit);

  /* The colors on offer are the ramps' own, or those of the user's palette that suit them. */
  offered = g_array_copy (wanted);
  if (look->palette)
    sm_palette_match (offered, look->palette);
  else
    sm_palette_reduce (offered, SM_MAX_COLORS, LEAST_DIFFERENCE);
  sm_palette_choose (wanted, offered, look->colors);

  for (gint i = SM_N_SLOTS; i < count; i++)
    self->colors[i / SM_N_SLOTS][i % SM_N_SLOTS] = swatches[i].rgb;
}

SmColoring *
sm_coloring_new (const SmLook *look, const SmRaster *skin, gboolean lit, GError **error)
{
  g_autoptr (SmColoring) self = g_new0 (SmColoring, 1);

  self->skin = sm_raster_encode (skin, error);
  if (! self->skin)
    return NULL;

  sm_skin_reading_init (&self->found, look, self->skin, lit);
  choose_colors (self, look, lit);

  return g_steal_pointer (&self);
}

void
sm_coloring_free (SmColoring *coloring)
{
  g_clear_pointer (&coloring->skin, sm_raster_unref);
  g_free (coloring);
}
