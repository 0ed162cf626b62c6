/* SPDX-License-Identifier: GPL-3.0-or-later */

/* From each pixel's ballot to its material. */

#include "core/style/frame.h"

/* Shares of a pixel, set by eye on renders at 32 to 96 pixels. */
#define FILLED         0.47f /* covered more than this, a pixel belongs to the sprite */
#define HABIT          0.14f /* the head start of what the frame before had */
#define NEARER_BONUS   0.08f
#define NEIGHBOR_BONUS 0.09f /* for each side, against what looks much the same */
#define FAIR_PART      0.18f
#define LEAST_DOT      0.4f  /* the least of a detail that is kept, in all */
#define LEAST_STRIPE   0.55f /* the least width of a stripe */
#define LEAST_BLADE    0.38f /* and of one against nothing */
#define LEAST_STRING   0.17f /* the same with a recipe, which gives any string one sample in four */
#define DETAIL_HABIT   0.6f  /* of a dot or a blade, for one that the frame before had */

/* With one candidate and more cover, a pixel is settled whatever its neighbors and its past. */
#define SURELY_FILLED (FILLED + HABIT + FAIR_PART)

typedef struct
{
  SmFrame       *frame;
  const SmFrame *before;
  const SmEasel *easel;
  SmBallot      *ballots; /* laid out as the frame's picks */
  gint           around[8];
} Vote;

gboolean
sm_pick_stands_out (const SmEasel *easel, const SmPick *pick, const SmPick *other)
{
  SmLab a = easel->materials[pick->material].color, b = easel->materials[other->material].color;

  a.l += pick->paint * SM_SHADE_STEP / SM_LIGHT_UNITS;
  b.l += other->paint * SM_SHADE_STEP / SM_LIGHT_UNITS;

  return sm_colors_contrast (a, b);
}

static void
elect (const Vote *vote, gsize at, gboolean with_neighbors)
{
  const SmBallot *ballot = &vote->ballots[at];
  const SmPick   *was = vote->before ? &vote->before->picks[at] : NULL;
  SmPick         *pick = &vote->frame->picks[at];
  gfloat          best = -1;
  gint            winner = 0;

  for (gint i = 0; i < ballot->count && ballot->count > 1; i++)
    {
      const SmPick *own = &ballot->candidates[i], *rival = &ballot->candidates[i == 0];
      gfloat        score = (ballot->shares[i] + sm_ballot_share (ballot, own->material)) / 2;
      gint          sides = 0;

      score += NEARER_BONUS * (gfloat) ((own->depth > rival->depth) &
                                        ! sm_on_same_part (own->depth, rival->depth));
      if (was)
        score +=
            2 * HABIT *
            (gfloat) ((was->material == own->material) & sm_on_same_part (was->depth, own->depth));
      if (with_neighbors)
        {
          for (gint n = 0; n < 4; n++)
            sides += pick[vote->around[n]].material == own->material;
          score +=
              NEIGHBOR_BONUS * (gfloat) (sides * ! sm_pick_stands_out (vote->easel, own, rival));
        }

      winner = score > best ? i : winner;
      best = MAX (score, best);
    }

  *pick = ballot->candidates[winner];
}

