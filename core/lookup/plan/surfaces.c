/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/lookup/plan/stages.h"

/* Deviations in quanta: of rounding, 1 / sqrt (12); and with Blender's dither on top, a triangle
 * 0.84 to each side. */
#define ROUNDING_NOISE 0.29f
#define DITHER_NOISE   0.45f

/* Flat colors have no step. This is a quarter of a texel on a skin of 256. */
#define LEAST_STEP 0.001f

gint
sm_surfaces_margin (const SmLookup *lookup)
{
  return lookup->repair || lookup->sampling == SM_SAMPLING_ANISOTROPIC ? SM_SURFACES_MARGIN : 0;
}

static inline void
run_stage (SmSurfaces *surfaces, gint inset, void (*stage) (SmSurfaces *, gsize))
{
  gint stride = surfaces->rect.width;

  for (gint y = inset; y < surfaces->rect.height - inset; y++)
    for (gint index = y * stride + inset; index < (y + 1) * stride - inset; index++)
      if (surfaces->pixels[index].coverage > 0)
        stage (surfaces, index);
}

static void
tabulate (SmSurfaces *surfaces)
{
  const SmMending *mending = surfaces->lookup->mending;
  gfloat           falloff =
      surfaces->lookup->reading.noise ? mending->dithered_ring_falloff : mending->ring_falloff;

  for (gint code = 0; code < SM_SHOWN_CODES; code++)
    surfaces->odds[code] = powf (mending->unseen + sm_shown_density (code), mending->seen);
  for (gsize i = 0; i < G_N_ELEMENTS (surfaces->nearness); i++)
    {
      surfaces->nearness[i] = expf (-mending->nearness * (i - 1.0f));
      surfaces->rings[i] = expf (-falloff * (i - 1.0f));
    }
}

void
sm_surfaces_init (SmSurfaces     *surfaces,
                  const SmLookup *lookup,
                  const SmSource *map,
                  const SmRect   *area,
                  const SmRect   *frame)
{
  const SmReading *reading = &lookup->reading;
  gint             margin = sm_surfaces_margin (lookup);
  gsize            n_pixels;
  SmRect           known;

  *surfaces = (SmSurfaces) {
    .lookup = lookup,
    .rect = { area->x - margin, area->y - margin, area->width + 2 * margin,
              area->height + 2 * margin },
    .step = MAX (reading->step, MAX (reading->quantum / 2, LEAST_STEP)),
    .noise = reading->noise ? DITHER_NOISE : ROUNDING_NOISE,
  };
  n_pixels = (gsize) surfaces->rect.width * surfaces->rect.height;
  surfaces->pixels = margin ? g_new0 (SmMapPixel, n_pixels) : g_new (SmMapPixel, n_pixels);

  sm_rect_intersect (&surfaces->rect, frame, &known);
  for (gint y = known.y; y < known.y + known.height; y++)
    sm_decode_row (reading, map, known.x, y, known.width,
                   surfaces->pixels + sm_surfaces_index (surfaces, known.x, y));

  if (! margin)
    return;

  surfaces->patches = g_new (SmPatch, n_pixels);
  tabulate (surfaces);

  if (lookup->repair)
    {
      surfaces->trust = g_new (SmTrust, n_pixels);
      run_stage (surfaces, 2, sm_surfaces_judge);
      run_stage (surfaces, 4, sm_surfaces_fit_patch);
    }
  else
    {
      run_stage (surfaces, margin, sm_surfaces_link);
    }
}

void
sm_surfaces_clear (SmSurfaces *surfaces)
{
  g_clear_pointer (&surfaces->pixels, g_free);
  g_clear_pointer (&surfaces->patches, g_free);
  g_clear_pointer (&surfaces->trust, g_free);
}

gint
sm_surfaces_ingredients (const SmSurfaces *surfaces, gsize index, SmIngredient *ingredients)
{
  const SmMapPixel *pixel = &surfaces->pixels[index];
  gboolean          covered = pixel->coverage > 0;

  if (covered && surfaces->trust && surfaces->trust[index].near_seam)
    return sm_surfaces_unmix (surfaces, index, ingredients);

  ingredients[0].weight = 1;
  ingredients[0].patch = covered && surfaces->patches ? surfaces->patches[index]
                                                      : (SmPatch) { .u = pixel->u, .v = pixel->v };

  return 1;
}
