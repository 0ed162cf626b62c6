/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/export/pack.h"

static void
assert_apart (const SmRect *rects, gint count, const SmRect *page)
{
  for (const SmRect *a = rects; a < rects + count; a++)
    {
      SmRect padded = { a->x - 1, a->y - 1, a->width + 2, a->height + 2 }, shared;

      sm_rect_intersect (&padded, page, &shared);
      g_assert_cmpint (shared.width * shared.height, ==, padded.width * padded.height);
      for (const SmRect *b = rects; b < a; b++)
        g_assert_false (sm_rect_intersect (&padded, b, &shared));
    }
}

/* Poses of one figure, figures with small gear among them, and frames all of one size. */
static void
test_fill (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (5);

  for (gint round = 0; round < 90; round++)
    {
      gint               count = round < 60 ? 50 + round / 3 : g_rand_int_range (random, 70, 400);
      g_autofree SmRect *rects = g_new0 (SmRect, count);
      gdouble            area = 0;
      SmRect             page;

      for (gint i = 0; i < count; i++)
        {
          gboolean gear = round % 3 == 1 && i % 4 != 0;

          rects[i].width =
              gear ? g_rand_int_range (random, 1, 30) : g_rand_int_range (random, 18, 60);
          rects[i].height =
              gear ? g_rand_int_range (random, 1, 30) : g_rand_int_range (random, 35, 64);
          if (round % 3 == 2)
            rects[i] = rects[0];
          area += (rects[i].width + 1) * (rects[i].height + 1);
        }

      g_assert_true (sm_pack_fits (rects, count, 4096));
      page = sm_pack (rects, count, 4096);
      assert_apart (rects, count, &page);
      g_assert_cmpfloat (area / (page.width * page.height), >, 0.8);
    }
}

/* Two by two of them and their padding take 1 + 10 + 1 + 10 + 1 pixels. */
static void
test_limit (void)
{
  SmRect rects[4], page;

  for (gint i = 0; i < 4; i++)
    rects[i] = (SmRect) { .width = 10, .height = 10 };
  g_assert_false (sm_pack_fits (rects, 4, 22));
  g_assert_true (sm_pack_fits (rects, 4, 23));

  page = sm_pack (rects, 4, 23);
  g_assert_cmpint (MAX (page.width, page.height), ==, 23);
  assert_apart (rects, 4, &page);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/pack/fill", test_fill);
  g_test_add_func ("/pack/limit", test_limit);

  return g_test_run ();
}
