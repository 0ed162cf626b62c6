/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The samples under a pixel vote for its material. */

#include <math.h>

#include "core/style/frame.h"

#define MAX_CANDIDATES 4

/* Shares of a pixel, set by eye on renders at 32 to 96 pixels. */
#define FILLED         0.47f /* covered more than this, a pixel belongs to the sprite */
#define HABIT          0.14f /* the head start of what the frame before had */
#define NEARER_BONUS   0.08f
#define NEIGHBOR_BONUS 0.09f /* for each side, against what looks much the same */
#define FAIR_PART      0.18f
#define LEAST_DOT      0.4f  /* the least of a detail that is kept, in all */
#define LEAST_STRIPE   0.55f /* the least width of a stripe */
#define LEAST_BLADE    0.38f /* and of one against nothing */
#define DETAIL_HABIT   0.6f  /* of a dot or a blade, for one that the frame before had */

/* In Oklab: what a detail must stand out by. */
#define DETAIL_CONTRAST 0.16f

/* Samples further apart in depth than this many pixels are on different parts. */
#define PART_GAP 2

/* Tones further apart than this many bands are not averaged. */
#define TONE_GAP 1.1f

typedef struct
{
  gfloat share;
  SmPick pick;
} Candidate;

typedef struct
{
  gfloat    cover;
  gint      count;
  Candidate candidates[MAX_CANDIDATES];
} Ballot;

/* The samples of one material on one part. */
typedef struct
{
  gint               material;
  const SmArtSample *first;
  gint               count, coverage, tone, paint, depth, normal[2];
  gint               darkest, lightest;
} Tally;

typedef struct
{
  SmFrame       *frame;
  const SmFrame *before;
  const SmEasel *easel;
  Ballot        *ballots; /* laid out as the frame's picks */
  gint           around[8];
} Vote;

static inline gint
swatch_of (const SmSkinMaterials *skin, const SmArtSample *sample)
{
  return skin->histogram->swatches[sm_bin_of (skin->skin + 4 * (gsize) sample->texel)];
}

static inline gboolean
belongs (const Tally *tally, gint material, const SmArtSample *sample)
{
  return tally->material == material &&
         ABS (sample->depth - tally->first->depth) < PART_GAP * SM_DEPTH_UNITS;
}

/* Where an edge in the light or the paint crosses the pixel, the side with more of it wins. */
static void
take_sides (const Tally *tally, const SmArtSample *end, const SmSkinMaterials *skin, SmPick *pick)
{
  gint               middle = (tally->darkest + tally->lightest) / 2;
  gint               count[2] = { 0 }, tone[2] = { 0 }, paint[2] = { 0 }, side;
  const SmArtSample *first[2] = { tally->first, tally->first };

  for (const SmArtSample *sample = tally->first; sample < end;
       sample = sm_sample_next_shown (sample + 1, end, skin->skin))
    {
      gint swatch = swatch_of (skin, sample);

      if (! belongs (tally, skin->material_of[swatch], sample))
        continue;

      side = skin->tone_of[swatch] + sample->light > middle;
      if (count[side]++ == 0)
        first[side] = sample;
      tone[side] += skin->tone_of[swatch] + sample->light;
      paint[side] += skin->tone_of[swatch];
    }

  side = count[1] > count[0];
  pick->tone = tone[side] / MAX (count[side], 1);
  pick->paint = paint[side] / MAX (count[side], 1);
  pick->texel = first[side]->texel;
}

static void
count_votes (const SmArtSample *sample,
             const SmArtSample *end,
             const SmEasel     *easel,
             Ballot            *ballot)
{
  const SmSkinMaterials *skin = easel->skin;
  gint                   factor = easel->samples->cells.downscale, n_tallies = 0;
  gfloat                 per_coverage = 1.0f / (255 * factor * factor);
  Tally                  tallies[2 * MAX_CANDIDATES];

  for (; (sample = sm_sample_next_shown (sample, end, skin->skin)) < end; sample++)
    {
      gint   swatch = swatch_of (skin, sample), material = skin->material_of[swatch];
      gint   tone = skin->tone_of[swatch] + sample->light;
      Tally *tally = tallies;

      ballot->cover += sample->coverage * per_coverage;
      while (tally < tallies + n_tallies && ! belongs (tally, material, sample))
        tally++;
      if (tally == tallies + G_N_ELEMENTS (tallies))
        continue;
      if (tally == tallies + n_tallies)
        tallies[n_tallies++] =
            (Tally) { .material = material, .first = sample, .darkest = tone, .lightest = tone };

      tally->count++;
      tally->coverage += sample->coverage;
      tally->tone += tone;
      tally->paint += skin->tone_of[swatch];
      tally->depth += sample->depth;
      tally->normal[0] += sample->normal[0];
      tally->normal[1] += sample->normal[1];
      tally->darkest = MIN (tally->darkest, tone);
      tally->lightest = MAX (tally->lightest, tone);
    }

  for (; ballot->count < MIN (n_tallies, MAX_CANDIDATES); ballot->count++)
    {
      Candidate *candidate = &ballot->candidates[ballot->count];
      Tally     *best = tallies;

      for (gint i = 1; i < n_tallies; i++)
        best = tallies[i].coverage > best->coverage ? &tallies[i] : best;

      *candidate = (Candidate) {
        .share = best->coverage * per_coverage,
        .pick = { .texel = best->first->texel,
                  .material = best->material,
                  .tone = best->tone / best->count,
                  .paint = best->paint / best->count,
                  .depth = best->depth / best->count,
                  .normal = { best->normal[0] / best->count, best->normal[1] / best->count } },
      };
      if (best->lightest - best->darkest > TONE_GAP * SM_LIGHT_UNITS)
        take_sides (best, end, skin, &candidate->pick);
      best->coverage = -1;
    }
}

