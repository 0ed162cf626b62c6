/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Pieces stacked by depth, against one map that the test puts together itself. */

#include "core/base/mosaic.h"
#include "core/base/packed.h"
#include "core/dress/dress.h"

#define WIDTH     96
#define HEIGHT    600 /* more than one strip */
#define SKIN_SIDE 64
#define N_PIECES  4

/* Each piece is a slanted disk in its own quarter of the skin, so they cut through each other. */
static gboolean
sample (gint piece, gint x, gint y, gfloat *map, guint32 *depth)
{
  gint dx = x - 30 - 12 * piece, dy = y % 120 - 45 - 9 * piece;

  if (dx * dx + dy * dy > 28 * 28)
    return FALSE;

  map[0] = (piece % 2 ? 0.75f : 0.25f) + dx / 200.0f;
  map[1] = (piece < 2 ? 0.25f : 0.75f) + dy / 200.0f;
  map[2] = map[3] = 1;
  *depth = 0x800000 + (piece % 2 ? 300 * dx : 200 * dy) + piece;

  return TRUE;
}

/* The nearest of the pieces in @mask. */
static void
render (guint mask, SmSurface *surface)
{
  g_autoptr (SmRaster) map = sm_raster_new (WIDTH, HEIGHT, SM_DEPTH_U16, NULL);
  g_autoptr (SmRaster) depths = sm_raster_new (WIDTH, HEIGHT, SM_DEPTH_U16, NULL);
  g_autoptr (SmRaster) shading = sm_raster_new (WIDTH, HEIGHT, SM_DEPTH_U8, NULL);

  for (gint i = 0; i < WIDTH * HEIGHT; i++)
    for (guint32 piece = 0, nearest = 0, depth; piece < N_PIECES; piece++)
      {
        gint   x = i % WIDTH, y = i / WIDTH;
        gfloat pixel[4];

        if (! (mask & 1u << piece) || ! sample (piece, x, y, pixel, &depth) || depth <= nearest)
          continue;

        nearest = depth;
        sm_raster_set (map, x, y, 1, pixel);
        sm_raster_set (shading, x, y, 1, (gfloat[]) { pixel[0], 1 - piece / 8.0f, 1, 1 });
        sm_raster_set (depths, x, y, 1,
                       (gfloat[]) { (depth >> 16) / 255.0f, (depth >> 8 & 255) / 255.0f,
                                    (depth & 255) / 255.0f, 1 });
      }

  *surface = (SmSurface) { .map = sm_source_new_for_raster (map),
                           .depth = sm_source_new_for_raster (depths),
                           .shading = sm_source_new_for_raster (shading) };
}

static SmPipeline *
open_pipeline (guint worn, gboolean stacked, gint downscale, gboolean shaded)
{
  g_autoptr (SmRecord) record =
      sm_record_new (&(SmSheet) { .frame_height = 120, .supersample = downscale, .scaled = TRUE });
  SmPasses         *passes = sm_passes_new ("figure", record);
  SmPipelineOptions options = { 0 };

  record->addressing.encoding = SM_ENCODING_SCALED;
  sm_lookup_options_init (&options.lookup);
  for (gint i = 0; i < (stacked ? N_PIECES : 1); i++)
    {
      SmPiece *piece = sm_passes_add (passes, "piece");

      render (stacked ? 1u << i : worn, &piece->surface);
      piece->hidden = stacked && ! (worn & 1u << i);
    }
  if (! shaded)
    sm_passes_set_shading (passes, NULL);

  return sm_pipeline_new (sm_character_new_for_sheet (passes, 0, NULL), &options, NULL, NULL, NULL,
                          NULL);
}

