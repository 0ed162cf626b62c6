/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Sorts swatches into families, by joining the two that fit best again and again. */

#include <math.h>

#include "core/style/swatch-book.h"

/* Distances in Oklab, set by eye on gradient atlases and on painted and drawn skins. */
#define GRADIENT_GAP 0.045f /* swatches this near may be neighbors in a gradient */
#define WIDEST_RAMP  0.46f  /* of lightness */
#define WIDEST_HUES  0.1f   /* at one lightness, or red would run into brown */

/* Two shades of one family differ in hue and chroma by at most the first, plus so much for each
 * unit of lightness between them: the second for gray, and up to the third for a full color. */
#define SAME_TINT   0.017f
#define GRAY_DRIFT  0.06f
#define FULL_DRIFT  0.6f
#define FULL_CHROMA 0.1f

/* Colors that nowhere touch in the skin must agree this much better. */
#define STRANGERS 1.5f

/* A gradient does not go on from a part that has less than this share of it, or the blended texels
 * along an edge would join two flat colors. Set by eye on anti-aliased skins. */
#define LEAST_BRIDGE 0.02f

/* A family with less than this share of the one beside it is a crumb of that one, if that has
 * the tint of each of its colors within this much lightness. */
#define CRUMB_SHARE 0.08f
#define CRUMB_GAP   0.04f

/* One with less than this share, such as JPEG's noise, may be so many times as far from it. */
#define DUST_SHARE 0.001f
#define DUST_REACH 2.5f

/* A fold or a seam that was painted in a flat shade is the trim of the family that it touches. It
 * has less than this share of that, and is this near in lightness and in hue. Set on drawn skins.
 */
#define TRIM_SHARE  0.2f
#define TRIM_STEP   0.17f
#define TRIM_HUE    0.018f
#define TRIM_CHROMA 0.05f /* grays tell too little */

/* A family's color is this far up its swatches from the darkest, unless one has this share. */
#define ANCHOR_RANK 0.65f
#define FLAT_SHARE  0.45f

/* A family's say grows this slowly with its texels, or an eye would count for nothing. */
#define WEIGHT_POWER 0.35f

typedef struct
{
  gfloat weight; /* 0 once it has joined another */
  SmLab  mean;
  gfloat darkest, lightest;
} Family;

/* What lies between two families. The distances are squared. */
typedef struct
{
  gfloat   gap;   /* between their nearest swatches */
  gfloat   clash; /* of the two that agree least: above 1, they are different hues */
  gboolean touching;
  gfloat   cost; /* of joining them */
} Bond;

typedef struct
{
  SmSwatchBook *book;
  Family        families[SM_MAX_SWATCHES];
  Bond          bonds[SM_MAX_SWATCHES][SM_MAX_SWATCHES];
  gint          count;
} Sorting;

typedef gfloat (*CostFunc) (const Sorting *self, gint i, gint j);

static gfloat
square (gfloat value)
{
  return value * value;
}

/* Between the colors as they would be at one lightness. */
static gfloat
hue_distance2 (SmLab x, SmLab y)
{
  /* The offset keeps the hues of near blacks from counting. */
  gfloat per_x = 1 / (x.l + 0.15f), per_y = 1 / (y.l + 0.15f);

  return square (x.a * per_x - y.a * per_y) + square (x.b * per_x - y.b * per_y);
}

static gfloat
measure_clash (SmLab x, SmLab y)
{
  gfloat fullness =
      sm_saturate (sqrtf (MAX (x.a * x.a + x.b * x.b, y.a * y.a + y.b * y.b)) / FULL_CHROMA);
  gfloat allowed =
      SAME_TINT + (GRAY_DRIFT + (FULL_DRIFT - GRAY_DRIFT) * square (fullness)) * fabsf (x.l - y.l);

  return MAX (sm_lab_tint_distance2 (x, y) / square (allowed),
              hue_distance2 (x, y) / square (WIDEST_HUES));
}

/* Below 1 for two stretches of one gradient. */
static gfloat
gradient_cost (const Sorting *self, gint i, gint j)
{
  const Family *x = &self->families[i], *y = &self->families[j];
  const Bond   *bond = &self->bonds[i][j];
  gfloat        gap = bond->gap / square (GRADIENT_GAP);
  gfloat span = (MAX (x->lightest, y->lightest) - MIN (x->darkest, y->darkest)) / WIDEST_RAMP;

  if (gap >= 1)
    return gap;

  return MAX (MAX (gap / 2, square (span)),
              bond->clash * (bond->touching ? 1 : square (STRANGERS)));
}

static gfloat
crumb_distance2 (SmLab x, SmLab y)
{
  return MAX (square ((x.l - y.l) / CRUMB_GAP), sm_lab_tint_distance2 (x, y) / square (SAME_TINT));
}

/* Below 1 where the smaller family is a crumb of the larger. */
static gfloat
crumb_cost (const Sorting *self, gint i, gint j)
{
  const SmSwatchBook *book = self->book;
  gint   crumb = self->families[i].weight < self->families[j].weight ? i : j, whole = i + j - crumb;
  gfloat farthest = 0;

  if (self->families[crumb].weight > CRUMB_SHARE * self->families[whole].weight)
    return INFINITY;

  for (gint own = 0; own < book->n_swatches; own++)
    {
      gfloat nearest = INFINITY;

      if (book->family_of[own] != crumb)
        continue;

      for (gint other = 0; other < book->n_swatches; other++)
        if (book->family_of[other] == whole)
          nearest =
              MIN (nearest, crumb_distance2 (book->swatches[own].lab, book->swatches[other].lab));
      farthest = MAX (farthest, nearest);
    }

  return farthest / (self->families[crumb].weight < DUST_SHARE * self->families[whole].weight
                         ? square (DUST_REACH)
                         : 1);
}

