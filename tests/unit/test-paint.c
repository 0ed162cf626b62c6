/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/paint/paint-back.h"
#include "core/paint/template.h"
#include "tests/plans.h"

#define SKIN 32

typedef struct
{
  SmRaster *map;
  SmRaster *painting;
  SmLookup  lookup;
  SmTrace  *trace;
} Fixture;

static void
set_up (Fixture *fixture, gconstpointer data)
{
  fixture->map = sm_raster_new (32, 16, SM_DEPTH_U8, NULL);
  fixture->painting = sm_raster_new (32, 16, SM_DEPTH_U8, NULL);
}

static void
tear_down (Fixture *fixture, gconstpointer data)
{
  sm_raster_unref (fixture->map);
  sm_raster_unref (fixture->painting);

  sm_trace_free (fixture->trace);
}

/* Pixels of @rect show every @step-th texel from @u, @v on. */
static void
place (Fixture *fixture, SmRect rect, gint u, gint v, gint step)
{
  for (gint y = 0; y < rect.height; y++)
    for (gint x = 0; x < rect.width; x++)
      memcpy (sm_raster_at (fixture->map, rect.x + x, rect.y + y),
              (guint8[]) { u + step * x, v + step * y, 255, 255 }, 4);
}

static void
paint (Fixture *fixture, SmRect rect, guint8 red)
{
  for (gint y = rect.y; y < rect.y + rect.height; y++)
    for (gint x = rect.x; x < rect.x + rect.width; x++)
      memcpy (sm_raster_at (fixture->painting, x, y), (guint8[]) { red, 0, 0, 255 }, 4);
}

static void
trace (Fixture *fixture)
{
  g_autoptr (SmSurvey) survey = survey_raster (fixture->map);
  g_autoptr (SmSource) source = sm_source_new_for_raster (fixture->map);
  SmLookupOptions      options;
  SmInspection         inspection;

  sm_lookup_options_init (&options);

  sm_inspect (survey, NULL, &options, &inspection);
  sm_lookup_resolve_for_size (&fixture->lookup, &inspection, &options, SKIN, SKIN);
  fixture->trace = sm_trace_new (&(SmSurface) { source }, 1, &fixture->lookup, NULL, NULL, NULL);
}

static SmRaster *
carry (const Fixture *fixture, const SmRaster *strokes, SmPaintCounts *counts)
{
  g_auto (SmPaintedSkin) skin = { 0 };

  g_assert_true (sm_paint_back (&skin, fixture->trace, &fixture->lookup, strokes, TRUE, NULL));
  *counts = skin.counts;

  return g_steal_pointer (&skin.layer);
}

static SmRaster *
paint_back (Fixture *fixture, SmPaintCounts *counts)
{
  trace (fixture);

  return carry (fixture, fixture->painting, counts);
}

/* One channel of the start of a row, a character for each texel: '.' for 0, else @values' index. */
static void
assert_row (const SmRaster *raster,
            gint            y,
            gint            channel,
            const gchar    *values,
            const gchar    *expected)
{
  g_autoptr (GString) row = g_string_new (NULL);

  for (gint x = 0; expected[x]; x++)
    {
      guint8       value = ((const guint8 *) sm_raster_at (raster, x, y))[channel];
      const gchar *found = value ? strchr (values, value) : NULL;

      g_string_append_c (row, found ? '1' + (found - values) : value ? '?' : '.');
    }
  g_assert_cmpstr (row->str, ==, expected);
}

static void
test_template (Fixture *fixture, gconstpointer data)
{
  g_autoptr (SmIslands) islands = NULL;
  g_autoptr (SmRaster)  guide = NULL;
  const guint8         *once, *thrice;
  gint                  used;

  place (fixture, (SmRect) { 0, 0, 4, 4 }, 2, 2, 2);
  for (gint i = 1; i <= 3; i++)
    place (fixture, (SmRect) { 6 * i, 0, 4, 4 }, 14, 2, 2);
  trace (fixture);
  islands = sm_islands_new (SKIN, SKIN, NULL);
  sm_islands_add (islands, fixture->trace);
  sm_islands_close (islands);
  guide = sm_template_draw (islands, &used, NULL);

  g_assert_cmpint (used, ==, 32);
  g_assert_cmpint (islands->count, ==, 2);
  g_assert_cmpfloat (fixture->trace->usage[2 * SKIN + 14], ==, 3);

  /* By alpha: 1 is in use, 2 the rest of an island, 3 its outline. */
  assert_row (guide, 0, 3, "\x80\x40\xd0", ".......................");
  assert_row (guide, 1, 3, "\x80\x40\xd0", "..3333333.....3333333..");
  assert_row (guide, 2, 3, "\x80\x40\xd0", ".312121213...312121213.");
  assert_row (guide, 3, 3, "\x80\x40\xd0", ".322222223...322222223.");

  once = sm_raster_at (guide, 2, 2);
  thrice = sm_raster_at (guide, 14, 2);
  g_assert_cmpint (thrice[0], >, once[0]);
  g_assert_cmpint (thrice[2], <, once[2]);
}

