/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Anti-aliasing gives a pixel on a seam the mean of unrelated coordinates, which points at an
 * unrelated texel. Where the mean lies between them tells their shares.
 *
 * Every way to explain the pixel gets odds: one, two or three of the surfaces around it; one of
 * them and a stranger, too thin here to fill a pixel; or the pixel itself. The result is the mean
 * of all, which errs least where the pixel leaves it open. */

#include "core/base/srgb.h"
#include "core/lookup/plan/stages.h"

/* The shares that a stranger is tried with, from 1 down, and how many places are kept for it. */
#define STRANGER_TRIALS 8
#define STRANGER_STRIDE 0.09f
#define MAX_STRANGERS   (SM_MAX_INGREDIENTS - SM_MAX_NEIGHBORS - 1)

/* An ingredient with less than this share is not worth taps of its own. */
#define NEGLIGIBLE 0.004f

/* Coordinates as the renderer blended them, in steps from the pixel's own. */
typedef struct
{
  gfloat u, v;
} Point;

/* Sums over the explanations that a surface is part of, each by its odds and the surface's share.
 */
typedef struct
{
  gfloat weight;
  gfloat retreat;
  Point  shift;
} Votes;

typedef struct
{
  const SmSurfaces *surfaces;
  const SmMending  *mending;
  const SmMapPixel *pixel;
  gboolean          curved; /* the blend was in linear light */
  Point             origin;
  Point             scale;
  gfloat            noise; /* the pixel's variance */

  gint       count;
  SmNeighbor neighbors[SM_MAX_NEIGHBORS];
  Point      points[SM_MAX_NEIGHBORS];
  Point      retreats[SM_MAX_NEIGHBORS]; /* how a point moves as its surface's share falls to 0 */
  gfloat     variances[SM_MAX_NEIGHBORS];
  Votes      votes[SM_MAX_NEIGHBORS];
} Poll;

static inline gfloat
dot (Point a, Point b)
{
  return a.u * b.u + a.v * b.v;
}

static inline gfloat
cross (Point a, Point b)
{
  return a.u * b.v - a.v * b.u;
}

static inline Point
moved (Point from, Point by, gfloat times)
{
  return (Point) { from.u + times * by.u, from.v + times * by.v };
}

static inline Point
to_point (const Poll *poll, gfloat u, gfloat v)
{
  return (Point) { ((poll->curved ? sm_srgb_decode (u) : u) - poll->origin.u) * poll->scale.u,
                   ((poll->curved ? sm_srgb_decode (v) : v) - poll->origin.v) * poll->scale.v };
}

static inline SmPatch
to_patch (const Poll *poll, Point point)
{
  gfloat u = poll->origin.u + point.u / poll->scale.u, v = poll->origin.v + point.v / poll->scale.v;

  return (SmPatch) { .u = poll->curved ? sm_srgb_encode (u) : u,
                     .v = poll->curved ? sm_srgb_encode (v) : v };
}

/* What takes a change in linear light, around @value, to steps. */
static gfloat
curved_scale (gfloat value, gfloat step)
{
  return 1 /
         MAX (sm_srgb_decode (value + step / 2) - sm_srgb_decode (value - step / 2), step / 100);
}

static void
begin_poll (Poll *poll, const SmSurfaces *surfaces, gsize index)
{
  const SmMapPixel *pixel = &surfaces->pixels[index];
  gfloat            step = surfaces->step;

  poll->surfaces = surfaces;
  poll->mending = surfaces->lookup->mending;
  poll->pixel = pixel;
  poll->curved = sm_reading_blends_linear (&surfaces->lookup->reading);
  poll->origin = poll->curved ? (Point) { sm_srgb_decode (pixel->u), sm_srgb_decode (pixel->v) }
                              : (Point) { pixel->u, pixel->v };
  poll->scale = poll->curved
                    ? (Point) { curved_scale (pixel->u, step), curved_scale (pixel->v, step) }
                    : (Point) { 1 / step, 1 / step };
  poll->noise = sm_square (poll->mending->noise * surfaces->noise * pixel->quantum / step);
  poll->count = sm_surfaces_neighbors (surfaces, index, poll->neighbors);

  for (gint i = 0; i < poll->count; i++)
    {
      const SmPatch *patch = &poll->neighbors[i].patch;
      const gfloat  *side = poll->neighbors[i].side;
      gfloat         reach = poll->mending->retreat / step;

      poll->points[i] = to_point (poll, patch->u, patch->v);
      poll->retreats[i] = (Point) { reach * (side[0] * patch->du[0] + side[1] * patch->du[1]),
                                    reach * (side[0] * patch->dv[0] + side[1] * patch->dv[1]) };
      poll->variances[i] = sm_square (patch->doubt / step);
      poll->votes[i] = (Votes) { 0 };
    }
}