/* What is lost by joining. Lightness is mostly not: it lives on as a shade. */
static gfloat
loss_cost (const Sorting *self, gint i, gint j)
{
  const Family *x = &self->families[i], *y = &self->families[j];

  return (hue_distance2 (x->mean, y->mean) + square ((x->mean.l - y->mean.l) / 3)) *
         powf (MIN (x->weight, y->weight), WEIGHT_POWER);
}

static void
join (Sorting *self, gint kept, gint lost)
{
  Family *x = &self->families[kept], *y = &self->families[lost];
  gfloat  share = y->weight / (x->weight + y->weight);

  *x = (Family) { .weight = x->weight + y->weight,
                  .mean = sm_lab_mix (x->mean, y->mean, share),
                  .darkest = MIN (x->darkest, y->darkest),
                  .lightest = MAX (x->lightest, y->lightest) };
  y->weight = 0;
  self->count--;

  for (gint i = 0; i < self->book->n_swatches; i++)
    {
      const Bond *old = &self->bonds[kept][i], *added = &self->bonds[lost][i];

      self->bonds[i][kept] = self->bonds[kept][i] =
          (Bond) { .gap = MIN (share > 1 - LEAST_BRIDGE ? INFINITY : old->gap,
                               share < LEAST_BRIDGE ? INFINITY : added->gap),
                   .clash = MAX (old->clash, added->clash),
                   .touching = old->touching || added->touching };
      if (self->book->family_of[i] == lost)
        self->book->family_of[i] = kept;
    }
}

/* Joins the cheapest pair again and again, while more than @most are left and that costs less
 * than @limit. */
static void
join_cheapest (Sorting *self, CostFunc cost_of, gint most, gfloat limit)
{
  gint n = self->book->n_swatches, kept = 0, lost = 0;

  for (gboolean fresh = TRUE; self->count > most; fresh = FALSE)
    {
      gint   changed = kept;
      gfloat least = limit;

      for (gint i = 0; i < n; i++)
        for (gint j = i + 1; j < n && self->families[i].weight > 0; j++)
          {
            Bond *bond = &self->bonds[i][j];

            if (self->families[j].weight == 0)
              continue;
            if (fresh || i == changed || j == changed)
              bond->cost = cost_of (self, i, j);
            if (bond->cost < least)
              {
                least = bond->cost;
                kept = i;
                lost = j;
              }
          }
      if (least == limit)
        return;

      join (self, kept, lost);
    }
}

/* One of the skin's own colors, so that a flat color in plain light comes out as it was painted. */
static gint
find_anchor (const Sorting *self, gint family)
{
  const SmSwatchBook *book = self->book;
  gfloat              total = self->families[family].weight, least = INFINITY;
  gint                anchor = family;

  for (gint i = 0; i < book->n_swatches; i++)
    {
      const SmSwatch *swatch = &book->swatches[i];
      gfloat          darker = swatch->weight / 2, cost;

      if (book->family_of[i] != family)
        continue;
      if (swatch->weight >= FLAT_SHARE * total)
        return i;

      for (gint j = 0; j < book->n_swatches; j++)
        if (book->family_of[j] == family && book->swatches[j].lab.l < swatch->lab.l)
          darker += book->swatches[j].weight;

      cost = fabsf (darker / total - ANCHOR_RANK) - swatch->weight / total;
      if (cost < least)
        {
          least = cost;
          anchor = i;
        }
    }

  return anchor;
}

static gint
find_leader (const Sorting *self, gint trim)
{
  const Family *own = &self->families[trim];
  gint          leader = trim;

  for (gint i = 0; i < self->book->n_swatches; i++)
    {
      const Family *other = &self->families[i];

      if (self->bonds[trim][i].touching && own->weight < TRIM_SHARE * other->weight &&
          other->weight > self->families[leader].weight &&
          fabsf (own->mean.l - other->mean.l) < TRIM_STEP &&
          hue_distance2 (own->mean, other->mean) < square (TRIM_HUE) &&
          hypotf (other->mean.a, other->mean.b) > TRIM_CHROMA)
        leader = i;
    }

  return leader;
}

void
sm_swatch_book_sort (SmSwatchBook *book, SmTouching touching, gint most)
{
  g_autofree Sorting *self = g_new0 (Sorting, 1);
  guint8              numbers[SM_MAX_SWATCHES] = { 0 };

  self->book = book;
  self->count = book->n_swatches;
  for (gint i = 0; i < book->n_swatches; i++)
    {
      SmLab lab = book->swatches[i].lab;

      book->family_of[i] = i;
      self->families[i] = (Family) { book->swatches[i].weight, lab, lab.l, lab.l };
      for (gint j = 0; j < i; j++)
        self->bonds[i][j] = self->bonds[j][i] =
            (Bond) { .gap = sm_lab_distance2 (lab, book->swatches[j].lab),
                     .clash = measure_clash (lab, book->swatches[j].lab),
                     .touching = touching[i][j] };
    }

  join_cheapest (self, gradient_cost, 1, 1);
  join_cheapest (self, crumb_cost, 1, 1);
  join_cheapest (self, loss_cost, most, INFINITY);

  for (gint i = 0; i < book->n_swatches; i++)
    if (self->families[i].weight > 0)
      {
        numbers[i] = book->n_families;
        book->anchors[book->n_families++] = find_anchor (self, i);
      }
  for (gint i = 0; i < book->n_swatches; i++)
    {
      book->family_of[i] = numbers[book->family_of[i]];
      if (self->families[i].weight > 0)
        book->leaders[numbers[i]] = numbers[find_leader (self, i)];
    }
}