/* Noise, but clear in the quarters of the pieces in @clear. */
static SmRaster *
make_skin (guint clear)
{
  SmRaster         *skin = sm_raster_new (SKIN_SIDE, SKIN_SIDE, SM_DEPTH_U8, NULL);
  g_autoptr (GRand) random = g_rand_new_with_seed (5);

  for (gint i = 0; i < SKIN_SIDE * SKIN_SIDE; i++)
    {
      gint piece = i % SKIN_SIDE * 2 / SKIN_SIDE + i * 2 / SKIN_SIDE / SKIN_SIDE * 2;

      for (gint c = 0; c < 3; c++)
        skin->data[4 * i + c] = g_rand_int (random);
      skin->data[4 * i + 3] = clear & 1u << piece ? 0 : 255;
    }

  return skin;
}

/* Holds a block's two ways of running to each other. */
static SmRaster *
dress_piece (SmPipeline *pipeline, gint piece, SmRaster *skin, gboolean nearest)
{
  SmBlock             *block = sm_pipeline_open (pipeline, NULL, piece, NULL, NULL);
  g_autoptr (SmRaster) streamed =
      sm_raster_new (block->rect.width, block->rect.height, SM_DEPTH_U8, NULL);
  g_autoptr (SmCostume) costume = sm_pipeline_fit (pipeline, skin, NULL);
  g_autoptr (SmDresser) dresser = NULL;
  SmRaster             *result;

  if (nearest)
    costume->lookup.sampling = SM_SAMPLING_NEAREST;
  dresser = sm_block_compile (block, &costume->lookup, NULL, NULL);
  result = sm_dresser_run (dresser, costume, NULL);
  g_assert_true (sm_block_stream (block, costume, sm_collect_rows, streamed, NULL, NULL));
  g_assert_cmpmem (result->data, sm_raster_size (result), streamed->data, sm_raster_size (result));

  return result;
}

static SmRaster *
dress (SmPipeline *taken, SmRaster *skin, gboolean nearest)
{
  g_autoptr (SmPipeline) pipeline = taken;

  return dress_piece (pipeline, SM_ALL_WORN, skin, nearest);
}

static void
assert_same (const SmRaster *a, const SmRaster *b)
{
  gint covered = 0;

  for (gsize i = 0; i < sm_raster_size (a); i += 4)
    if (a->data[i + 3] > 0 || b->data[i + 3] > 0)
      {
        g_assert_cmpmem (a->data + i, 4, b->data + i, 4);
        covered++;
      }

  g_assert_cmpint (covered, >, 0);
}

static void
test_every_outfit_is_a_direct_render (void)
{
  g_autoptr (SmRaster) skin = make_skin (0);

  for (guint worn = 1; worn < 1u << N_PIECES; worn++)
    {
      gint                 downscale = worn % 4 + 1;
      gboolean             shaded = worn % 3 == 0;
      g_autoptr (SmRaster) stack =
          dress (open_pipeline (worn, TRUE, downscale, shaded), skin, FALSE);
      g_autoptr (SmRaster) direct =
          dress (open_pipeline (worn, FALSE, downscale, shaded), skin, FALSE);

      assert_same (stack, direct);
    }
}

static void
test_clear_pieces_show_what_is_behind (void)
{
  for (guint clear = 1; clear < 15; clear += 2)
    {
      g_autoptr (SmRaster) skin = make_skin (clear);
      gint                 downscale = clear % 3 + 1;
      g_autoptr (SmRaster) stack = dress (open_pipeline (15, TRUE, downscale, TRUE), skin, TRUE);
      g_autoptr (SmRaster) direct =
          dress (open_pipeline (15 & ~clear, FALSE, downscale, TRUE), skin, TRUE);

      assert_same (stack, direct);
    }
}

static void
test_a_piece_is_cut_by_the_body (void)
{
  g_autoptr (SmRaster)   skin = make_skin (0);
  g_autoptr (SmPipeline) whole = open_pipeline (1, TRUE, 1, FALSE);
  g_autoptr (SmRaster)   piece = dress_piece (whole, 1, skin, TRUE);
  g_autoptr (SmRaster)   both = dress (open_pipeline (3, FALSE, 1, FALSE), skin, TRUE);
  g_autoptr (SmRaster)   body = dress (g_steal_pointer (&whole), skin, TRUE);

  for (gsize i = 0; i < sm_raster_size (body); i += 4)
    if (piece->data[i + 3] > 0)
      memcpy (body->data + i, piece->data + i, 4);
  assert_same (body, both);
}

