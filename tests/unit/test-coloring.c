/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Materials, ramps and palettes. Skins are a row of upright stripes. */

#include <math.h>

#include "core/style/coloring.h"

#define STRIPE 8
#define HEIGHT 64

#define ENDESGA_32                                                                                 \
  "be4a2fd77643ead4aae4a672b86f50733e393e2731a22633e43b44f77622feae34fee76163c74d3e8948265c42"     \
  "193c3e124e890099db2ce8f5ffffffc0cbdc8b9bb45a69883a4466262b44181425ff004468386cb55088f6757a"     \
  "e8b796c28569"

/* A stripe's color at its top and at its bottom. */
typedef SmRgb Stripe[2];

enum
{
  PEACH,
  KHAKI,
  STEEL,
  WOOD,
  GREEN,
  CRIMSON,
  BLUE,
  N_STRIPES
};

static const Stripe outfit[N_STRIPES] = {
  { 0xf8cba8, 0xf2a87e }, { 0xd8c898, 0xb8a870 }, { 0xa8b4bc, 0x58606a }, { 0xb07050, 0x7c3c2c },
  { 0x00b05c, 0x006848 }, { 0xd02838, 0xd02838 }, { 0x3a6ea5, 0x3a6ea5 },
};

static void
paint (SmRaster *skin, gint stripe, gint top, gint bottom, const Stripe colors)
{
  for (gint y = top; y < bottom; y++)
    for (gint x = stripe * STRIPE; x < (stripe + 1) * STRIPE; x++)
      {
        guint8 *texel = sm_raster_at (skin, x, y), ends[2][3];

        sm_rgb_write (colors[0], ends[0]);
        sm_rgb_write (colors[1], ends[1]);
        for (gint c = 0; c < 3; c++)
          texel[c] = ends[0][c] + (ends[1][c] - ends[0][c]) * y / (HEIGHT - 1);
        texel[3] = 255;
      }
}

static SmRaster *
new_skin (const Stripe *stripes, gint count)
{
  SmRaster *skin = sm_raster_new (count * STRIPE, HEIGHT, SM_DEPTH_U8, NULL);

  for (gint i = 0; i < count; i++)
    paint (skin, i, 0, HEIGHT, stripes[i]);

  return skin;
}

static SmLook
look_of (SmStyleOptions options)
{
  options.style = SM_STYLE_PIXEL_ART;

  return sm_style_settle (&options, NULL);
}

static SmColoring *
color (const SmRaster *skin, SmMaterialGuide *guide, SmStyleOptions options)
{
  SmLook look = look_of (options);

  return sm_coloring_new (&look, guide, skin, look.lit, NULL);
}

static SmPaint
paint_at (const SmColoring *coloring, gint stripe, gint y)
{
  return sm_skin_reading_get_paint (&coloring->found,
                                    sm_raster_at (coloring->skin, stripe * STRIPE, y));
}

/* As a sprite shows that texel in a @band of light. */
static SmRgb
shown_at (const SmColoring *coloring, gint stripe, gint y, gint band)
{
  SmPaint found = paint_at (coloring, stripe, y);

  return coloring->colors[found.material][SM_BASE_SLOT + band + lrint (found.tone / 24.0)];
}

static guint
count_colors (const SmColoring *coloring)
{
  g_autoptr (GHashTable) colors = g_hash_table_new (NULL, NULL);

  for (gint i = 1; i < coloring->found.count; i++)
    for (gint slot = 0; slot < SM_N_SLOTS; slot++)
      g_hash_table_add (colors, GUINT_TO_POINTER (coloring->colors[i][slot]));

  return g_hash_table_size (colors);
}

static void
assert_same_but_for (const SmColoring *a, const SmColoring *b, gint stripe)
{
  for (gint i = 0; i < N_STRIPES; i++)
    for (gint y = 0; y < HEIGHT && i != stripe; y++)
      {
        g_assert_cmpint (paint_at (a, i, y).tone, ==, paint_at (b, i, y).tone);
        g_assert_cmpmem (a->colors[paint_at (a, i, y).material], sizeof a->colors[0],
                         b->colors[paint_at (b, i, y).material], sizeof b->colors[0]);
      }
}

