/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Inspection, plans and their invariants, on maps that are made here. */

#include <math.h>

#include "core/base/error.h"
#include "core/lookup/gradient.h"
#include "core/lookup/plan/advice.h"
#include "core/lookup/plan/plan.h"
#include "tests/plans.h"

#define SEED 7

static void
noise (gint x, gint y, gfloat *rgba)
{
  for (gint c = 0; c < 4; c++)
    rgba[c] = g_random_double ();
}

static void
white (gint x, gint y, gfloat *rgba)
{
  rgba[0] = rgba[1] = rgba[2] = 1;
}

static SmLookupOptions
defaults (void)
{
  SmLookupOptions options;

  sm_lookup_options_init (&options);

  return options;
}

static SmLookup
resolve (SmRaster *map, const SmRaster *skin, const SmLookupOptions *options)
{
  g_autoptr (SmSurvey) survey = survey_raster (map);
  SmInspection         inspection;
  SmLookup             lookup;

  sm_inspect (survey, NULL, options, &inspection);
  sm_lookup_resolve (&lookup, &inspection, options, skin, NULL, NULL);

  return lookup;
}

static SmPlan *
compile (SmRaster *map, const SmRaster *skin, const SmLookupOptions *options)
{
  SmLookup             lookup = resolve (map, skin, options);
  g_autoptr (SmSource) source = sm_source_new_for_raster (map);

  return sm_plan_compile (&lookup, &(SmPlanSurface) { source }, 1, NULL, NULL, NULL);
}

static SmRaster *
apply (SmRaster *map, const SmRaster *skin, const SmLookupOptions *options)
{
  g_autoptr (SmPlan) plan = compile (map, skin, options);

  return run_plan (plan, skin, NULL);
}

static const guint8 *
at (const SmRaster *raster, gint x, gint y)
{
  return sm_raster_at (raster, x, y);
}

static void
assert_classic (PixelFunc func)
{
  g_autoptr (SmRaster) map = draw_raster (256, 256, SM_DEPTH_U8, func);
  g_autoptr (SmRaster) skin = draw_raster (256, 256, SM_DEPTH_U8, noise);
  SmLookupOptions      options = defaults ();
  g_autoptr (SmRaster) result = apply (map, skin, &options);

  for (gint i = 0; i < 256 * 256; i++)
    {
      const guint8 *code = map->data + 4 * i;
      const guint8 *texel = at (skin, code[0], code[1]);

      g_assert_cmpint (result->data[4 * i + 3], ==, (texel[3] * code[2] + 127) / 255);
      if (code[2] > 0)
        g_assert_cmpmem (result->data + 4 * i, 3, texel, 3);
    }
}

static void
every_coverage (gint x, gint y, gfloat *rgba)
{
  rgba[0] = x / 255.0f;
  rgba[1] = y / 255.0f;
  rgba[2] = (x + y) % 256 / 255.0f;
}

static gfloat
disc (gint x, gint y)
{
  return sm_saturate (100.5f - hypotf (x - 128, y - 128));
}

static void
soft_cutout (gint x, gint y, gfloat *rgba)
{
  every_coverage (x, y, rgba);
  rgba[2] = disc (x, y);
}

static void
translucent (gint x, gint y, gfloat *rgba)
{
  soft_cutout (x, y, rgba);
  rgba[2] *= 0.8f;
}

/* Just the warp that linearizing makes. */
static void
warped (gint x, gint y, gfloat *rgba)
{
  rgba[0] = powf (x / 255.0f, 2.2f);
  rgba[1] = powf (y / 255.0f, 2.2f);
  rgba[2] = disc (x, y);
}

static void
pixel_art (gint x, gint y, gfloat *rgba)
{
  gint part = x / 5 * 7 + y / 9 * 13;

  if (part % 4 == 0)
    return;

  rgba[0] = (part * 11 % 50 + x % 5) / 255.0f;
  rgba[1] = (part * 17 % 50 + y % 9) / 255.0f;
  rgba[2] = part % 9 == 1 ? 0.5f : 1;
  if (x % 23 == 0 && y % 7 == 0)
    rgba[0] = rgba[1] = 0.24f;
}

static void
test_clean_maps_are_never_corrected (void)
{
  assert_classic (every_coverage);
  assert_classic (soft_cutout);
  assert_classic (translucent);
  assert_classic (warped);
  assert_classic (pixel_art);
}

static void
premultiplied_warp (gint x, gint y, gfloat *rgba)
{
  warped (x, y, rgba);
  rgba[0] *= rgba[2];
  rgba[1] *= rgba[2];
}

static void
test_rendered_warp_keeps_its_curve (void)
{
  g_autoptr (SmRaster) map = draw_raster (256, 256, SM_DEPTH_U8, premultiplied_warp);
  SmLookupOptions      options = defaults ();
  SmLookup             lookup = resolve (map, map, &options);

  g_assert_true (lookup.reading.premultiplied);
  g_assert_cmpint (lookup.reading.transfer, ==, SM_TRANSFER_NONE);
}