static void
test_nothing_worn_is_refused (void)
{
  g_assert_null (open_pipeline (0, TRUE, 1, FALSE));
}

static void
test_packing_keeps_every_pixel (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (9);

  for (SmDepth depth = SM_DEPTH_U8; depth <= SM_DEPTH_FLOAT; depth++)
    {
      g_autoptr (SmRaster) raster = sm_raster_new (37, 200, depth, NULL);
      g_autoptr (SmSource) source = sm_source_new_for_raster (raster);

      g_autoptr (SmSource) opened = NULL;
      gfloat               pixel[4] = { 0 };

      for (gint i = 0; i < 37 * 200; i++)
        {
          if (g_rand_int_range (random, 0, i / 370 + 1) == 0)
            pixel[g_rand_int_range (random, 0, 4)] = g_rand_double (random);
          sm_raster_set (raster, i % 37, i / 37, 1, pixel);
        }

      /* Only a source that is not in memory is packed. */
      opened = sm_mosaic_new (37, 200, source);
      sm_mosaic_add (opened, g_steal_pointer (&source), 0, 0);
      g_assert_true (sm_source_pack (&opened, NULL));
      g_assert_true (sm_source_fetch (opened, 0, 200, NULL));
      g_assert_cmpmem (opened->pixels->data, sm_raster_size (opened->pixels), raster->data,
                       sm_raster_size (raster));
    }
}

/* Parts overlap, and hang over every edge. */
static void
test_peeking_shows_what_reading_does (void)
{
  g_autoptr (GRand)    random = g_rand_new_with_seed (4);
  g_autoptr (SmSource) mosaic = sm_mosaic_new (50, 30, &(SmSource) { .depth = SM_DEPTH_U8 });
  g_autoptr (SmRaster) peeked = sm_raster_new (50, 30, SM_DEPTH_U8, NULL);
  g_autoptr (SmRaster) read = NULL;

  for (gint i = 0; i < 20; i++)
    {
      g_autoptr (SmRaster) part = sm_raster_new (3 + i, 9, SM_DEPTH_U8, NULL);
      gint                 x = g_rand_int_range (random, -10, 55);

      for (gsize at = 0; at < sm_raster_size (part); at++)
        part->data[at] = g_rand_int (random);
      sm_mosaic_add (mosaic, sm_source_new_for_raster (part), x, g_rand_int_range (random, -5, 30));
    }

  g_assert_true (sm_source_is_mosaic_in_memory (mosaic));
  for (gint y = 0; y < 30; y++)
    for (gint x = 0; x < 50;)
      {
        SmRaster stretch = sm_source_peek (mosaic, x, y);

        if (stretch.data)
          sm_raster_paste (peeked, x, y, &stretch);
        x += stretch.width;
        g_assert_cmpint (x, <=, 50);
      }

  read = sm_source_load (mosaic, NULL);
  g_assert_cmpmem (peeked->data, sm_raster_size (peeked), read->data, sm_raster_size (read));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/compose/every-outfit", test_every_outfit_is_a_direct_render);
  g_test_add_func ("/compose/clear-pieces", test_clear_pieces_show_what_is_behind);
  g_test_add_func ("/compose/cut-by-body", test_a_piece_is_cut_by_the_body);
  g_test_add_func ("/compose/nothing-worn", test_nothing_worn_is_refused);
  g_test_add_func ("/compose/packing", test_packing_keeps_every_pixel);
  g_test_add_func ("/compose/peeking", test_peeking_shows_what_reading_does);

  return g_test_run ();
}