static SmMaterialRule *
add_rule (SmMaterialGuide *guide, const SmRgb *colors, guint count, SmRect rect)
{
  g_autofree guint8 *mask = g_malloc0 ((gsize) N_STRIPES * STRIPE * HEIGHT);
  SmMaterialRule     rule = { .colors = g_array_new (FALSE, FALSE, sizeof (SmRgb)) };

  for (gint y = rect.y; y < rect.y + rect.height; y++)
    memset (mask + (gsize) (y * N_STRIPES + rect.x) * STRIPE, 1, (gsize) rect.width * STRIPE);
  rule.texels = sm_texel_set_new (mask, N_STRIPES * STRIPE, HEIGHT);
  g_array_append_vals (rule.colors, colors, count);
  g_array_append_val (guide->rules, rule);

  return &g_array_index (guide->rules, SmMaterialRule, guide->rules->len - 1);
}

static void
test_gradients (void)
{
  g_autoptr (SmRaster)   skin = new_skin (outfit, N_STRIPES);
  g_autoptr (SmColoring) coloring = color (skin, NULL, (SmStyleOptions) { 0 });

  g_assert_cmpint (coloring->found.count, ==, 1 + N_STRIPES);
  for (gint i = 0; i < N_STRIPES; i++)
    for (gint y = 0; y < HEIGHT; y++)
      g_assert_cmpint (paint_at (coloring, i, y).material, ==, paint_at (coloring, i, 0).material);
  g_assert_cmphex (shown_at (coloring, BLUE, 0, 0), ==, 0x3a6ea5);
}

static void
test_unlit_hues (void)
{
  g_autoptr (SmRaster)   skin = new_skin (outfit, N_STRIPES);
  g_autoptr (SmColoring) coloring = color (skin, NULL, (SmStyleOptions) { .bands = 1 });

  for (gint i = 0; i < N_STRIPES; i++)
    for (gint y = 0; y < HEIGHT; y++)
      g_assert_cmpfloat (sm_lab_tint_distance2 (
                             sm_lab_from_rgb (shown_at (coloring, i, y, 0)),
                             sm_lab_from_rgb (sm_rgb_read (sm_raster_at (skin, i * STRIPE, y)))),
                         <, 0.02 * 0.02);
}

/* Four shades of each of 27 colors would be 108. */
static void
test_many_hues (void)
{
  Stripe stripes[27];

  for (gint i = 0; i < 27; i++)
    stripes[i][0] = stripes[i][1] =
        0x404040 + 0x500000 * (i / 9) + 0x5000 * (i / 3 % 3) + 0x50 * (i % 3);

  g_autoptr (SmRaster)   skin = new_skin (stripes, 27);
  g_autoptr (SmColoring) usual = color (skin, NULL, (SmStyleOptions) { 0 });
  g_autoptr (SmColoring) few = color (skin, NULL, (SmStyleOptions) { .colors = 5 });
  g_autoptr (SmColoring) many = color (skin, NULL, (SmStyleOptions) { .colors = 256 });

  for (gint i = 0; i < 27; i++)
    g_assert_cmphex (shown_at (usual, i, 0, 0), ==, stripes[i][0]);
  g_assert_cmpuint (count_colors (usual), ==, 48);
  g_assert_cmpuint (count_colors (few), ==, 5);
  g_assert_cmpuint (count_colors (many), >, 100);
}

static void
test_clear_skin (void)
{
  g_autoptr (SmRaster)        skin = sm_raster_new (STRIPE, HEIGHT, SM_DEPTH_U8, NULL);
  g_autoptr (SmMaterialGuide) guide = sm_material_guide_new (NULL, skin, NULL);
  g_autoptr (SmColoring) coloring = color (skin, guide, (SmStyleOptions) { .palette = ENDESGA_32 });

  g_assert_cmpint (coloring->found.count, ==, 1);
  g_assert_cmpint (paint_at (coloring, 0, 0).material, ==, 0);
}

static void
test_footprint (void)
{
  g_autoptr (SmRaster)        skin = new_skin (outfit, N_STRIPES);
  g_autoptr (SmMaterialGuide) guide =
      sm_material_guide_new (sm_texel_set_parse ("7 1 5 2"), NULL, NULL);
  g_autoptr (SmColoring) coloring = color (skin, guide, (SmStyleOptions) { 0 });

  g_assert_cmpint (coloring->found.count, ==, 1 + 2);
  g_assert_cmphex (shown_at (coloring, CRIMSON, 0, 0), ==, 0xd02838);
  g_assert_cmpint (paint_at (coloring, PEACH, 0).material, >, 0);
}

