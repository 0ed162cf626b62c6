/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/paint/widen.h"

#include "core/base/error.h"
#include "core/base/srgb.h"
#include "core/lookup/plan/shrink.h"
#include "core/paint/paint-back.h"

/* How many times an error in a stroke's pixel outweighs one in a bare pixel. At 4, a dark line
 * under the downscale's filter grows to about two pixels, where it is within 2% of its color in
 * linear light. At 1 it stays visibly pale, and above 4 it mostly gains width. */
#define STROKE_WEIGHT 4

/* In finished pixels, from the edge of a stroke: its neighbors, and what their filter reaches. */
#define REACH 2

/* 200 MB. A painting with more edges than this is no thin stroke, and is left as it is. */
#define MAX_TAPS (16 << 20)

/* The most finished pixels that are weighed for a texel. One that shows in more is left alone. */
#define MAX_SHARES 64

/* A finished pixel near the edge of a stroke. Colors are premultiplied, in linear light. */
typedef struct
{
  gint   x, y;
  gfloat stroke[4];
  gfloat cover;    /* the sum of its weights */
  gfloat bare[4];  /* the weighted sum of its texels in the skin alone */
  gfloat shown[4]; /* the same with the strokes */
} Spot;

typedef struct
{
  gint   texel;
  gint   pixel; /* of the map */
  gfloat weight;
} Tap;

/* How much of one texel a spot shows. */
typedef struct
{
  Spot  *spot;
  gfloat weight;
} Share;

/* A texel that a stroke might take. */
typedef struct
{
  guint  first_tap;
  gint   pixel;    /* of the map, under that stroke */
  gfloat nearness; /* how much of the texel's weight lies under the stroke's color */
} Offer;

typedef struct
{
  const SmWidening *given;
  gint             *numbers; /* for each finished pixel, its spot's number plus one, or 0 */
  GArray           *spots;
  GArray           *taps;
  gfloat            window[3 * SM_MAX_DOWNSCALE]; /* the downscale's filter */
} Job;

static void
get_light (const SmRaster *raster, gint x, gint y, gfloat *rgba)
{
  sm_raster_get (raster, x, y, 1, rgba);
  rgba[3] = sm_saturate (rgba[3]);
  for (gint c = 0; c < 3; c++)
    rgba[c] =
        rgba[3] * (raster->linear ? sm_saturate (rgba[c]) : sm_srgb_decode (sm_saturate (rgba[c])));
}

/* A texel under the stroke of the map's @pixel, or bare if that is negative. */
static void
get_texel (const SmWidening *given, gint texel, gint pixel, gfloat *rgba)
{
  gint   width = given->trace->width;
  gfloat stroke[4] = { 0 };

  get_light (given->skin, texel % given->skin->width, texel / given->skin->width, rgba);
  if (pixel >= 0)
    get_light (given->strokes, pixel % width / given->downscale, pixel / width / given->downscale,
               stroke);
  for (gint c = 0; c < 4; c++)
    rgba[c] = stroke[c] + rgba[c] * (1 - stroke[3]);
}

static void
measure_window (Job *job)
{
  gint factor = job->given->downscale;

  job->window[1] = 1;
  for (gint i = 0; factor > 1 && i < 3 * factor; i++)
    {
      gfloat             row[3 * SM_MAX_DOWNSCALE][4] = { 0 };
      g_autofree gfloat *shrunk = NULL;

      row[i][0] = 1;
      shrunk =
          sm_shrink (row[0], &(SmRect) { 0, 0, 3 * factor, 1 }, &(SmRect) { 1, 0, 1, 1 }, factor);
      job->window[i] = shrunk[0];
    }
}

static gboolean
differs (const SmRaster *strokes, gint x, gint y, gint other_x, gint other_y)
{
  gfloat a[4], b[4];

  sm_raster_get (strokes, x, y, 1, a);
  sm_raster_get (strokes, MIN (other_x, strokes->width - 1), MIN (other_y, strokes->height - 1), 1,
                 b);

  return (a[3] > 0 || b[3] > 0) && ! sm_same_color (a, b, 4);
}

static void
find_spots (Job *job)
{
  const SmRaster *strokes = job->given->strokes;

  for (gint y = 0; y < strokes->height; y++)
    for (gint x = 0; x < strokes->width; x++)
      {
        if (! differs (strokes, x, y, x + 1, y) && ! differs (strokes, x, y, x, y + 1))
          continue;

        for (gint row = MAX (y + 1 - REACH, 0); row <= MIN (y + REACH, strokes->height - 1); row++)
          for (gint column = MAX (x + 1 - REACH, 0); column <= MIN (x + REACH, strokes->width - 1);
               column++)
            if (! job->numbers[row * strokes->width + column])
              {
                Spot spot = { .x = column, .y = row };

                get_light (strokes, column, row, spot.stroke);
                g_array_append_val (job->spots, spot);
                job->numbers[row * strokes->width + column] = job->spots->len;
              }
      }
}