/* Nubs and notches that the evidence barely supports make a silhouette ragged. */
static void
fill_or_clear (const Vote *vote, gsize at, gboolean with_neighbors)
{
  SmPick *pick = &vote->frame->picks[at];
  gfloat  cover = vote->ballots[at].cover;
  gint    sides = with_neighbors ? sm_pick_count_filled_sides (pick, vote->around) : 0;

  if (vote->before)
    cover += vote->before->picks[at].material ? HABIT : -HABIT;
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
  return material ? sm_ballot_share (&vote->ballots[at], material) : vote->ballots[at].cover;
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

/* The same across a stripe, which thins out at once to one side and soon to the other. The edge of
 * a wide area or of a stripe, taken lengthwise, does not. */
static gfloat
measure_stripe (const Vote *vote, gsize at, gint material, gint axis)
{
  gint   step = vote->around[axis];
  gfloat ahead = amount (vote, at + step, material), behind = amount (vote, at - step, material);
  gfloat beyond = amount (vote, ahead > behind ? at + step + step : at - step - step, material);
  gfloat own = amount (vote, at, material);

  return MIN (ahead, behind) < own / 3 && MIN (MAX (ahead, behind), beyond) < own * 2 / 3
             ? measure_lost (vote, at, material, axis, 4, 2)
             : 0;
}

/* A dot or a stripe that straddles pixels wins none of them, as a thin stroke of a glyph may not.
 */
static gboolean
is_dropping_out (const Vote *vote, gsize at, gint material)
{
  gboolean beside[2];
  gfloat   stripe = 0, ease = 1;

  for (gint axis = 0; axis < 2; axis++)
    beside[axis] = shows (vote->frame, at + vote->around[axis], material) |
                   shows (vote->frame, at - vote->around[axis], material);
  if (beside[0] && beside[1])
    return FALSE;

  for (gint axis = 0; axis < 2; axis++)
    {
      gfloat width = beside[axis] ? 0 : measure_stripe (vote, at, material, axis);

      stripe = MAX (stripe, width);
    }
  if (stripe == 0 && (! material || beside[0] || beside[1]))
    return FALSE;

  for (gint n = 0; n < 8 && vote->before; n++)
    if (shows (vote->before, at, material) || shows (vote->before, at + vote->around[n], material))
      ease = DETAIL_HABIT;

  if (! material)
    return stripe >= (vote->frame->tags ? LEAST_STRING : ease * LEAST_BLADE);

  return stripe >= (vote->easel->materials[material].rare ? ease * LEAST_DOT : LEAST_STRIPE) ||
         measure_lost (vote, at, material, 0, 8, 1) >= ease * LEAST_DOT;
}

static void
keep_details (const Vote *vote, gsize at)
{
  const SmBallot *ballot = &vote->ballots[at];
  SmPick         *pick = &vote->frame->picks[at];
  gint            alike = 0;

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
      const SmPick *other = &ballot->candidates[i];

      if (other->material != pick->material && sm_pick_stands_out (vote->easel, other, pick) &&
          is_dropping_out (vote, at, other->material))
        {
          *pick = *other;
          pick->stroke = SM_STROKE_DETAIL;
          return;
        }
    }
}

static guint32
list_present (const SmBallot *ballot)
{
  guint32 present = 1 - ballot->cover >= FAIR_PART;

  for (gint i = 0; i < ballot->count && ballot->cover >= FAIR_PART; i++)
    present |= (guint32) (i == 0 || sm_ballot_share (ballot, ballot->materials[i]) >=
                                        FAIR_PART * ballot->cover)
               << ballot->materials[i];

  return present;
}

G_STATIC_ASSERT (sizeof (SmBallot) + sizeof (gsize) + SM_MAX_CANDIDATES * sizeof (SmPick) <=
                 SM_FRAME_SCRATCH);

void
sm_frame_pick (SmFrame *frame, const SmFrame *before, const SmEasel *easel)
{
  gsize     size = sm_frame_size (frame);
  SmBallot *ballots = memset (frame->scratch, 0, size * sizeof (SmBallot));
  gsize    *open = (gsize *) (ballots + size);
  SmPick   *room = (SmPick *) (open + size);
  gsize     n_open = 0;
  Vote      vote = { .frame = frame,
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
        SmBallot       *ballot = &ballots[at];
        guint32         end = start[1] - (frame->tags && frame->tags[at].smear);

        if (end == start[0])
          continue;

        ballot->candidates = room;
        sm_ballot_count (ballot, row->samples + start[0], row->samples + end, easel);
        room += ballot->count;
        frame->present[at] = list_present (ballot);
        if (ballot->count == 0)
          continue;

        fill_or_clear (&vote, at, FALSE);
        open[n_open] = at;
        n_open += (ballot->count > 1) | (ballot->cover <= SURELY_FILLED);
      }

  for (gsize i = 0; i < n_open; i++)
    fill_or_clear (&vote, open[i], TRUE);
  for (gsize i = 0; i < n_open; i++)
    keep_details (&vote, open[i]);
  if (frame->tags)
    sm_frame_redraw_patches (frame, before, easel, ballots, open, n_open);
}