static void
test_paint_stays_local (gconstpointer palette)
{
  SmStyleOptions              options = { .palette = palette };
  g_autoptr (SmRaster)        own = new_skin (outfit, N_STRIPES);
  g_autoptr (SmRaster)        skin = new_skin (outfit, N_STRIPES);
  g_autoptr (SmMaterialGuide) guide = sm_material_guide_new (NULL, own, NULL);
  g_autoptr (SmColoring)      before = color (own, guide, options);
  g_autoptr (SmColoring)      after = NULL;

  paint (skin, GREEN, 0, HEIGHT / 2, (Stripe) { 0xb55088, 0xb55088 });
  after = color (skin, guide, options);

  assert_same_but_for (before, after, GREEN);
  for (gint y = HEIGHT / 2; y < HEIGHT; y++)
    g_assert_cmphex (shown_at (before, GREEN, y, -1), ==, shown_at (after, GREEN, y, -1));
  g_assert_cmphex (shown_at (after, GREEN, 0, 0), ==, 0xb55088);
  g_assert_cmphex (shown_at (after, GREEN, 0, -1), !=, 0xb55088);
}

static gboolean
is_among (SmRgb rgb, const gchar *list)
{
  g_autofree gchar *text = g_strdup_printf ("%06x", rgb);

  return strstr (list, text) != NULL;
}

static void
test_fixed_palette (void)
{
  g_autoptr (SmRaster)   skin = new_skin (outfit, N_STRIPES);
  g_autoptr (SmColoring) coloring = color (skin, NULL, (SmStyleOptions) { .palette = ENDESGA_32 });

  for (gint band = -1; band <= 1; band++)
    {
      g_assert_true (
          is_among (shown_at (coloring, CRIMSON, 0, band), "a22633 e43b44 ff0044 f6757a"));
      g_assert_true (is_among (shown_at (coloring, BLUE, 0, band), "262b44 124e89 0099db"));
      g_assert_true (
          is_among (shown_at (coloring, STEEL, HEIGHT / 2, band), "3a4466 5a6988 8b9bb4 c0cbdc"));
    }
  g_assert_true (is_among (shown_at (coloring, BLUE, 0, 0), "124e89 0099db"));
  g_assert_true (is_among (shown_at (coloring, PEACH, HEIGHT / 2, 0), "e8b796 e4a672"));
  g_assert_true (is_among (shown_at (coloring, WOOD, HEIGHT / 2, 0), "b86f50 733e39"));
  g_assert_cmphex (shown_at (coloring, KHAKI, HEIGHT / 2, 0), !=,
                   shown_at (coloring, PEACH, HEIGHT / 2, 0));
}

static void
test_dyes (void)
{
  SmLook                      look = look_of ((SmStyleOptions) { 0 });
  g_autoptr (SmRaster)        skin = new_skin (outfit, N_STRIPES);
  g_autoptr (SmMaterialGuide) guide = sm_material_guide_new (NULL, skin, NULL);
  g_autoptr (SmColoring)      plain = color (skin, guide, (SmStyleOptions) { 0 });
  g_autoptr (SmColoring)      dyed = NULL;
  gint                        blue = paint_at (plain, BLUE, 0).material;
  SmDyes                      dyes = { .materials = 1u << blue };

  dyes.colors[blue] = 0xe0b020;
  dyed = sm_coloring_new_dyed (plain, &look, &dyes);

  assert_same_but_for (plain, dyed, BLUE);
  g_assert_cmphex (shown_at (dyed, BLUE, 0, 0), ==, 0xe0b020);
  for (gint band = -2; band < 1; band++)
    {
      SmLab shade = sm_lab_from_rgb (shown_at (dyed, BLUE, 0, band));

      g_assert_cmpfloat (shade.b, >, 0.05);
      g_assert_cmpfloat (shade.l, <, sm_lab_from_rgb (shown_at (dyed, BLUE, 0, band + 1)).l);
    }
}

