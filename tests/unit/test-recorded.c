/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A map whose record gives its encoding is read that way, whatever its pixels look like. */

#include "core/lookup/plan/advice.h"
#include "core/lookup/plan/plan.h"
#include "tests/plans.h"

#define SIDE 96

typedef struct
{
  SmInspection inspection;
  SmLookup     lookup;
  SmReport    *report;
  SmRaster    *sprites;
} Outcome;

static void
outcome_clear (Outcome *outcome)
{
  sm_report_free (outcome->report);
  sm_raster_unref (outcome->sprites);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Outcome, outcome_clear)

/* Each texel's red and green are its column and row. */
static SmRaster *
numbered_skin (gint width, gint height)
{
  SmRaster *skin = sm_raster_new (width, height, SM_DEPTH_U8, NULL);

  for (gint y = 0; y < height; y++)
    for (gint x = 0; x < width; x++)
      memcpy (sm_raster_at (skin, x, y), (guint8[]) { x, y, 0, 255 }, 4);

  return skin;
}

static Outcome
dress (SmRaster *map, const SmRecord *record, gint skin_width, gint skin_height)
{
  g_autoptr (SmRaster) skin = numbered_skin (skin_width, skin_height);
  g_autoptr (SmSurvey) survey = survey_raster (map);
  g_autoptr (SmSource) source = sm_source_new_for_raster (map);
  g_autoptr (SmPlan)   plan = NULL;
  SmTally              tally = { 0 };
  Outcome              outcome = { .report = sm_report_new () };
  SmLookupOptions      options;

  sm_lookup_options_init (&options);
  sm_lookup_options_complete (&options, &(SmCharacter) { .record = (SmRecord *) record });
  sm_inspect (survey, record, &options, &outcome.inspection);
  sm_inspection_warn (&outcome.inspection, FALSE, outcome.report);
  sm_lookup_resolve (&outcome.lookup, &outcome.inspection, &options, skin, outcome.report, NULL);
  plan = sm_plan_compile (&outcome.lookup, &(SmPlanSurface) { source }, 1, &tally, NULL, NULL);
  sm_tally_report (&tally, outcome.report);
  outcome.sprites = run_plan (plan, skin, NULL);

  return outcome;
}

static void
assert_texel (const Outcome *outcome, gint x, gint y, guint8 column, guint8 row)
{
  const guint8 expected[] = { column, row, 0, 255 };

  g_assert_cmpmem (sm_raster_at (outcome->sprites, x, y), 4, expected, 4);
}

/* Two islands with a true sliver between them, whose texels happen to lie halfway. */
static void
test_sliver_is_not_repaired (void)
{
  g_autoptr (SmRaster) map = sm_raster_new (SIDE, SIDE, SM_DEPTH_U8, NULL);
  g_autoptr (SmRecord) record = sm_record_new (NULL);
  g_auto (Outcome)     detected = { 0 };
  g_auto (Outcome)     recorded = { 0 };

  for (gint y = 0; y < SIDE; y++)
    for (gint x = 0; x < SIDE; x++)
      memcpy (sm_raster_at (map, x, y),
              (guint8[]) { x + (x > 48    ? 120
                                : x == 48 ? 60
                                          : 0),
                           y, 255, 255 },
              4);

  detected = dress (map, record, 256, 256);
  g_assert_true (detected.lookup.repair);

  record->addressing.encoding = SM_ENCODING_SCALED;
  recorded = dress (map, record, 256, 256);
  g_assert_false (recorded.lookup.repair);
  g_assert_cmpuint (recorded.report->warnings->len, ==, 0);
  assert_texel (&recorded, 48, 10, 108, 10);
  g_assert_cmpstr (sm_lookup_summarize (&recorded.lookup, &recorded.inspection), !=,
                   sm_lookup_summarize (&detected.lookup, &detected.inspection));
}

/* Every pixel points at column 40, row 10 of a 64 x 32 skin. */
static SmRaster *
flat_map (SmDepth depth, SmRecord *record)
{
  SmRaster    *map = sm_raster_new (1, 1, depth, NULL);
  const gfloat codes[] = { 40 / 255.0f, 10 / 255.0f, 1, 1 };
  const gfloat scaled[] = { 40.5f / 64, 10.5f / 32, 1, 1 };

  sm_raster_set (map, 0, 0, 1, depth == SM_DEPTH_U8 ? codes : scaled);
  record->addressing.encoding = depth == SM_DEPTH_U8 ? SM_ENCODING_TEXEL : SM_ENCODING_SCALED;
  record->addressing.skin_size[0] = 64;
  record->addressing.skin_size[1] = 32;
  record->addressing.whole_texels = TRUE;

  return map;
}

static void
test_other_skin_sizes (void)
{
  for (SmDepth depth = SM_DEPTH_U8; depth <= SM_DEPTH_U16; depth++)
    {
      g_autoptr (SmRecord) record = sm_record_new (NULL);
      g_autoptr (SmRaster) map = flat_map (depth, record);
      g_auto (Outcome)     same = dress (map, record, 64, 32);
      g_auto (Outcome)     tripled = dress (map, record, 192, 96);
      g_auto (Outcome)     cropped = { 0 };
      g_auto (Outcome)     too_small = { 0 };

      assert_texel (&same, 0, 0, 40, 10);
      assert_texel (&tripled, 0, 0, 121, 31);

      record->addressing.never_stretch = TRUE;
      cropped = dress (map, record, 48, 16);
      too_small = dress (map, record, 32, 16);
      assert_texel (&cropped, 0, 0, 40, 10);
      g_assert_cmpuint (cropped.report->warnings->len, ==, 0);
      g_assert_cmpuint (too_small.report->warnings->len, ==, 1);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/recorded/sliver-is-not-repaired", test_sliver_is_not_repaired);
  g_test_add_func ("/recorded/other-skin-sizes", test_other_skin_sizes);

  return g_test_run ();
}
