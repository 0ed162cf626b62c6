/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/lookup/detect/shown.h"

#include <math.h>

#include "core/lookup/detect/measure.h"

#define SIDE SM_SHOWN_SIDE

/* Codes are logarithmic, from this density to that of a single flat color. */
#define FAINTEST         0.05f
#define CODES_PER_OCTAVE 4

/* In steps: the neighbors of an unblended pixel are about this near, on at least one side. */
#define CALM 2

gfloat
sm_shown_density (gint code)
{
  return FAINTEST * (exp2f ((gfloat) code / CODES_PER_OCTAVE) - 1);
}

static inline gboolean
is_near (const SmMapPixel *a, const SmMapPixel *b, gfloat limit)
{
  return b->coverage > 0 &&
         (a->u - b->u) * (a->u - b->u) + (a->v - b->v) * (a->v - b->v) < limit * limit;
}

/* Shares a pixel among the four nearest squares, since an island reaches past its pure pixels. */
static void
spread (gfloat *counts, const SmMapPixel *pixel)
{
  gfloat  x = CLAMP ((pixel->u - floorf (pixel->u - 1e-6f)) * SIDE - 0.5f, 0, SIDE - 1.001f);
  gfloat  y = CLAMP ((pixel->v - floorf (pixel->v - 1e-6f)) * SIDE - 0.5f, 0, SIDE - 1.001f);
  gfloat *first = counts + (gint) y * SIDE + (gint) x;

  x -= (gint) x;
  y -= (gint) y;
  first[0] += (1 - x) * (1 - y);
  first[1] += x * (1 - y);
  first[SIDE] += (1 - x) * y;
  first[SIDE + 1] += x * y;
}

void
sm_shown_learn (SmShown *shown, const SmMapSample *sample, gfloat step, gfloat quantum)
{
  g_autofree gfloat *counts = g_new0 (gfloat, SIDE * SIDE);
  gfloat             calm = CALM * step + quantum;
  gint               total = 1;

  for (gint block = 0; block < sample->n_blocks; block++)
    for (gint y = 1; y < SM_SURVEY_BLOCK - 1; y++)
      for (gint x = 1; x < SM_SURVEY_BLOCK - 1; x++)
        {
          const SmMapPixel *pixel = &sample->pixels[block][y][x];

          if (pixel->coverage > sample->solid / 2 &&
              (is_near (pixel, pixel - 1, calm) || is_near (pixel, pixel + 1, calm)) &&
              (is_near (pixel, pixel - SM_SURVEY_BLOCK, calm) ||
               is_near (pixel, pixel + SM_SURVEY_BLOCK, calm)))
            {
              spread (counts, pixel);
              total++;
            }
        }

  for (gint i = 0; i < SIDE * SIDE; i++)
    shown->codes[i] =
        MIN (sm_round (CODES_PER_OCTAVE * log2f (1 + counts[i] * SIDE * SIDE / total / FAINTEST)),
             SM_SHOWN_CODES - 1);
}