static void
test_merge_and_split (void)
{
  g_autoptr (SmRaster)        skin = new_skin (outfit, N_STRIPES);
  g_autoptr (SmMaterialGuide) guide = sm_material_guide_new (NULL, skin, NULL);
  g_autoptr (SmColoring)      coloring = NULL;
  SmMaterialRule             *hem;

  add_rule (guide, (SmRgb[]) { 0xf8cba8, 0xd8c898 }, 2, (SmRect) { PEACH, 0, 2, HEIGHT });
  hem = add_rule (guide, (SmRgb[]) { 0x3a6ea5 }, 1, (SmRect) { BLUE, 56, 1, 8 });
  hem->split = TRUE;
  hem->shades.slots = 1 << (SM_BASE_SLOT - 1);
  hem->shades.colors[SM_BASE_SLOT - 1] = 0x123456;
  coloring = color (skin, guide, (SmStyleOptions) { 0 });

  g_assert_cmpint (coloring->found.count, ==, 1 + N_STRIPES);
  g_assert_cmpint (paint_at (coloring, KHAKI, 9).material, ==,
                   paint_at (coloring, PEACH, 9).material);
  g_assert_cmphex (shown_at (coloring, BLUE, 56, -1), ==, 0x123456);
  g_assert_cmphex (shown_at (coloring, BLUE, 55, -1), !=, 0x123456);
  g_assert_cmphex (shown_at (coloring, BLUE, 56, 0), ==, 0x3a6ea5);
}

static void
test_rules_outlive_paint (void)
{
  g_autoptr (SmRaster)        skin = new_skin (outfit, N_STRIPES);
  g_autoptr (SmMaterialGuide) guide = sm_material_guide_new (NULL, skin, NULL);
  SmMaterialRule             *rule =
      add_rule (guide, (SmRgb[]) { 0x3a6ea5 }, 1, (SmRect) { BLUE, 0, 1, HEIGHT });

  rule->sheen = SM_SHEEN_FLAT;

  /* An emblem is a material of its own, but a new coat is the same one. */
  for (gint bottom = 8; bottom < HEIGHT; bottom += 48)
    {
      g_autoptr (SmColoring) coloring = NULL;

      paint (skin, BLUE, 0, bottom, (Stripe) { 0xe0b020, 0xe0b020 });
      coloring = color (skin, guide, (SmStyleOptions) { 0 });
      g_assert_cmphex (shown_at (coloring, BLUE, 0, 0), ==, 0xe0b020);
      g_assert_cmpint (shown_at (coloring, BLUE, 0, -1) == 0xe0b020, ==, bottom > 8);
      g_assert_cmpint (shown_at (coloring, BLUE, HEIGHT - 1, -1) == 0x3a6ea5, ==, bottom == 8);
    }
}

static void
test_texel_set (void)
{
  const gchar *const     bad[] = { "",        "4",       "0 4",
                                   "2 2 1",   "2 2 3 2", "2 2 -1 1",
                                   "2 2 1 x", "99999 1", "2 2 1 99999999999999999999" };
  g_autoptr (SmTexelSet) set = sm_texel_set_new ((const guint8[]) { 0, 1, 1, 0, 0, 1 }, 3, 2);
  g_autofree gchar      *text = sm_texel_set_to_string (set);
  g_autoptr (SmTexelSet) read = sm_texel_set_parse (text);

  g_assert_cmpstr (text, ==, "3 2 1 2 2 1");
  for (gint i = 0; i < 12; i++)
    g_assert_cmpint (sm_texel_set_has (read, i % 4, i / 4), ==, i == 1 || i == 2 || i == 6);
  for (gsize i = 0; i < G_N_ELEMENTS (bad); i++)
    g_assert_null (sm_texel_set_parse (bad[i]));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/coloring/gradients", test_gradients);
  g_test_add_func ("/coloring/unlit-hues", test_unlit_hues);
  g_test_add_func ("/coloring/many-hues", test_many_hues);
  g_test_add_func ("/coloring/clear-skin", test_clear_skin);
  g_test_add_func ("/coloring/footprint", test_footprint);
  g_test_add_data_func ("/coloring/paint-stays-local", NULL, test_paint_stays_local);
  g_test_add_data_func ("/coloring/paint-stays-local-in-palette", ENDESGA_32,
                        test_paint_stays_local);
  g_test_add_func ("/coloring/fixed-palette", test_fixed_palette);
  g_test_add_func ("/coloring/dyes", test_dyes);
  g_test_add_func ("/coloring/merge-and-split", test_merge_and_split);
  g_test_add_func ("/coloring/rules-outlive-paint", test_rules_outlive_paint);
  g_test_add_func ("/coloring/texel-set", test_texel_set);

  return g_test_run ();
}