/* The middle of what a pixel holds of surface @i, if that has @share of its covered part. */
static inline Point
middle (const Poll *poll, gint i, gfloat share)
{
  return moved (poll->points[i], poll->retreats[i], 1 - share * poll->pixel->coverage);
}

/* @miss is where the mixture lies, of whose @variance the surface takes its part of the blame. */
static inline void
vote (Poll *poll, gint i, gfloat odds, gfloat share, Point miss, gfloat variance)
{
  Votes *votes = &poll->votes[i];
  gfloat weight = odds * share;

  votes->weight += weight;
  votes->retreat += weight * (1 - share * poll->pixel->coverage);
  votes->shift = moved (votes->shift, miss,
                        -weight * poll->mending->feedback * share * poll->variances[i] / variance);
}

/* Falls off like a normal density near 0, but leaves room for predictions that are far out. */
static inline gfloat
likelihood (Point miss, gfloat variance)
{
  gfloat misfit = 1 + dot (miss, miss) / (4 * variance);

  return 1 / (misfit * misfit * misfit);
}

static void
try_one (Poll *poll, gint i)
{
  Point  miss = middle (poll, i, 1);
  gfloat variance = poll->variances[i] + poll->noise;

  vote (poll, i,
        poll->mending->one_surface * poll->neighbors[i].odds * likelihood (miss, variance) /
            variance,
        1, miss, variance);
}

static void
try_two (Poll *poll, gint i, gint j)
{
  const SmNeighbor *a = &poll->neighbors[i], *b = &poll->neighbors[j];
  gfloat            share = 0.5f, length = 0, variance, odds;
  Point             miss = { 0 };

  for (gint round = 0; round < 2; round++)
    {
      Point from = middle (poll, i, 1 - share);
      Point along = moved (middle (poll, j, share), from, -1);

      length = dot (along, along) + 1;
      share = sm_saturate (-dot (from, along) / length);
      miss = moved (from, along, share);
    }

  variance = sm_square (1 - share) * poll->variances[i] + sm_square (share) * poll->variances[j] +
             poll->noise;
  odds = a->odds * b->odds * likelihood (miss, variance) / sqrtf (variance) *
         powf (length, -poll->mending->length / 2) *
         expf (-poll->mending->opposite * (a->side[0] * b->side[0] + a->side[1] * b->side[1]));

  vote (poll, i, odds, 1 - share, miss, variance);
  vote (poll, j, odds, share, miss, variance);
}

static void
try_three (Poll *poll, gint i, gint j, gint k)
{
  const gint corners[] = { i, j, k };
  Point      a = middle (poll, i, 1 / 3.0f), b = middle (poll, j, 1 / 3.0f),
        c = middle (poll, k, 1 / 3.0f);
  gfloat areas[] = { cross (b, c), cross (c, a), cross (a, b) };
  gfloat area = areas[0] + areas[1] + areas[2];
  gfloat odds;

  if (areas[0] * areas[1] <= 0 || areas[0] * areas[2] <= 0)
    return;

  odds = poll->mending->three_surfaces * poll->neighbors[i].odds * poll->neighbors[j].odds *
         poll->neighbors[k].odds *
         powf (fabsf (area) + sqrtf (dot (a, a) + dot (b, b) + dot (c, c)), -poll->mending->area);
  for (gint corner = 0; corner < 3; corner++)
    vote (poll, corners[corner], odds, areas[corner] / area, (Point) { 0 }, 1);
}

/* Of the pixel and the eight around it, the one that lies farthest from @from on the line through
 * the pixel: the one that holds most of a stranger. */
