/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/style/swatch-book.h"

#include <math.h>

/* At least this many texels are counted, so a skin below 1024 x 1024 is read whole. So is a larger
 * one where too few of those are opaque, such as the key frames of a drawn sheet. */
#define COUNTED      (1 << 18)
#define LEAST_OPAQUE (1 << 15)

/* In Oklab: colors this near are one swatch. Set by eye on gradient atlases. */
#define SWATCH_RADIUS 0.014f

/* The soft edge between two colors is no color of its own. A swatch is left out if more than the
 * first share of its texels lie on such an edge, and it has less than the second of the skin. In
 * a small skin, every texel is meant. Set by eye on anti-aliased and on drawn skins. */
#define BLENDED_SHARE   0.4f
#define MOST_BLENDED    0.004f
#define LEAST_SOFT_SKIN (128 * 128)

/* In 8-bit levels, summed over the channels: the least step across such an edge. */
#define LEAST_EDGE 30

typedef struct
{
  const SmRaster *skin;
  SmHistogram     histogram;
  guint32         blended[SM_MAX_SWATCHES];
  SmTouching      touching;
  gsize           opaque;
} Census;

typedef void (*VisitFunc) (Census *census, const guint8 *texel, gint x, gint y);

/* Visits one texel in each square of @side, at a place that follows no pattern in the skin. */
static inline void
visit_texels (Census *census, gint side, VisitFunc visit)
{
  const SmRaster *skin = census->skin;
  guint32         random = 1;

  for (gint top = 0; top < skin->height; top += side)
    for (gint left = 0; left < skin->width; left += side)
      {
        gint          x = left, y = top;
        const guint8 *texel;

        if (side > 1)
          {
            random = random * 1664525 + 1013904223;
            y += (random >> 24) * MIN (side, skin->height - top) >> 8;
            x += (random >> 16 & 255) * MIN (side, skin->width - left) >> 8;
          }
        texel = skin->data + 4 * ((gsize) y * skin->width + x);
        if (texel[3] >= SM_HALF_ALPHA)
          visit (census, texel, x, y);
      }
}

static inline void
count_texel (Census *census, const guint8 *texel, gint x, gint y)
{
  sm_histogram_add (&census->histogram, texel, 1);
  census->opaque++;
}

/* Whether the color of @texel lies on the way from that of @before to that of @after. */
static gboolean
is_blend (const guint8 *before, const guint8 *texel, const guint8 *after)
{
  gint first = 0, second = 0, across = 0;

  for (gint c = 0; c < 3; c++)
    {
      first += ABS (texel[c] - before[c]);
      second += ABS (after[c] - texel[c]);
      across += ABS (after[c] - before[c]);
    }

  return across >= LEAST_EDGE && MIN (first, second) > LEAST_EDGE / 10 &&
         first + second <= across + LEAST_EDGE / 5;
}

static inline void
note_neighbor (Census       *census,
               const guint8 *texel,
               gsize         step,
               gboolean      has_before,
               gboolean     *blend)
{
  const SmHistogram *histogram = &census->histogram;
  const guint8      *after = texel + step;
  guint              own, other;

  if (memcmp (texel, after, 4) == 0 || after[3] < SM_HALF_ALPHA)
    return;

  *blend |=
      has_before && (texel - step)[3] >= SM_HALF_ALPHA && is_blend (texel - step, texel, after);
  if (! histogram->counts[sm_bin_of (after)])
    return;

  own = histogram->swatches[sm_bin_of (texel)];
  other = histogram->swatches[sm_bin_of (after)];
  census->touching[own][other] = census->touching[other][own] = TRUE;
}

static inline void
note_neighbors (Census *census, const guint8 *texel, gint x, gint y)
{
  gboolean blend = FALSE;

  if (x + 1 < census->skin->width)
    note_neighbor (census, texel, 4, x > 0, &blend);
  if (y + 1 < census->skin->height)
    note_neighbor (census, texel, sm_raster_stride (census->skin), y > 0, &blend);
  if (blend)
    census->blended[census->histogram.swatches[sm_bin_of (texel)]]++;
}

/* Copies the @swatches that are more than soft edges into @book, with what touches them. */
static void
keep_solid (SmSwatchBook *book, Census *census, const GArray *swatches)
{
  gsize  area = (gsize) census->skin->width * census->skin->height;
  guint8 kept[SM_MAX_SWATCHES] = { 0 }, numbers[SM_MAX_SWATCHES] = { 0 };

  for (guint i = 0; i < swatches->len; i++)
    {
      const SmSwatch *swatch = &g_array_index (swatches, SmSwatch, i);

      if (area > LEAST_SOFT_SKIN && census->blended[i] > BLENDED_SHARE * swatch->weight &&
          swatch->weight < MOST_BLENDED * census->opaque)
        continue;

      kept[book->n_swatches] = i;
      book->swatches[book->n_swatches++] = *swatch;
      numbers[i] = book->n_swatches;
    }

  for (gint i = 0; i < book->n_swatches; i++)
    for (gint j = 0; j < book->n_swatches; j++)
      census->touching[i][j] = census->touching[kept[i]][kept[j]];

  for (guint i = 0; i < swatches->len; i++)
    if (! numbers[i])
      numbers[i] =
          sm_swatch_book_find_nearest (book, g_array_index (swatches, SmSwatch, i).rgb) + 1;
  for (guint bin = 0; bin < SM_N_BINS; bin++)
    if (census->histogram.counts[bin])
      book->numbers[bin] = numbers[census->histogram.swatches[bin]];
}

SmSwatchBook *
sm_swatch_book_new (const SmRaster *skin, gint most)
{
  SmSwatchBook      *book = g_atomic_rc_box_new0 (SmSwatchBook);
  g_autofree Census *census = g_new0 (Census, 1);
  g_autoptr (GArray) swatches = NULL;
  gint               side = MAX ((gint) sqrt ((gdouble) skin->width * skin->height / COUNTED), 1);

  census->skin = skin;
  visit_texels (census, side, count_texel);
  if (census->opaque < LEAST_OPAQUE && side > 1)
    {
      side = 1;
      memset (&census->histogram, 0, sizeof census->histogram);
      census->opaque = 0;
      visit_texels (census, side, count_texel);
    }

  swatches = sm_histogram_group (&census->histogram, SWATCH_RADIUS, SM_MAX_SWATCHES);
  visit_texels (census, side, note_neighbors);
  keep_solid (book, census, swatches);
  for (gint i = 0; i < book->n_swatches; i++)
    book->swatches[i].weight *= (gfloat) side * side;
  sm_swatch_book_sort (book, census->touching, most);

  return book;
}

gint
sm_swatch_book_find_nearest (const SmSwatchBook *book, SmRgb color)
{
  SmLab  lab = sm_lab_from_rgb (color);
  gfloat least = INFINITY;
  gint   nearest = -1;

  for (gint i = 0; i < book->n_swatches; i++)
    if (sm_lab_distance2 (lab, book->swatches[i].lab) < least)
      {
        least = sm_lab_distance2 (lab, book->swatches[i].lab);
        nearest = i;
      }

  return nearest;
}