static gfloat
share_of (const Ballot *ballot, gint material)
{
  gfloat share = 0;

  for (gint i = 0; i < ballot->count; i++)
    share += ballot->candidates[i].pick.material == material ? ballot->candidates[i].share : 0;

  return share;
}

gboolean
sm_pick_stands_out (const SmSkinMaterials *skin, const SmPick *pick, const SmPick *other)
{
  SmLab a = skin->materials[pick->material].color, b = skin->materials[other->material].color;

  a.l += pick->paint * SM_SHADE_STEP / SM_LIGHT_UNITS;
  b.l += other->paint * SM_SHADE_STEP / SM_LIGHT_UNITS;

  /* Hues differ by less than lightness does, and are seen as well. */
  return sm_lab_distance2 (a, b) +
             sm_lab_distance2 ((SmLab) { .a = a.a, .b = a.b }, (SmLab) { .a = b.a, .b = b.b }) >
         DETAIL_CONTRAST * DETAIL_CONTRAST;
}

static void
elect (const Vote *vote, gsize at, gboolean with_neighbors)
{
  const Ballot *ballot = &vote->ballots[at];
  const SmPick *was = vote->before ? &vote->before->picks[at] : NULL;
  SmPick       *pick = &vote->frame->picks[at];
  gfloat        best = -1;
  gint          winner = 0;

  for (gint i = 0; i < ballot->count && ballot->count > 1; i++)
    {
      const SmPick *own = &ballot->candidates[i].pick;
      gfloat        score = (ballot->candidates[i].share + share_of (ballot, own->material)) / 2;

      if (own->depth > ballot->candidates[i == 0].pick.depth + PART_GAP * SM_DEPTH_UNITS)
        score += NEARER_BONUS;
      if (was && was->material == own->material &&
          ABS (was->depth - own->depth) < PART_GAP * SM_DEPTH_UNITS)
        score += 2 * HABIT;
      if (with_neighbors &&
          ! sm_pick_stands_out (vote->easel->skin, own, &ballot->candidates[i == 0].pick))
        for (gint n = 0; n < 4; n++)
          score += NEIGHBOR_BONUS * (pick[vote->around[n]].material == own->material);

      if (score > best)
        {
          best = score;
          winner = i;
        }
    }

  *pick = ballot->candidates[winner].pick;
}

/* Nubs and notches that the evidence barely supports make a silhouette ragged. */
static void
fill_or_clear (const Vote *vote, gsize at, gboolean with_neighbors)
{
  SmPick *pick = &vote->frame->picks[at];
  gfloat  cover = vote->ballots[at].cover;
  gint    sides = 0;

  if (vote->before)
    cover += vote->before->picks[at].material ? HABIT : -HABIT;
  for (gint n = 0; n < 4 && with_neighbors; n++)
    sides += pick[vote->around[n]].material != 0;
  if (with_neighbors)
    cover += sides == 2 ? 0 : sides > 2 ? FAIR_PART : -FAIR_PART;

  if (cover > FILLED)
    elect (vote, at, with_neighbors);
  else
    *pick = (SmPick) { 0 };
}

/* A @material of 0 stands for the sprite as a whole. */
static inline gfloat
amount (const Vote *vote, gsize at, gint material)
{
  return material ? share_of (&vote->ballots[at], material) : vote->ballots[at].cover;
}

static inline gboolean
shows (const SmFrame *frame, gsize at, gint material)
{
  return material ? frame->picks[at].material == material : frame->picks[at].material != 0;
}

/* How much of @material lies around @at, if no neighbor shows it or has more of it; else 0. The
 * neighbors are every @step-th from @first. */