static Point
find_purest (const Poll *poll, Point from)
{
  Point  purest = { 0 };
  gfloat best = 0;

  for (gint y = -1; y <= 1; y++)
    for (gint x = -1; x <= 1; x++)
      {
        const SmMapPixel *other = poll->pixel + y * poll->surfaces->rect.width + x;
        Point             point = to_point (poll, other->u, other->v);
        gfloat            lead =
            -dot (point, from) - poll->mending->straightness * fabsf (cross (point, from));

        if (lead > best && other->coverage > poll->pixel->coverage / 2)
          {
            best = lead;
            purest = point;
          }
      }

  return purest;
}

/* The stranger lies on the ray from surface @i through the pixel, where the sheet shows an island.
 * Its likeliest places become @strangers. */
static void
try_strangers (Poll *poll, gint i, SmIngredient strangers[MAX_STRANGERS])
{
  const SmMending *mending = poll->mending;
  Point            from = middle (poll, i, 0.5f);
  Point            ray = moved (find_purest (poll, from), from, -1);
  gfloat           length = dot (ray, ray) + 1;
  gfloat           own = sm_saturate (-dot (from, ray) / length);
  gfloat           prior =
      mending->stranger * poll->neighbors[i].odds * powf (length, -mending->stranger_length / 2);
  gfloat best[MAX_STRANGERS] = { 0 };

  for (gint trial = 0; trial < STRANGER_TRIALS; trial++)
    {
      gfloat  purity = 1 - trial * STRANGER_STRIDE;
      SmPatch patch = to_patch (poll, moved (from, ray, 1 / purity));
      gint    slot = trial * MAX_STRANGERS / STRANGER_TRIALS;
      gfloat  odds;

      if (MIN (patch.u, patch.v) < 0 || MAX (patch.u, patch.v) > 1)
        break;

      odds = prior * sm_surfaces_odds (poll->surfaces, patch.u, patch.v) /
             sm_square (1 +
                        sm_square ((purity - mending->stranger_purity) / mending->stranger_spread));
      vote (poll, i, odds, 1 - own * purity, (Point) { 0 }, 1);
      strangers[slot].weight += odds * own * purity;
      if (odds > best[slot])
        {
          best[slot] = odds;
          patch.doubt = mending->stranger_doubt * sqrtf (length) * poll->surfaces->step;
          strangers[slot].patch = patch;
        }
    }
}

/* A surface that is followed too far leaves its island, for texels that nobody painted. */
static void
pull_inward (const SmSurfaces *surfaces, SmPatch *patch)
{
  const gfloat reach = 1.0f / SM_SHOWN_SIDE;
  gfloat       u = patch->u, v = patch->v;
  gfloat       left = sm_surfaces_odds (surfaces, u < reach ? u : u - reach, v);
  gfloat       right = sm_surfaces_odds (surfaces, u > 1 - reach ? u : u + reach, v);
  gfloat       above = sm_surfaces_odds (surfaces, u, v < reach ? v : v - reach);
  gfloat       below = sm_surfaces_odds (surfaces, u, v > 1 - reach ? v : v + reach);
  gfloat       pull = surfaces->lookup->mending->pull * surfaces->step;

  patch->u += pull * (right - left) / (right + left);
  patch->v += pull * (below - above) / (below + above);
}

static SmIngredient
count_votes (const Poll *poll, gint i)
{
  const Votes *votes = &poll->votes[i];
  SmPatch      patch = poll->neighbors[i].patch;
  gfloat       scale = poll->surfaces->step / MAX (votes->weight, G_MINFLOAT);
  Point        shift = moved (votes->shift, poll->retreats[i], votes->retreat);

  if (votes->weight < G_MINFLOAT)
    return (SmIngredient) { 0 };

  patch.u += scale * shift.u;
  patch.v += scale * shift.v;
  pull_inward (poll->surfaces, &patch);
  patch.doubt *= poll->mending->hedge;
  for (gint axis = 0; axis < 2; axis++)
    {
      patch.du[axis] *= poll->mending->narrowing;
      patch.dv[axis] *= poll->mending->narrowing;
    }

  return (SmIngredient) { patch, votes->weight };
}