/* The spots that the map's pixel at @x, @y is filtered into: at most 9. */
static gint
list_spots (const Job *job, gint x, gint y, Share *shares)
{
  const SmRaster *strokes = job->given->strokes;
  gint            factor = job->given->downscale, count = 0;

  for (gint row = MAX (y / factor - 1, 0); row <= MIN (y / factor + 1, strokes->height - 1); row++)
    for (gint column = MAX (x / factor - 1, 0); column <= MIN (x / factor + 1, strokes->width - 1);
         column++)
      {
        gint   number = job->numbers[row * strokes->width + column];
        gfloat weight =
            number ? job->window[x - (column - 1) * factor] * job->window[y - (row - 1) * factor]
                   : 0;

        if (weight > 0)
          shares[count++] = (Share) { &g_array_index (job->spots, Spot, number - 1), weight };
      }

  return count;
}

static void
add_tap (gint x, gint y, const SmRect *texels, gfloat weight, gpointer data)
{
  Job              *job = data;
  const SmWidening *given = job->given;
  Share             shares[9];
  gint              count = job->taps->len < MAX_TAPS ? list_spots (job, x, y, shares) : 0;
  gint              area = texels->width * texels->height;
  Spot              sum = { 0 };

  for (gint i = 0; count > 0 && i < area; i++)
    {
      Tap    tap = { (texels->y + i / texels->width) * given->skin->width + texels->x +
                         i % texels->width,
                     y * given->trace->width + x, weight / area };
      gfloat bare[4], shown[4];

      get_texel (given, tap.texel, -1, bare);
      get_texel (given, tap.texel, given->owners[tap.texel] - 1, shown);
      for (gint c = 0; c < 4; c++)
        {
          sum.bare[c] += tap.weight * bare[c];
          sum.shown[c] += tap.weight * shown[c];
        }
      g_array_append_val (job->taps, tap);
    }

  for (const Share *share = shares; share < shares + count; share++)
    {
      share->spot->cover += share->weight * weight;
      for (gint c = 0; c < 4; c++)
        {
          share->spot->bare[c] += share->weight * sum.bare[c];
          share->spot->shown[c] += share->weight * sum.shown[c];
        }
    }
}

/* The spots that show the texel whose taps start at @first; none if they are too many. */
static gint
list_shares (const Job *job, guint first, Share *shares)
{
  const Tap *start = &g_array_index (job->taps, Tap, first);
  const Tap *end = &g_array_index (job->taps, Tap, job->taps->len);
  gint       width = job->given->trace->width, count = 0;

  for (const Tap *tap = start; tap < end && tap->texel == start->texel; tap++)
    {
      Share own[9];

      for (gint i = list_spots (job, tap->pixel % width, tap->pixel / width, own) - 1; i >= 0; i--)
        {
          gint at = 0;

          while (at < count && shares[at].spot != own[i].spot)
            at++;
          if (at == MAX_SHARES)
            return 0;
          if (at == count)
            shares[count++] = (Share) { own[i].spot, 0 };
          shares[at].weight += tap->weight * own[i].weight;
        }
    }

  return count;
}

/* A pixel of the map under the stroke of @spot, or -1. It lies on the island of @texel, so that a
 * stroke does not stain the part behind it. */
static gint
find_donor (const SmWidening *given, const Spot *spot, gint texel)
{
  const SmTrace *trace = given->trace;
  const gint    *labels = given->islands->labels;
  gint           factor = given->downscale;

  for (gint y = spot->y * factor; y < MIN ((spot->y + 1) * factor, trace->height); y++)
    for (gint x = spot->x * factor; x < MIN ((spot->x + 1) * factor, trace->width); x++)
      if (given->strength[y * trace->width + x] > 0 &&
          (! labels[texel] || labels[texel] == labels[trace->texels[y * trace->width + x]]))
        return y * trace->width + x;

  return -1;
}

