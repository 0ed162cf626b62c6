/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Mending and filtering, on maps whose right answer is known by construction. */

#include <math.h>

#include "core/base/srgb.h"
#include "core/lookup/plan/advice.h"
#include "core/lookup/plan/plan.h"
#include "tests/plans.h"

#define SIDE 64
#define SEED 11

static void
inspect (SmRaster *map, SmRepair repair, SmLookupOptions *options, SmInspection *inspection)
{
  g_autoptr (SmSurvey) survey = survey_raster (map);

  sm_lookup_options_init (options);
  options->repair = repair;
  sm_inspect (survey, NULL, options, inspection);
}

static SmRaster *
dress (SmDepth depth, PixelFunc map_func, SmRepair repair, gint skin_side, PixelFunc skin_func)
{
  g_autoptr (SmRaster) map = draw_raster (SIDE, SIDE, depth, map_func);
  g_autoptr (SmRaster) skin = draw_raster (skin_side, skin_side, SM_DEPTH_U8, skin_func);
  g_autoptr (SmSource) source = sm_source_new_for_raster (map);
  g_autoptr (SmPlan)   plan = NULL;
  SmLookupOptions      options;
  SmInspection         inspection;
  SmLookup             lookup;

  inspect (map, repair, &options, &inspection);
  sm_lookup_resolve (&lookup, &inspection, &options, skin, NULL, NULL);
  plan = sm_plan_compile (&lookup, &(SmPlanSurface) { source }, 1, NULL, NULL, NULL);

  return run_plan (plan, skin, NULL);
}

static const guint8 *
at (const SmRaster *raster, gint x, gint y)
{
  return sm_raster_at (raster, x, y);
}

/* Black swatches of 40 texels, 64 apart, on white. */
static void
swatches (gint x, gint y, gfloat *rgba)
{
  rgba[0] = rgba[1] = rgba[2] = MAX (x % 64, y % 64) >= 40;
}

/* Faces of 1 to 4 pixels a side, each of which reaches the borders of its swatch. */
static void
facets (gint x, gint y, gfloat *rgba)
{
  gint size = 1 + y / 16;
  gint swatch = (x / size * 37 + y % 16 / size * 23 + x / size * (y / size) * 5) % 64;
  gint column = swatch % 8, row = swatch / 8;

  rgba[0] = (64 * column + 2 + 12 * (x % size)) / 512.0f;
  rgba[1] = (64 * row + 2 + 12 * (y % 16 % size)) / 512.0f;
  rgba[2] = 1;
}

static void
test_filter_stays_inside_islands (void)
{
  g_autoptr (SmRaster) sprite = dress (SM_DEPTH_U16, facets, SM_REPAIR_OFF, 512, swatches);

  for (gint i = 0; i < SIDE * SIDE; i++)
    {
      g_assert_cmpint (sprite->data[4 * i], <=, 32);
      g_assert_cmpint (sprite->data[4 * i + 3], ==, 255);
    }
}

/* Red at the top left, blue at the top right, green at the bottom, and black between them. */
static void
corners (gint x, gint y, gfloat *rgba)
{
  rgba[0] = x < 20 && y < 20;
  rgba[2] = x >= 44 && y < 20;
  rgba[1] = y >= 44;
}

static void
mix (gint x, gint y, gfloat red, gfloat green, gfloat blue, gfloat *rgba)
{
  rgba[0] = 0.1f * red + 0.5f * green + 0.8f * blue + x / 500.0f;
  rgba[1] = 0.1f * red + 0.8f * green + 0.1f * blue + y / 500.0f;
  rgba[2] = 1;
}

/* Three surfaces meet in the pixel 32, 32, of which green has half and the others a quarter. */
static void
junction (gint x, gint y, gfloat *rgba)
{
  gfloat green = sm_saturate (y - 31.5f), blue = sm_saturate (x - 31.5f);

  mix (x, y, (1 - green) * (1 - blue), green, (1 - green) * blue, rgba);
}

/* In sRGB a quarter of the light is 137, and half 188. */
static void
test_three_surfaces_meet (void)
{
  g_autoptr (SmRaster) sprite = dress (SM_DEPTH_FLOAT, junction, SM_REPAIR_ON, SIDE, corners);

  g_assert_cmpint (abs (at (sprite, 32, 32)[0] - 137), <=, 12);
  g_assert_cmpint (abs (at (sprite, 32, 32)[1] - 188), <=, 12);
  g_assert_cmpint (abs (at (sprite, 32, 32)[2] - 137), <=, 12);
}

/* A blue line too thin to fill a pixel crosses the red surface. Blue is plain to see further down.
 */
static void
thin_line (gint x, gint y, gfloat *rgba)
{
  gfloat blue = y >= 48 ? 1 : x == 32 ? 0.6f : 0;

  mix (x, y, 1 - blue, 0, blue, rgba);
}