/* Keeps @patch to the tile that lies to the @side (1 or -1) of the border, if it is near one. */
static void
end_at_border (const SmSurfaces *surfaces, SmPatch *patch, gint axis, gfloat side)
{
  const SmLookup *lookup = surfaces->lookup;
  gfloat         *place = axis ? &patch->v : &patch->u;
  gfloat          scale = lookup->scale[axis];
  gfloat past = remainderf (*place * scale + lookup->offset[axis], lookup->skin_size[axis]) / scale;

  if (fabsf (past) > lookup->mending->same_surface * surfaces->step)
    return;

  /* The middle of the last texel is safe from rounding into the next tile. */
  *place += side * MAX (0.5f / fabsf (scale) - side * past, 0);
  patch->ends[axis] = TRUE;
}

/* Where a repeating skin's last tile meets its first, the two surfaces' shares are known far better
 * than their places. One that reached over the border would take the other's colors. */
static void
part_tiles (const SmSurfaces *surfaces, SmIngredient *ingredients, gint count)
{
  const SmLookup *lookup = surfaces->lookup;

  for (gint i = 0; i < count; i++)
    for (gint j = 0; j < count; j++)
      for (gint axis = 0; axis < 2 && ingredients[i].weight > 0 && ingredients[j].weight > 0;
           axis++)
        {
          SmPatch *patch = &ingredients[i].patch;
          gfloat way = axis ? ingredients[j].patch.v - patch->v : ingredients[j].patch.u - patch->u;
          gfloat tile = lookup->skin_size[axis] / fabsf (lookup->scale[axis]);

          if (! patch->ends[axis] && fabsf (way) > tile / 2 &&
              fabsf (remainderf (way, tile)) < lookup->mending->same_surface * surfaces->step)
            end_at_border (surfaces, patch, axis, copysignf (1, way));
        }
}

/* Drops the negligible ones, brings the weights to a sum of 1, and puts the heaviest first. */
static gint
tidy (SmIngredient *ingredients, gint count)
{
  gfloat total = 0, kept_total = 0;
  gint   kept = 0;

  for (gint i = 0; i < count; i++)
    total += ingredients[i].weight;

  for (gint i = 0; i < count; i++)
    if (ingredients[i].weight > NEGLIGIBLE * total)
      {
        SmIngredient ingredient = ingredients[i];
        gint         place = kept > 0 && ingredient.weight > ingredients[0].weight ? 0 : kept;

        ingredients[kept++] = ingredients[0];
        ingredients[place] = ingredient;
        kept_total += ingredient.weight;
      }

  for (gint i = 0; i < kept; i++)
    ingredients[i].weight /= kept_total;

  return kept;
}

gint
sm_surfaces_unmix (const SmSurfaces *surfaces, gsize index, SmIngredient *ingredients)
{
  const SmTrust *trust = &surfaces->trust[index];
  SmIngredient  *strangers = ingredients + 1;
  Poll           poll;

  begin_poll (&poll, surfaces, index);
  ingredients[0] = (SmIngredient) { surfaces->patches[index],
                                    poll.mending->itself * trust->weight + G_MINFLOAT };
  ingredients[0].patch.doubt = poll.mending->own_doubt * trust->roughness;
  memset (strangers, 0, MAX_STRANGERS * sizeof *strangers);

  for (gint i = 0; i < poll.count; i++)
    {
      try_one (&poll, i);
      for (gint j = 0; j < i; j++)
        {
          try_two (&poll, j, i);
          for (gint k = 0; k < j; k++)
            try_three (&poll, k, j, i);
        }
    }
  if (poll.count > 0 && poll.pixel->state == SM_PIXEL_SUSPECT)
    try_strangers (&poll, 0, strangers);

  for (gint i = 0; i < poll.count; i++)
    strangers[MAX_STRANGERS + i] = count_votes (&poll, i);
  if (surfaces->lookup->wrap == SM_WRAP_REPEAT)
    part_tiles (surfaces, strangers + MAX_STRANGERS, poll.count);

  return tidy (ingredients, 1 + MAX_STRANGERS + poll.count);
}
