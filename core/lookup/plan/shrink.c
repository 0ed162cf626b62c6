/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/lookup/plan/shrink.h"

#include <math.h>

#include "core/lookup/options.h"

#define WINDOW 3

SmRect
sm_shrink_reach (const SmRect *rect, gint factor)
{
  gint extra = factor > 1 ? WINDOW / 2 : 0;

  return (SmRect) { (rect->x - extra) * factor, (rect->y - extra) * factor,
                    (rect->width + 2 * extra) * factor, (rect->height + 2 * extra) * factor };
}

static void
fill_window (gint factor, gfloat *weights)
{
  for (gint i = 0; i < WINDOW * factor; i++)
    {
      gdouble phase = 2 * G_PI * (i + 0.5) / (WINDOW * factor);

      weights[i] =
          0.35875 - 0.48829 * cos (phase) + 0.14128 * cos (2 * phase) - 0.01168 * cos (3 * phase);
    }
}

/* Filters @size items of @length floats each, of which the window's first is number @start. */
static inline void
filter (const gfloat *restrict items,
        gint          size,
        gint          length,
        gint          start,
        const gfloat *weights,
        gint          factor,
        gfloat *restrict out)
{
  gint   first = MAX (-start, 0);
  gint   end = MIN (WINDOW * factor, size - start);
  gfloat total = 0;

  for (gint i = first; i < end; i++)
    total += weights[i];

  for (gint i = first; i < end; i++)
    {
      const gfloat *item = items + (gsize) (start + i) * length;
      gfloat        weight = weights[i] / total;

      for (gint pixel = 0; pixel < length; pixel += 4)
        for (gint c = 0; c < 4; c++)
          out[pixel + c] += weight * item[pixel + c];
    }
}

gfloat *
sm_shrink (const gfloat *pixels, const SmRect *area, const SmRect *rect, gint factor)
{
  SmRect             reach = sm_shrink_reach (rect, factor);
  gfloat            *result = g_new0 (gfloat, (gsize) 4 * rect->width * rect->height);
  g_autofree gfloat *row = g_new (gfloat, 4 * area->width);
  gfloat             weights[WINDOW * SM_MAX_DOWNSCALE] = { 0 };

  g_assert (factor > 1 && factor <= SM_MAX_DOWNSCALE);
  fill_window (factor, weights);

  for (gint y = 0; y < rect->height; y++)
    {
      memset (row, 0, 4 * sizeof (gfloat) * area->width);
      filter (pixels, area->height, 4 * area->width, reach.y + y * factor - area->y, weights,
              factor, row);
      for (gint x = 0; x < rect->width; x++)
        filter (row, area->width, 4, reach.x + x * factor - area->x, weights, factor,
                result + 4 * (y * rect->width + x));
    }

  return result;
}