/* Two islands, and between them a column that is one quarter the first. */
static void
blended_seam (gint x, gint y, gfloat *rgba)
{
  gfloat first = x < 8 ? 1 : x == 8 ? 0.25f : 0;

  rgba[0] = 0.1f * first + 0.8f * (1 - first) + x / 500.0f;
  rgba[1] = 0.3f + y / 500.0f;
  rgba[2] = 1;
}

static void
thirds (gint x, gint y, gfloat *rgba)
{
  rgba[x / 10] = 1;
}

static void
test_seam_blends_colors (void)
{
  g_autoptr (SmRaster) map = draw_raster (16, 16, SM_DEPTH_FLOAT, blended_seam);
  g_autoptr (SmRaster) skin = draw_raster (30, 30, SM_DEPTH_U8, thirds);
  SmLookupOptions      options = defaults ();
  g_autoptr (SmRaster) result = NULL;

  options.repair = SM_REPAIR_ON;
  result = apply (map, skin, &options);

  /* In sRGB a quarter of the light is 137, and three quarters 225. */
  g_assert_cmpint (abs (at (result, 8, 8)[0] - 137), <=, 3);
  g_assert_cmpint (at (result, 8, 8)[1], ==, 0);
  g_assert_cmpint (abs (at (result, 8, 8)[2] - 225), <=, 2);
}

static void
checkers (gint x, gint y, gfloat *rgba)
{
  rgba[0] = rgba[1] = rgba[2] = (x + y) % 2;
}

static void
test_shrunk_skin_averages_in_linear_light (void)
{
  g_autoptr (SmRaster) map = sm_raster_new (19, 47, SM_DEPTH_U16, NULL);
  g_autoptr (SmRaster) skin = draw_raster (300, 300, SM_DEPTH_U8, checkers);
  SmLookupOptions      options = defaults ();
  g_autoptr (SmRaster) result = NULL;

  sm_gradient_fill (map, 0, map->height, SM_ORIGIN_TOP_LEFT);
  result = apply (map, skin, &options);
  for (gint i = 0; i < map->width * map->height; i++)
    g_assert_cmpint (abs (result->data[4 * i] - 188), <=, 1);
}

static void
left_frame_only (gint x, gint y, gfloat *rgba)
{
  rgba[0] = rgba[2] = x < 8;
}

static void
test_frames_do_not_bleed (void)
{
  g_autoptr (SmRaster) map = draw_raster (16, 8, SM_DEPTH_U8, left_frame_only);
  g_autoptr (SmRaster) skin = draw_raster (1, 1, SM_DEPTH_U8, white);
  SmLookupOptions      options = defaults ();
  g_autoptr (SmRaster) joined = NULL;
  g_autoptr (SmRaster) apart = NULL;

  options.downscale = 2;
  joined = apply (map, skin, &options);
  options.frame_width = 8;
  apart = apply (map, skin, &options);

  g_assert_cmpint (at (joined, 4, 2)[3], >, 0);
  g_assert_cmpint (at (apart, 3, 2)[3], ==, 255);
  g_assert_cmpint (at (apart, 4, 2)[3], ==, 0);
}

static gboolean
read_rows (gpointer raster, gint y, gint count, guint8 *rows, GError **error)
{
  memcpy (rows, sm_raster_at (raster, 0, y), count * sm_raster_stride (raster));

  return TRUE;
}

static gboolean
compare_rows (gpointer expected, gint y, SmRaster *rows, GError **error)
{
  g_assert_cmpmem (rows->data, sm_raster_size (rows), sm_raster_at (expected, 0, y),
                   sm_raster_size (rows));

  return TRUE;
}

/* Smooth in places and wild in others, with every value that a float can go wrong with. */
static void
rough (gint x, gint y, gfloat *rgba)
{
  const gfloat odd[] = { NAN, INFINITY, -1e30f, -3, 9000, 0, 1 };

  rgba[0] = x / 37.0f - 0.1f;
  rgba[1] = y % 50 / 45.0f;
  rgba[2] = 1;
  if (g_random_int_range (0, 9) == 0)
    noise (x, y, rgba);
  if (g_random_int_range (0, 40) == 0)
    rgba[g_random_int_range (0, 4)] = odd[g_random_int_range (0, G_N_ELEMENTS (odd))];
}

static SmLookupOptions
random_options (void)
{
  SmLookupOptions options = defaults ();

  for (const SmOption *option = sm_lookup_options; option->name; option++)
    {
      gint count = 0;

      while (option->choices && option->choices[count].nick)
        count++;
      if (count > 0)
        G_STRUCT_MEMBER (gint, &options, option->offset) = g_random_int_range (0, count);
    }
  options.downscale = g_random_boolean () ? 1 : g_random_int_range (2, 9);
  options.frame_height = options.downscale * g_random_int_range (0, 30);

  return options;
}

