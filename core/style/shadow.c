/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/style/shadow.h"

/* Each takes one pixel off a spur, and fills one of a crack. */
#define TIDY_ROUNDS 3

/* A side weighs 2, a corner 1 and the pixel 4. */
static gint
blur (const guint8 *alpha, gssize stride)
{
  gint sum = 0;

  for (gint y = -1; y <= 1; y++)
    for (gint x = -1; x <= 1; x++)
      sum += alpha[y * stride + x] * (2 - ABS (x)) * (2 - ABS (y));

  return sum / 16;
}

static gboolean
tidy (const guint8 *shaded, gssize stride)
{
  gint sides = shaded[-1] + shaded[1] + shaded[-stride] + shaded[stride];

  return sides == 2 ? *shaded : sides > 2;
}

void
sm_clean_shadow (SmRaster *shadow, guint8 alpha, gboolean rounds)
{
  gssize             stride = shadow->width + 2, size = stride * (shadow->height + 2);
  gssize             first = stride + 1, end = size - first;
  g_autofree guint8 *before = g_malloc0 (size), *after = g_malloc0 (size);

  for (gint y = 0; y < shadow->height; y++)
    for (gint x = 0; x < shadow->width; x++)
      before[first + y * stride + x] = ((const guint8 *) sm_raster_at (shadow, x, y))[3];

  for (gssize at = first; at < end; at++)
    after[at] = 2 * (rounds ? blur (before + at, stride) : before[at]) > alpha;

  for (gint round = 0; rounds && round < TIDY_ROUNDS; round++)
    {
      memcpy (before, after, size);
      for (gssize at = first; at < end; at++)
        after[at] = tidy (before + at, stride);
    }

  for (gint y = 0; y < shadow->height; y++)
    for (gint x = 0; x < shadow->width; x++)
      ((guint8 *) sm_raster_at (shadow, x, y))[3] = alpha * after[first + y * stride + x];
}