/* Its own coordinates point at black, and its neighbors are all red. */
static void
test_thin_part_is_found (void)
{
  g_autoptr (SmRaster) sprite = dress (SM_DEPTH_FLOAT, thin_line, SM_REPAIR_ON, SIDE, corners);

  g_assert_cmpint (at (sprite, 32, 20)[2], >, 137);
  g_assert_cmpint (at (sprite, 32, 20)[0], >, 100);
}

/* A disc under a Gaussian filter, with every faint coverage that many samples give. */
static void
disc (gint x, gint y, gfloat *rgba)
{
  rgba[2] = erfcf ((hypotf (x - 31.7f, y - 32.2f) - 24) / 0.6f) / 2;
  rgba[0] = rgba[2] * (0.1f + x / 200.0f);
  rgba[1] = rgba[2] * (0.2f + y / 200.0f);
}

static void
encoded_disc (gint x, gint y, gfloat *rgba)
{
  disc (x, y, rgba);
  for (gint c = 0; c < 3; c++)
    rgba[c] = sm_srgb_encode (rgba[c]);
}

static void
add_dither (gfloat *rgba, gdouble mean)
{
  gdouble noise = 0.0033 * (g_random_double () + g_random_double () - 1 + mean);

  for (gint c = 0; c < 3; c++)
    rgba[c] += noise;
}

static void
dithered_disc (gint x, gint y, gfloat *rgba)
{
  disc (x, y, rgba);
  add_dither (rgba, 0.5);
}

static void
evenly_dithered_disc (gint x, gint y, gfloat *rgba)
{
  disc (x, y, rgba);
  add_dither (rgba, 0);
}

static void
dithered_film (gint x, gint y, gfloat *rgba)
{
  disc (x, y, rgba);
  rgba[3] = rgba[2] > 0.002f ? rgba[2] : 0;
  for (gint c = 0; c < 3; c++)
    rgba[c] = rgba[3] > 0 ? rgba[c] / rgba[3] : 0;
  add_dither (rgba, 0.5);
}

static SmInspection
inspect_drawn (SmDepth depth, PixelFunc func)
{
  g_autoptr (SmRaster) map = draw_raster (SIDE, SIDE, depth, func);
  SmLookupOptions      options;
  SmInspection         inspection;

  inspect (map, SM_REPAIR_AUTO, &options, &inspection);

  return inspection;
}

static void
test_kinds_of_dither (void)
{
  g_assert_cmpint (inspect_drawn (SM_DEPTH_U8, disc).reading.noise, ==, 0);
  g_assert_cmpint (inspect_drawn (SM_DEPTH_U8, evenly_dithered_disc).reading.noise, ==, 1);
  g_assert_cmpfloat (inspect_drawn (SM_DEPTH_U8, evenly_dithered_disc).reading.bias, ==, 0);
  g_assert_cmpfloat_with_epsilon (inspect_drawn (SM_DEPTH_U8, dithered_disc).reading.bias,
                                  0.5 * 0.0033, 1e-4);
  g_assert_cmpfloat_with_epsilon (inspect_drawn (SM_DEPTH_U8, dithered_film).reading.bias,
                                  0.5 * 0.0033, 1e-4);
}

static void
test_curve_on_finely_sampled_edges (void)
{
  g_assert_cmpint (inspect_drawn (SM_DEPTH_U8, disc).reading.transfer, ==, SM_TRANSFER_NONE);
  g_assert_cmpint (inspect_drawn (SM_DEPTH_U8, encoded_disc).reading.transfer, !=,
                   SM_TRANSFER_NONE);
}

static void
noisy_blue (gint x, gint y, gfloat *rgba)
{
  rgba[0] = (x + 0.5f) / SIDE;
  rgba[1] = (y + 0.5f) / SIDE;
  rgba[2] = g_random_double_range (-1e-4, 1e-4);
}

static void
faint_blue (gint x, gint y, gfloat *rgba)
{
  noisy_blue (x, y, rgba);
  rgba[2] += 0.02f;
}

static void
test_blue_that_is_noise (void)
{
  g_autoptr (SmRaster) sprite = dress (SM_DEPTH_FLOAT, noisy_blue, SM_REPAIR_AUTO, SIDE, corners);
  g_autoptr (SmRaster) skin = draw_raster (SIDE, SIDE, SM_DEPTH_U8, corners);

  g_assert_cmpmem (sprite->data, sm_raster_size (sprite), skin->data, sm_raster_size (skin));
  g_assert_cmpint (inspect_drawn (SM_DEPTH_FLOAT, faint_blue).damage, ==, SM_DAMAGE_FAINT);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_random_set_seed (SEED);
  g_test_add_func ("/mending/filter-stays-inside-islands", test_filter_stays_inside_islands);
  g_test_add_func ("/mending/three-surfaces-meet", test_three_surfaces_meet);
  g_test_add_func ("/mending/thin-part-is-found", test_thin_part_is_found);
  g_test_add_func ("/mending/kinds-of-dither", test_kinds_of_dither);
  g_test_add_func ("/mending/curve-on-finely-sampled-edges", test_curve_on_finely_sampled_edges);
  g_test_add_func ("/mending/blue-that-is-noise", test_blue_that_is_noise);

  return g_test_run ();
}