static void
check_tap (gint x, gint y, const SmRect *texels, gfloat weight, gpointer data)
{
  const SmRaster *skin = data;

  g_assert_true (texels->width > 0 && texels->x + texels->width <= skin->width &&
                 texels->y + texels->height <= skin->height && weight >= 0 && weight <= 1.001f);
}

/* None, one of the map's size, or one of the result's. */
static SmRaster *
random_shading (const SmRaster *map, gint downscale)
{
  gint factor = g_random_boolean () ? downscale : 1;

  if (g_random_int_range (0, 3) == 0)
    return NULL;

  return draw_raster (sm_result_size (map->width, factor), sm_result_size (map->height, factor),
                      g_random_int_range (0, 3), noise);
}

static SmSource *
in_strips (SmRaster *raster)
{
  return sm_source_new (raster->width, raster->height, raster->depth, read_rows, raster, NULL);
}

static void
test_any_map_streams_as_it_runs (void)
{
  for (gint trial = 0; trial < 120; trial++)
    {
      g_autoptr (SmRaster) map =
          draw_raster (g_random_int_range (1, 40), g_random_int_range (1, trial % 6 ? 40 : 1200),
                       trial % 3, rough);
      g_autoptr (SmRaster) skin = draw_raster (1 + trial % 5 * g_random_int_range (0, 30),
                                               g_random_int_range (1, 90), trial / 3 % 3, noise);
      SmLookupOptions      options = random_options ();
      SmLookup             lookup = resolve (map, skin, &options);
      g_autoptr (SmRaster) shading = random_shading (map, lookup.downscale);
      g_autoptr (SmSource) all = sm_source_new_for_raster (map);
      g_autoptr (SmSource) all_shading = shading ? sm_source_new_for_raster (shading) : NULL;
      g_autoptr (SmSource) strips = in_strips (map);
      g_autoptr (SmSource) shading_strips = shading ? in_strips (shading) : NULL;
      g_autoptr (SmPlan)   plan =
          sm_plan_compile (&lookup, &(SmPlanSurface) { all, all_shading }, 1, NULL, NULL, NULL);
      g_autoptr (SmRaster) whole = run_plan (plan, skin, NULL);
      g_auto (SmTexels)    texels = { skin };

      g_assert_true (sm_plan_stream (&lookup, &(SmPlanSurface) { strips, shading_strips }, 1,
                                     &texels, compare_rows, whole, NULL, NULL, NULL));
      sm_plan_visit (plan, 0, check_tap, skin);
    }
}

static void
test_cancel (void)
{
  g_autoptr (SmRaster)     map = draw_raster (4, 4, SM_DEPTH_U8, every_coverage);
  g_autoptr (SmSource)     source = sm_source_new_for_raster (map);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError)       error = NULL;
  SmLookupOptions          options = defaults ();
  SmLookup                 lookup = resolve (map, map, &options);

  g_cancellable_cancel (cancellable);
  g_assert_null (sm_plan_compile (&lookup, &(SmPlanSurface) { source }, 1, NULL,
                                  &(SmProgress) { cancellable }, &error));
  g_assert_error (error, SM_ERROR, SM_ERROR_CANCELLED);
}

static void
test_large_plan_runs_on_threads (void)
{
  g_autoptr (SmRaster) map = sm_raster_new (600, 600, SM_DEPTH_U16, NULL);
  g_autoptr (SmRaster) skin = draw_raster (600, 600, SM_DEPTH_U8, noise);
  SmLookupOptions      options = defaults ();
  g_autoptr (SmRaster) result = NULL;

  sm_gradient_fill (map, 0, map->height, SM_ORIGIN_TOP_LEFT);
  result = apply (map, skin, &options);
  g_assert_cmpmem (result->data, sm_raster_size (result), skin->data, sm_raster_size (skin));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_random_set_seed (SEED);
  g_test_add_func ("/lookup/clean-maps-are-never-corrected", test_clean_maps_are_never_corrected);
  g_test_add_func ("/lookup/rendered-warp-keeps-its-curve", test_rendered_warp_keeps_its_curve);
  g_test_add_func ("/lookup/seam-blends-colors", test_seam_blends_colors);
  g_test_add_func ("/lookup/shrunk-skin-averages", test_shrunk_skin_averages_in_linear_light);
  g_test_add_func ("/lookup/frames-do-not-bleed", test_frames_do_not_bleed);
  g_test_add_func ("/lookup/any-map-streams-as-it-runs", test_any_map_streams_as_it_runs);
  g_test_add_func ("/lookup/cancel", test_cancel);
  g_test_add_func ("/lookup/large-plan-runs-on-threads", test_large_plan_runs_on_threads);

  return g_test_run ();
}
