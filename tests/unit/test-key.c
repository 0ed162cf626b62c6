/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/document/grid.h"
#include "core/paint/key.h"

static SmRaster *
blank (gint width, gint height)
{
  return sm_raster_new (width, height, SM_DEPTH_U8, NULL);
}

static void
fill (SmRaster *raster, SmRect rect, guint32 rgba)
{
  for (gint y = rect.y; y < rect.y + rect.height; y++)
    for (gint x = rect.x; x < rect.x + rect.width; x++)
      *(guint32 *) sm_raster_at (raster, x, y) = GUINT32_TO_BE (rgba);
}

/* A key's own map is the identity only if no two of its pixels share a color. */
static void
assert_unique (const SmRaster *silhouette, gint parts)
{
  SmKeyCounts            counts;
  g_autoptr (SmRaster)   key = sm_key_generate (silhouette, &counts, NULL);
  g_autoptr (SmKeyIndex) index = sm_key_index_new (key, NULL);
  g_auto (SmKeyMatch)    match = { 0 };
  g_autoptr (SmRaster)   map = sm_key_match (index, key, &match, NULL);

  g_assert_cmpint (match.matched, ==, counts.pixels);
  if (parts)
    g_assert_cmpint (counts.parts, ==, parts);

  for (gint y = 0; y < map->height; y++)
    for (gint x = 0; x < map->width; x++)
      {
        guint32 expected = ((const guint8 *) sm_raster_at (silhouette, x, y))[3]
                               ? (guint32) x << 24 | y << 16 | 0xffff
                               : 0;

        g_assert_cmphex (GUINT32_FROM_BE (*(guint32 *) sm_raster_at (map, x, y)), ==, expected);
      }
}

static void
test_largest_key (void)
{
  g_autoptr (SmRaster) silhouette = blank (256, 256);

  fill (silhouette, (SmRect) { 0, 0, 256, 256 }, 0xff);
  assert_unique (silhouette, 1);
}

static void
test_random_silhouettes (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (5);

  for (gint round = 0; round < 20; round++)
    {
      g_autoptr (SmRaster) silhouette = blank (40, 40);

      for (gint i = 0; i <= 5 * round; i++)
        fill (silhouette,
              (SmRect) { g_rand_int_range (rand, 0, 32), g_rand_int_range (rand, 0, 32),
                         g_rand_int_range (rand, 1, 9), g_rand_int_range (rand, 1, 9) },
              g_rand_int (rand) | 1);
      assert_unique (silhouette, 0);
    }
}

static void
test_parts_of_a_painting_are_its_pieces (void)
{
  g_autoptr (SmRaster) painting = blank (50, 3);

  for (gint x = 0; x < 50; x++)
    fill (painting, (SmRect) { x, 0, 1, 1 }, x << 8 | 0xff);
  fill (painting, (SmRect) { 0, 2, 50, 1 }, 0xff);
  assert_unique (painting, 2);
}

/* The first part runs from red to yellow, and the second from green to cyan. */
static void
test_parts_differ_in_hue (void)
{
  g_autoptr (SmRaster) silhouette = blank (16, 8);
  g_autoptr (SmRaster) key = NULL;

  fill (silhouette, (SmRect) { 0, 0, 8, 8 }, 0x000000ff);
  fill (silhouette, (SmRect) { 8, 0, 8, 8 }, 0x000001ff);
  key = sm_key_generate (silhouette, &(SmKeyCounts) { 0 }, NULL);

  for (gint i = 0; i < 16 * 8; i++)
    {
      gint warmth = key->data[4 * i] - key->data[4 * i + 2];

      g_assert_cmpint (i % 16 < 8 ? warmth : -warmth, >, 10);
    }
}

static void
draw_sprite (SmRaster *map, SmRect rect, guint8 blue)
{
  for (gint y = 0; y < rect.height; y++)
    for (gint x = 0; x < rect.width; x++)
      fill (map, (SmRect) { rect.x + x, rect.y + y, 1, 1 }, x << 24 | y << 16 | blue << 8 | 0xff);
}

static void
assert_grid (SmSheet sheet, const SmRaster *map, gint width, gint height, gint count)
{
  sm_grid_complete (&sheet, map);
  g_assert_cmpint (sheet.frame_width, ==, width);
  g_assert_cmpint (sheet.frame_height, ==, height);
  g_assert_cmpint (sheet.frame_count, ==, count);
}

static void
test_grid_with_unused_cells (void)
{
  for (gint blue = 0; blue < 256; blue += 255)
    {
      g_autoptr (SmRaster) map = blank (120, 96);

      for (gint i = 0; i < 12; i++)
        draw_sprite (map, (SmRect) { i % 5 * 24 + 2 + i % 4, i / 5 * 32 + 3, 15, 25 }, blue);

      assert_grid ((SmSheet) { 0 }, map, 24, 32, 12);
      assert_grid ((SmSheet) { .frame_width = 60 }, map, 60, 32, 5);
      assert_grid ((SmSheet) { .frame_width = 999, .frame_count = 99 }, map, 120, 32, 3);
    }
}

static void
test_grid_of_touching_frames (void)
{
  g_autoptr (SmRaster) map = blank (48, 32);

  for (gint i = 0; i < 6; i++)
    draw_sprite (map, (SmRect) { i % 3 * 16, i / 3 * 16, 16, 16 }, 255);
  assert_grid ((SmSheet) { 0 }, map, 16, 16, 6);
}

static void
test_no_grid (void)
{
  g_autoptr (SmRaster) map = blank (64, 64);
  g_autoptr (SmRaster) dot = blank (1, 1);

  assert_grid ((SmSheet) { 0 }, dot, 1, 1, 1);
  assert_grid ((SmSheet) { 0 }, map, 64, 64, 1);
  draw_sprite (map, (SmRect) { 5, 9, 40, 50 }, 255);
  assert_grid ((SmSheet) { 0 }, map, 64, 64, 1);
}

static void
test_frame_of_a_downscaled_sheet (void)
{
  SmRect frame = sm_grid_frame (&(SmSheet) { 100, 80, 32, 40 }, 4, 4);

  g_assert_cmpmem (&frame, sizeof frame, (&(SmRect) { 8, 10, 8, 10 }), sizeof frame);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/key/largest", test_largest_key);
  g_test_add_func ("/key/random", test_random_silhouettes);
  g_test_add_func ("/key/painting", test_parts_of_a_painting_are_its_pieces);
  g_test_add_func ("/key/hues", test_parts_differ_in_hue);
  g_test_add_func ("/grid/unused-cells", test_grid_with_unused_cells);
  g_test_add_func ("/grid/touching", test_grid_of_touching_frames);
  g_test_add_func ("/grid/none", test_no_grid);
  g_test_add_func ("/grid/downscaled", test_frame_of_a_downscaled_sheet);

  return g_test_run ();
}
