/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <math.h>

#include "core/style/finish.h"

#define DEEPEST 100

static guint8 *
alpha_at (SmRaster *raster, gint x, gint y)
{
  return (guint8 *) sm_raster_at (raster, x, y) + 3;
}

/* A stripe 0.6 pixels wide sinks by a row in ten columns, so it mostly straddles two rows. */
static void
test_thin_shadow (void)
{
  g_autoptr (SmRaster) shadow = sm_raster_new (30, 8, SM_DEPTH_U8, NULL);

  *alpha_at (shadow, 0, 7) = DEEPEST;
  for (gint x = 0; x < shadow->width; x++)
    for (gint y = 0; y < 6; y++)
      *alpha_at (shadow, x, y) =
          lrint (DEEPEST * fmax (fmin (1.6 + x / 10.0, y + 1) - fmax (1 + x / 10.0, y), 0));

  sm_harden_shadow (shadow);

  for (gint x = 0; x < shadow->width; x++)
    {
      gint total = 0;

      for (gint y = 0; y < 6; y++)
        {
          g_assert_cmpint (*alpha_at (shadow, x, y) % DEEPEST, ==, 0);
          total += *alpha_at (shadow, x, y);
        }
      g_assert_cmpint (total, ==, DEEPEST);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/style/thin-shadow", test_thin_shadow);

  return g_test_run ();
}