/* Of the strokes that a texel shows in and does not have the color of, the one that shows most. */
static Offer
make_offer (const Job *job, guint first)
{
  const SmWidening *given = job->given;
  gint         texel = g_array_index (job->taps, Tap, first).texel, width = given->trace->width;
  gint         owner = given->owners[texel] - 1;
  Share        shares[MAX_SHARES];
  gint         count = list_shares (job, first, shares);
  const Share *best = NULL;
  Offer        offer = { first, -1 };
  gfloat       own[4] = { 0 }, total = 0;

  if (owner >= 0)
    get_light (given->strokes, owner % width / given->downscale, owner / width / given->downscale,
               own);

  for (const Share *share = shares; share < shares + count; share++)
    {
      gint donor =
          (! best || share->weight > best->weight) && ! sm_same_color (share->spot->stroke, own, 4)
              ? find_donor (given, share->spot, texel)
              : -1;

      total += share->weight;
      if (donor >= 0)
        {
          best = share;
          offer.pixel = donor;
        }
    }

  for (gint i = 0; best && i < count; i++)
    if (sm_same_color (shares[i].spot->stroke, best->spot->stroke, 4))
      offer.nearness += shares[i].weight / total;

  return offer;
}

/* How far a spot would be from the painting, if @weight of its texels changed by @change. The
 * square root is about how the eye sees light. */
static gfloat
measure_error (const Spot *spot, const gfloat *change, gfloat weight)
{
  gfloat sum = 0;

  for (gint c = 0; c < 4; c++)
    {
      gfloat wanted = spot->stroke[c] + spot->bare[c] / spot->cover * (1 - spot->stroke[3]);
      gfloat shown = sm_saturate ((spot->shown[c] + weight * change[c]) / spot->cover);
      gfloat error = c < 3 ? sqrtf (shown) - sqrtf (wanted) : shown - wanted;

      sum += error * error;
    }

  return sum * spot->cover * (1 + (STROKE_WEIGHT - 1) * spot->stroke[3]);
}

static void
weigh_offer (const Job *job, const Offer *offer)
{
  const SmWidening *given = job->given;
  gint              texel = g_array_index (job->taps, Tap, offer->first_tap).texel;
  Share             shares[MAX_SHARES];
  gint              count = list_shares (job, offer->first_tap, shares);
  gfloat            now[4], change[4], gain = 0;

  get_texel (given, texel, given->owners[texel] - 1, now);
  get_texel (given, texel, offer->pixel, change);
  for (gint c = 0; c < 4; c++)
    change[c] -= now[c];

  for (gint i = 0; i < count; i++)
    gain += measure_error (shares[i].spot, change, 0) -
            measure_error (shares[i].spot, change, shares[i].weight);
  if (! (gain > 0))
    return;

  given->owners[texel] = offer->pixel + 1;
  for (gint i = 0; i < count; i++)
    for (gint c = 0; c < 4; c++)
      shares[i].spot->shown[c] += shares[i].weight * change[c];
}

static gint
compare_texels (gconstpointer a, gconstpointer b)
{
  return ((const Tap *) a)->texel - ((const Tap *) b)->texel;
}

static gint
compare_nearness (gconstpointer a, gconstpointer b)
{
  gfloat first = ((const Offer *) a)->nearness, second = ((const Offer *) b)->nearness;

  return (first < second) - (first > second);
}

gboolean
sm_widen_strokes (const SmWidening *widening, GError **error)
{
  const SmRaster  *strokes = widening->strokes;
  g_autofree gint *numbers =
      sm_try_alloc ((gsize) strokes->width * strokes->height, sizeof (gint), error);
  g_autoptr (GArray) spots = g_array_new (FALSE, FALSE, sizeof (Spot));
  g_autoptr (GArray) taps = g_array_new (FALSE, FALSE, sizeof (Tap));
  g_autoptr (GArray) offers = g_array_new (FALSE, FALSE, sizeof (Offer));
  Job                job = { .given = widening, .numbers = numbers, .spots = spots, .taps = taps };

  if (! numbers)
    return FALSE;

  measure_window (&job);
  find_spots (&job);
  sm_trace_visit (widening->trace, add_tap, &job);
  if (taps->len >= MAX_TAPS)
    return TRUE;

  g_array_sort (taps, compare_texels);
  for (guint i = 0; i < taps->len; i++)
    if (i == 0 || g_array_index (taps, Tap, i).texel != g_array_index (taps, Tap, i - 1).texel)
      {
        Offer offer = make_offer (&job, i);

        if (offer.pixel >= 0)
          g_array_append_val (offers, offer);
      }

  /* The nearest go first, so that a stroke grows evenly to both sides. */
  g_array_sort (offers, compare_nearness);
  for (guint i = 0; i < offers->len; i++)
    weigh_offer (&job, &g_array_index (offers, Offer, i));

  return TRUE;
}
