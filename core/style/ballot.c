/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The samples under a pixel vote for its material. */

#include "core/style/frame.h"

#define MAX_SPOTS (SM_MAX_DOWNSCALE * SM_MAX_DOWNSCALE)

/* Tones further apart than this many bands are not averaged. */
#define TONE_GAP 1.1f

/* Samples that are yet to be tallied. */
typedef struct
{
  const SmArtSample *samples[MAX_SPOTS + 1];
  gint               count;
} Queue;

/* Sums over the samples of one material on one part. */
typedef struct
{
  const SmArtSample *first;
  gint               material;
  gint               count, coverage, light, paint, depth, right, up;
  gint               darkest, lightest;
} Tally;

static inline Tally
begin_tally (const SmArtSample *first, const SmPaint *paints)
{
  return (Tally) { .first = first,
                   .material = paints[first->texel].material,
                   .darkest = G_MAXINT,
                   .lightest = G_MININT };
}

static inline gboolean
belongs (const Tally *tally, const SmArtSample *sample, SmPaint paint)
{
  return paint.material == tally->material && sm_on_same_part (sample->depth, tally->first->depth);
}

/* Or else adds @sample to @others. */
static inline void
add_if_it_belongs (Tally *tally, const SmArtSample *sample, const SmPaint *paints, Queue *others)
{
  SmPaint paint = paints[sample->texel];

  if (! belongs (tally, sample, paint))
    {
      others->samples[others->count++] = sample;
      return;
    }

  tally->count++;
  tally->coverage += sample->coverage;
  tally->light += sample->light;
  tally->paint += paint.tone;
  tally->depth += sample->depth;
  tally->right += sample->normal[0];
  tally->up += sample->normal[1];
  tally->darkest = MIN (tally->darkest, paint.tone + sample->light);
  tally->lightest = MAX (tally->lightest, paint.tone + sample->light);
}

/* Where an edge in the light or the paint crosses the pixel, the side with more of it wins. */
static void
take_sides (Tally tally, const SmArtSample *end, const SmEasel *easel, SmPick *pick)
{
  gint    middle = (tally.darkest + tally.lightest) / 2;
  gint    count[2] = { 0 }, tone[2] = { 0 }, paint[2] = { 0 }, side;
  guint32 texel[2] = { 0 };

  for (const SmArtSample *sample = end; sample-- > tally.first;)
    {
      SmPaint own = easel->paints[sample->texel];

      if (sample->behind > tally.first->behind || ! belongs (&tally, sample, own))
        continue;

      side = own.tone + sample->light > middle;
      texel[side] = sample->texel;
      count[side]++;
      tone[side] += own.tone + sample->light;
      paint[side] += own.tone;
    }

  side = count[1] > count[0];
  pick->tone = tone[side] / MAX (count[side], 1);
  pick->paint = paint[side] / MAX (count[side], 1);
  pick->texel = texel[side];
}

/* Keeps the largest. */
static inline void
nominate (SmBallot *ballot, Tally tally, gfloat share, const SmArtSample *end, const SmEasel *easel)
{
  gint place = MIN (ballot->count, SM_MAX_CANDIDATES - 1);

  if (tally.count == 0 || (ballot->count == SM_MAX_CANDIDATES && share <= ballot->shares[place]))
    return;

  for (ballot->count = place + 1; place > 0 && ballot->shares[place - 1] < share; place--)
    {
      ballot->shares[place] = ballot->shares[place - 1];
      ballot->materials[place] = ballot->materials[place - 1];
      ballot->candidates[place] = ballot->candidates[place - 1];
    }

  ballot->shares[place] = share;
  ballot->materials[place] = tally.material;
  ballot->candidates[place] =
      (SmPick) { .texel = tally.first->texel,
                 .material = tally.material,
                 .tone = (tally.light + tally.paint) / tally.count,
                 .paint = tally.paint / tally.count,
                 .depth = tally.depth / tally.count,
                 .normal = { tally.right / tally.count, tally.up / tally.count } };
  if (tally.lightest - tally.darkest > TONE_GAP * SM_LIGHT_UNITS)
    take_sides (tally, end, easel, &ballot->candidates[place]);
}

void
sm_ballot_count (SmBallot          *ballot,
                 const SmArtSample *sample,
                 const SmArtSample *end,
                 const SmEasel     *easel)
{
  const SmPaint *paints = easel->paints;
  gint           factor = easel->samples->cells.downscale, coverage = 0;
  gfloat         per_coverage = 1.0f / (255 * factor * factor);
  Queue          queue;

  queue.count = 0;
  if (easel->has_holes)
    {
      for (guint64 filled = 0; sample < end; sample++)
        if (paints[sample->texel].material && ! (filled >> sample->spot & 1))
          {
            filled |= G_GUINT64_CONSTANT (1) << sample->spot;
            queue.samples[queue.count++] = sample;
          }
    }
  else
    {
      /* Most pixels are of one tally, and never queue. */
      Tally tally = begin_tally (sample, paints);

      for (; sample < end && ! sample->behind; sample++)
        add_if_it_belongs (&tally, sample, paints, &queue);
      end = sample;
      coverage = tally.coverage;
      nominate (ballot, tally, tally.coverage * per_coverage, end, easel);
    }

  while (queue.count > 0)
    {
      Tally tally = begin_tally (queue.samples[0], paints);
      gint  waiting = queue.count;

      queue.count = 0;
      for (gint i = 0; i < waiting; i++)
        add_if_it_belongs (&tally, queue.samples[i], paints, &queue);
      coverage += tally.coverage;
      nominate (ballot, tally, tally.coverage * per_coverage, end, easel);
    }

  ballot->cover = coverage * per_coverage;
}