static void
test_round_trip (Fixture *fixture, gconstpointer data)
{
  g_autoptr (GRand)    rand = g_rand_new_with_seed (7);
  g_autoptr (SmRaster) skin = sm_raster_new (SKIN, SKIN, SM_DEPTH_U16, NULL);
  g_autoptr (SmRaster) sprite = NULL;
  g_autoptr (SmRaster) layer = NULL;
  g_autoptr (SmRaster) again = NULL;
  SmPaintCounts        counts;

  for (gsize i = 0; i < sm_raster_size (skin); i++)
    skin->data[i] = g_rand_int_range (rand, 1, 256);
  for (gint i = 0; i < 32 * 16; i++)
    place (fixture, (SmRect) { i % 32, i / 32, 1, 1 }, g_rand_int_range (rand, 0, SKIN),
           g_rand_int_range (rand, 0, SKIN), 0);
  trace (fixture);

  sprite = run_plan (fixture->trace->plan, skin, NULL);
  layer = carry (fixture, sprite, &counts);
  again = run_plan (fixture->trace->plan, layer, NULL);
  g_assert_cmpmem (again->data, sm_raster_size (again), sprite->data, sm_raster_size (sprite));
  g_assert_cmpint (counts.conflicts, ==, 0);
}

/* The second frame shows the odd texels, and has a stroke of its own elsewhere. */
static void
test_gaps (Fixture *fixture, gconstpointer data)
{
  g_autoptr (SmRaster) layer = NULL;
  SmPaintCounts        counts;

  place (fixture, (SmRect) { 0, 0, 10, 4 }, 0, 0, 2);
  place (fixture, (SmRect) { 16, 0, 10, 4 }, 1, 0, 2);
  paint (fixture, (SmRect) { 1, 0, 3, 4 }, 'a');
  paint (fixture, (SmRect) { 23, 0, 2, 4 }, 'b');
  layer = paint_back (fixture, &counts);

  g_assert_cmpint (counts.texels, ==, 20);
  for (gint y = 0; y < 7; y++)
    assert_row (layer, y, 0, "ab", ".111111.......2222....");
  assert_row (layer, 7, 0, "ab", "......................");
}

/* A later block's fill must not cover what an earlier one painted, nor the other way around. */
static void
test_blocks (Fixture *fixture, gconstpointer data)
{
  g_auto (SmPaintedSkin) skin = { 0 };

  for (gint block = 0; block < 2; block++)
    {
      g_clear_pointer (&fixture->trace, sm_trace_free);
      place (fixture, (SmRect) { 0, 0, 4, 4 }, block, 0, 2);
      paint (fixture, (SmRect) { 0, 0, 4, 4 }, 'a' + block);
      trace (fixture);
      g_assert_true (
          sm_paint_back (&skin, fixture->trace, &fixture->lookup, fixture->painting, TRUE, NULL));
    }

  assert_row (skin.layer, 2, 0, "ab", "12121212.");
  g_assert_cmpint (skin.counts.texels, ==, 32);
}

static void
test_fill_stays_on_its_island (Fixture *fixture, gconstpointer data)
{
  g_autoptr (SmRaster) layer = NULL;

  place (fixture, (SmRect) { 0, 0, 4, 4 }, 0, 0, 1);
  place (fixture, (SmRect) { 8, 0, 4, 4 }, 4, 0, 1);
  paint (fixture, (SmRect) { 0, 0, 4, 4 }, 'a');
  layer = paint_back (fixture, &(SmPaintCounts) { 0 });

  assert_row (layer, 1, 0, "a", "1111....");
}

static void
test_counts (Fixture *fixture, gconstpointer data)
{
  g_autoptr (SmRaster) layer = NULL;
  SmPaintCounts        counts;

  place (fixture, (SmRect) { 0, 0, 2, 1 }, 1, 0, 0);
  paint (fixture, (SmRect) { 0, 0, 1, 1 }, 'a');
  paint (fixture, (SmRect) { 1, 0, 4, 1 }, 'b');
  layer = paint_back (fixture, &counts);

  assert_row (layer, 0, 0, "ab", ".1.");
  g_assert_cmpint (counts.conflicts, ==, 1);
  g_assert_cmpint (counts.missed, ==, 3);
}

static void
test_ghost (void)
{
  guint8       sprite[] = { 9, 9, 9, 0, 9, 9, 9, 0, 9, 9, 9, 100 };
  guint8       figure[] = { 0, 0, 0, 0, 0, 0, 0, 255, 0, 0, 0, 100 };
  const guint8 expected[] = { 9, 9, 9, 0, 216, 216, 216, 144, 9, 9, 9, 100 };

  sm_template_add_ghost (&(SmRaster) { 3, 1, .data = sprite },
                         &(SmRaster) { 3, 1, .data = figure });
  g_assert_cmpmem (sprite, sizeof sprite, expected, sizeof expected);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add ("/template/draw", Fixture, NULL, set_up, test_template, tear_down);
  g_test_add_func ("/template/ghost", test_ghost);
  g_test_add ("/paint-back/round-trip", Fixture, NULL, set_up, test_round_trip, tear_down);
  g_test_add ("/paint-back/gaps", Fixture, NULL, set_up, test_gaps, tear_down);
  g_test_add ("/paint-back/island", Fixture, NULL, set_up, test_fill_stays_on_its_island,
              tear_down);
  g_test_add ("/paint-back/blocks", Fixture, NULL, set_up, test_blocks, tear_down);
  g_test_add ("/paint-back/counts", Fixture, NULL, set_up, test_counts, tear_down);

  return g_test_run ();
}