static gfloat
measure_lost (const Vote *vote, gsize at, gint material, gint first, gint end, gint step)
{
  gfloat own = amount (vote, at, material), total = own;

  for (gint n = first; n < end; n += step)
    {
      gsize  other = at + vote->around[n];
      gfloat there = amount (vote, other, material);

      if (shows (vote->frame, other, material))
        return 0;

      /* A detail stays in its pixel until clearly more of it is in the next. */
      if (there > own + (vote->before ? HABIT * (shows (vote->before, at, material) -
                                                 shows (vote->before, other, material))
                                      : 0))
        return 0;
      total += there;
    }

  return total;
}

/* The same across a stripe, which thins out to one side or the other. The edge of a wide area,
 * taken lengthwise, does not. */
static gfloat
measure_stripe (const Vote *vote, gsize at, gint material, gint axis)
{
  gfloat thinner = fminf (amount (vote, at + vote->around[axis], material),
                          amount (vote, at - vote->around[axis], material));

  return thinner < amount (vote, at, material) / 3 ? measure_lost (vote, at, material, axis, 4, 2)
                                                   : 0;
}

/* A dot or a stripe that straddles pixels wins none of them, as a thin stroke of a glyph may not.
 */
static gboolean
is_dropping_out (const Vote *vote, gsize at, gint material)
{
  gfloat stripe =
      fmaxf (measure_stripe (vote, at, material, 0), measure_stripe (vote, at, material, 1));
  gfloat ease = 1;

  for (gint n = 0; n < 8 && vote->before; n++)
    if (shows (vote->before, at, material) || shows (vote->before, at + vote->around[n], material))
      ease = DETAIL_HABIT;

  if (! material)
    return stripe >= ease * LEAST_BLADE;

  return stripe >=
             (vote->easel->skin->materials[material].rare ? ease * LEAST_DOT : LEAST_STRIPE) ||
         measure_lost (vote, at, material, 0, 8, 1) >= ease * LEAST_DOT;
}

static void
keep_details (const Vote *vote, gsize at)
{
  const SmSkinMaterials *skin = vote->easel->skin;
  const Ballot          *ballot = &vote->ballots[at];
  SmPick                *pick = &vote->frame->picks[at];
  gint                   alike = 0;

  if (! pick->material)
    {
      if (is_dropping_out (vote, at, 0))
        {
          elect (vote, at, FALSE);
          pick->stroke = SM_STROKE_DETAIL;
        }
      return;
    }

  if (ballot->count == 1)
    return;

  /* One detail does not displace another. */
  for (gint n = 0; n < 8; n++)
    alike += pick[vote->around[n]].material == pick->material;

  for (gint i = 0; i < ballot->count && alike >= 2; i++)
    {
      const SmPick *other = &ballot->candidates[i].pick;

      if (other->material != pick->material && sm_pick_stands_out (skin, other, pick) &&
          is_dropping_out (vote, at, other->material))
        {
          *pick = *other;
          pick->stroke = SM_STROKE_DETAIL;
          return;
        }
    }
}

static guint32
list_present (const Ballot *ballot)
{
  guint32 present = 1 - ballot->cover >= FAIR_PART;

  for (gint i = 0; i < ballot->count; i++)
    if (share_of (ballot, ballot->candidates[i].pick.material) >= FAIR_PART * ballot->cover &&
        ballot->cover >= FAIR_PART)
      present |= 1u << ballot->candidates[i].pick.material;

  return present;
}

void
sm_frame_pick (SmFrame *frame, const SmFrame *before, const SmEasel *easel)
{
  g_autofree Ballot *ballots = g_new0 (Ballot, sm_frame_size (frame));
  g_autoptr (GArray) covered = g_array_new (FALSE, FALSE, sizeof (gsize));
  Vote               vote = { .frame = frame,
                              .before = before,
                              .easel = easel,
                              .ballots = ballots,
                              .around = SM_NEIGHBORS (frame->stride) };

  for (gint y = 0; y < frame->cell.height; y++)
    for (gint x = 0; x < frame->cell.width; x++)
      {
        const SmArtRow *row = &easel->samples->rows[frame->cell.y + y];
        const guint32  *start = row->starts + frame->cell.x + x;
        gsize           at = sm_frame_index (frame, x, y);

        if (start[1] > start[0])
          count_votes (row->samples + start[0], row->samples + start[1], easel, &ballots[at]);
        if (ballots[at].count > 0)
          g_array_append_val (covered, at);
      }

  for (gint with_neighbors = FALSE; with_neighbors <= TRUE; with_neighbors++)
    for (guint i = 0; i < covered->len; i++)
      fill_or_clear (&vote, g_array_index (covered, gsize, i), with_neighbors);
  for (guint i = 0; i < covered->len; i++)
    keep_details (&vote, g_array_index (covered, gsize, i));
  for (guint i = 0; i < covered->len; i++)
    frame->picks[g_array_index (covered, gsize, i)].present =
        list_present (&ballots[g_array_index (covered, gsize, i)]);
}
