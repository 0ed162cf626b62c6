/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Patches of the body vote for the moves that are worth trying. Each is tried at every pixel, and
 * judged by the pixel itself and by ever wider surroundings: the narrow ones keep outlines closed,
 * and the wide ones tell an arm from a leg and carry hair along with the head. Semi-global matching
 * (Hirschmüller, 2005) then makes neighbors agree. */

#include <math.h>

#include "core/paint/learn/comparison.h"

/* A fixed count lets compilers vectorize the loops over moves. */
#define MOVES 159

#define VOTERS 192
#define VOTES  6

#define SIDE (2 * SM_FIGURE_TRAVEL + 1)

/* The constants below were found by leaving out one drawn outfit at a time; see docs/quality.md.
 * Lengths are in pixels of a body of this size, and costs in wholly wrong pixels. */
#define USUAL_BODY 48

/* A smaller body counts as this share of the usual, since its details are no finer than a pixel. */
#define LEAST_UNIT 0.75f

/* For a voter, a pixel of travel and a key's handicap, as mean differences of tones. */
#define VOTE_TRAVEL   0.5f
#define VOTE_HANDICAP 20.0f

#define NARROW_RADIUS 0.8f
#define NARROW_WEIGHT 1.0f
#define MIDDLE_RADIUS 2.0f
#define MIDDLE_WEIGHT 1.0f
#define WIDE_RADIUS   12.0f
#define WIDE_WEIGHT   1.0f
#define OWN_WEIGHT    0.5f

/* How much farther it is across an outfit's edge, or between two colors of the body. */
#define OUTFIT_EDGE 1.0f
#define BODY_EDGE   0.6f

/* How much an empty pixel says, against a drawn one or one beside it, and how much an extra does.
 */
#define EMPTY_EVIDENCE 0.05f
#define EXTRA_EVIDENCE 0.2f

/* What the best move of a whole key is let off at each pixel, and one that fits exactly. */
#define WHOLE_BONUS 0.01f
#define EXACT_BONUS 100.0f

/* For each pixel that a piece moves, and by which an empty pixel's distance to the body changes. */
#define TRAVEL_COST    0.05f
#define CLEARANCE_COST 0.03f

/* Clothes follow the body closely; what stands out from it moves in one piece. */
#define SEAM_COST      0.8f
#define BODY_SEAM_COST 0.2f

/* A cost for each move. Blurring needs the sum of its weights too, which rides in the last lane. */
#define LANES    (MOVES + 1)
#define EVIDENCE MOVES
#define NEVER    1e6f

typedef struct
{
  gfloat lanes[LANES];
} Costs;

typedef struct
{
  const SmComparison *comparison;
  gint                width; /* of the area */
  gint                height;
  gfloat              unit; /* the body's size against the usual */
  SmMove              moves[MOVES];
  gfloat             *steps; /* for each pixel, how far it is from its left and upper neighbors */
} Collage;

typedef struct
{
  gint   move;
  gfloat score;
} Vote;

typedef struct
{
  SmMove move;
  gfloat score;
} Travel;

/* Where each move reads one example. */
typedef struct
{
  const SmColor *colors[LANES];
  gint           offsets[LANES];
  gfloat         weights[LANES];
} Sources;

static gfloat
length_of (const Collage *collage, const SmMove *move)
{
  return hypotf ((gfloat) move->x, (gfloat) move->y) / collage->unit;
}

static gint
place_of (const Collage *collage, gint pixel)
{
  const SmComparison *comparison = collage->comparison;

  return (comparison->area.y + pixel / collage->width) * comparison->frame->easel.width +
         comparison->area.x + pixel % collage->width;
}

/* Keeps the @count lowest scores in order. */
static inline void
rank (Vote *best, gint count, Vote vote)
{
  gint at = count - 1;

  if (vote.score >= best[at].score)
    return;

  for (; at > 0 && vote.score < best[at - 1].score; at--)
    best[at] = best[at - 1];
  best[at] = vote;
}

static void
cast_votes (const Collage *collage, gint place, const Travel *travels, gfloat *tally)
{
  const SmComparison *comparison = collage->comparison;
  gint                stride = comparison->frame->easel.width;
  gint                column = place % stride, row = place / stride;
  const guint8       *patch = sm_figure_patch (comparison->frame, column, row);
  Vote                best[VOTES];

  for (gint i = 0; i < VOTES; i++)
    best[i] = (Vote) { .score = G_MAXFLOAT };

  for (gint k = 0; k < comparison->key_count; k++)
    for (gint i = 0; i < SIDE * SIDE; i++)
      {
        const SmComparedKey *key = &comparison->keys[k];
        const SmMove        *move = &travels[i].move;
        gfloat               score = travels[i].score + VOTE_HANDICAP * key->handicap;
        const guint8 *theirs = sm_figure_patch (key->figure, column + move->x, row + move->y);

        if (score >= best[VOTES - 1].score)
          break;
        if (key->clearance[place + move->y * stride + move->x] > 1)
          continue;

        score += (gfloat) sm_patch_difference (patch, theirs) * (1.0f / SM_PATCH_BYTES);
        rank (best, VOTES, (Vote) { k * SIDE * SIDE + i, score });
      }

  for (gint i = 0; i < VOTES && best[i].score < G_MAXFLOAT; i++)
    tally[best[i].move] += 1.0f / (gfloat) (i + 1);
}

static gint
compare_travels (gconstpointer a, gconstpointer b)
{
  const Travel *first = a, *second = b;

  if (first->score != second->score)
    return first->score < second->score ? -1 : 1;

  return (first->move.y - second->move.y) * SIDE + first->move.x - second->move.x;
}

static void
elect_moves (Collage *collage)
{
  gint               candidates = collage->comparison->key_count * SIDE * SIDE;
  g_autofree gfloat *tally = g_new0 (gfloat, candidates);
  Travel             travels[SIDE * SIDE];
  gint               voters[VOTERS];
  Vote               elected[MOVES];

  /* From short to long, so that a voter who is content can stop. */
  for (gint i = 0; i < SIDE * SIDE; i++)
    {
      SmMove move = { .x = i % SIDE - SM_FIGURE_TRAVEL, .y = i / SIDE - SM_FIGURE_TRAVEL };

      travels[i] = (Travel) { move, VOTE_TRAVEL * length_of (collage, &move) };
    }
  qsort (travels, SIDE * SIDE, sizeof (Travel), compare_travels);

  sm_figure_pick_places (collage->comparison->frame, VOTERS, voters);
  for (gint i = 0; i < VOTERS; i++)
    cast_votes (collage, voters[i], travels, tally);

  /* The shortest moves fill whatever seats are left. */
  for (gint i = 0; i < MOVES; i++)
    elected[i] = (Vote) { .score = G_MAXFLOAT };
  for (gint i = 0; i < candidates; i++)
    rank (elected, MOVES,
          (Vote) { i, tally[i] > 0 ? -tally[i] : travels[i % (SIDE * SIDE)].score });
  for (gint i = 0; i < MOVES; i++)
    {
      collage->moves[i] = travels[elected[i].move % (SIDE * SIDE)].move;
      collage->moves[i].key = elected[i].move / (SIDE * SIDE);
    }
}

static gfloat
measure_step (const SmFigure *frame, gint from, gint to)
{
  gfloat step = 1 + BODY_EDGE * sm_color_cost (frame->colors[0][from], frame->colors[0][to]);

  for (gint i = 1; i < SM_MAX_EXAMPLES; i++)
    if (frame->colors[i] && ! frame->colors[i][from] != ! frame->colors[i][to])
      return step + OUTFIT_EDGE;

  return step;
}

static gboolean
is_empty (const SmFigure *frame, gint place)
{
  for (gint i = 0; i < SM_MAX_EXAMPLES; i++)
    if (frame->colors[i] && frame->colors[i][place])
      return FALSE;

  return TRUE;
}

/* Adds what each move costs one example at a place. */
static void
add_example (Costs *restrict costs, const Sources *sources, SmColor ours, gint here)
{
  SmColor theirs[LANES];

  theirs[EVIDENCE] = ours;
  for (gint i = 0; i < MOVES; i++)
    theirs[i] = sources->colors[i][here + sources->offsets[i]];
  for (gint i = 0; i < LANES; i++)
    costs->lanes[i] += sources->weights[i] * sm_color_cost (ours, theirs[i]);
}

static void
find_sources (Sources *sources, const Collage *collage, gint example)
{
  const SmComparison *comparison = collage->comparison;

  for (gint i = 0; i < MOVES; i++)
    {
      const SmMove        *move = &collage->moves[i];
      const SmComparedKey *key = &comparison->keys[move->key];

      sources->colors[i] = comparison->frame->colors[0];
      for (gint j = 0; j < key->count; j++)
        if (key->examples[j] == example)
          {
            sources->colors[i] = key->theirs[j];
            sources->offsets[i] = sm_move_offset (comparison, move);
            sources->weights[i] = key->weights[j];
          }
    }
}

/* Sets each pixel's @evidence for its neighbors, and starts its @totals. */
static void
try_moves (const Collage *collage, Costs *restrict evidence, Costs *restrict totals)
{
  const SmComparison *comparison = collage->comparison;
  const SmFigure     *frame = comparison->frame;
  g_autofree Sources *sources = g_new0 (Sources, comparison->examples->count);
  Costs               priors = { .lanes[EVIDENCE] = NEVER };

  for (gint e = 0; e < comparison->examples->count; e++)
    find_sources (&sources[e], collage, e);
  for (gint i = 0; i < MOVES; i++)
    priors.lanes[i] = comparison->keys[collage->moves[i].key].handicap +
                      TRAVEL_COST * length_of (collage, &collage->moves[i]);

  for (gint pixel = 0; pixel < collage->width * collage->height; pixel++)
    {
      gint     here = place_of (collage, pixel);
      gboolean empty = is_empty (frame, here);
      gfloat   weight = empty && comparison->clearance[here] > 1 ? EMPTY_EVIDENCE : 1;
      Costs    own = { 0 }, drifts = { 0 };

      if (! empty && sm_extras_index (comparison->extras, frame->colors[0][here]) >= 0)
        weight = EXTRA_EVIDENCE;

      for (gint i = 0; i < MOVES; i++)
        {
          const SmComparedKey *key = &comparison->keys[collage->moves[i].key];
          gint                 there = here + sources[0].offsets[i];

          drifts.lanes[i] = (gfloat) (comparison->clearance[here] - key->clearance[there]);
          own.lanes[i] = empty ? key->erasing[there] : 0;
        }
      for (gint e = 0; e < comparison->examples->count && ! empty; e++)
        if (frame->colors[e])
          add_example (&own, &sources[e], frame->colors[e][here], here);

      for (gint i = 0; i < LANES; i++)
        {
          evidence[pixel].lanes[i] = weight * own.lanes[i];
          totals[pixel].lanes[i] = priors.lanes[i] + OWN_WEIGHT * own.lanes[i] +
                                   CLEARANCE_COST * fabsf (drifts.lanes[i]);
        }
      evidence[pixel].lanes[EVIDENCE] = weight;
      collage->steps[2 * pixel] = measure_step (frame, here - 1, here);
      collage->steps[2 * pixel + 1] = measure_step (frame, here - frame->easel.width, here);
    }
}

static inline void
mix (Costs *restrict costs, const Costs *restrict other, gfloat share)
{
  for (gint i = 0; i < LANES; i++)
    costs->lanes[i] += share * (other->lanes[i] - costs->lanes[i]);
}

/* An exponential blur there and back along each axis. */
static void
blur (const Collage *collage, Costs *costs, gfloat radius)
{
  gint               area = collage->width * collage->height;
  g_autofree gfloat *shares = g_new0 (gfloat, area);

  for (gint axis = 0; axis < 2; axis++)
    {
      gint back = axis == 0 ? 1 : collage->width;

      for (gint pixel = 0; pixel < area; pixel++)
        shares[pixel] = axis == 0 && pixel % collage->width == 0
                            ? 0
                            : expf (-collage->steps[2 * pixel + axis] / (radius * collage->unit));
      for (gint pixel = back; pixel < area; pixel++)
        mix (&costs[pixel], &costs[pixel - back], shares[pixel]);
      for (gint pixel = area - 1; pixel >= back; pixel--)
        mix (&costs[pixel - back], &costs[pixel], shares[pixel]);
    }
}

/* The root makes a piece that fits exactly much better than one that nearly does. */
static void
add_surroundings (const Collage *collage,
                  Costs *restrict totals,
                  Costs *restrict evidence,
                  gfloat radius,
                  gfloat weight)
{
  blur (collage, evidence, radius);
  for (gint pixel = 0; pixel < collage->width * collage->height; pixel++)
    {
      gfloat scale = 1 / evidence[pixel].lanes[EVIDENCE];

      for (gint i = 0; i < LANES; i++)
        totals[pixel].lanes[i] += weight * sqrtf (fabsf (evidence[pixel].lanes[i]) * scale);
    }
}

/* The lowest cost, by a route that compilers can vectorize without reordering. */
static inline gfloat
lowest (const Costs *costs)
{
  gfloat low[4] = { G_MAXFLOAT, G_MAXFLOAT, G_MAXFLOAT, G_MAXFLOAT };

  for (gint i = 0; i < LANES; i += 4)
    for (gint j = 0; j < 4; j++)
      low[j] = MIN (costs->lanes[i + j], low[j]);

  return MIN (MIN (low[0], low[1]), MIN (low[2], low[3]));
}

/* The move that fits the whole frame best stands wherever no other is clearly better, and
 * everywhere if it fits exactly. */
static void
favor_whole_key (const Collage *collage, Costs *restrict totals, const Costs *restrict evidence)
{
  const SmComparedKey *keys = collage->comparison->keys;
  gint                 area = collage->width * collage->height, best = 0;
  Costs                sums = { 0 };

  for (gint pixel = 0; pixel < area; pixel++)
    for (gint i = 0; i < LANES; i++)
      sums.lanes[i] += evidence[pixel].lanes[i];

  /* Of equal fits, the one that is neither flipped nor facing away wins. */
  for (gint i = 1; i < MOVES; i++)
    if (sums.lanes[i] + keys[collage->moves[i].key].handicap <
        sums.lanes[best] + keys[collage->moves[best].key].handicap)
      best = i;

  for (gint pixel = 0; pixel < area; pixel++)
    totals[pixel].lanes[best] -= sums.lanes[best] > 0 ? WHOLE_BONUS : EXACT_BONUS;
}

/* Adds to @sums the cost of the best way along a line that ends in each move. */
static void
follow_line (const Costs *restrict totals,
             Costs *restrict sums,
             const gfloat *seams,
             gint          step,
             gint          length)
{
  Costs  way = { 0 };
  gfloat low = 0;

  for (gint i = 0, at = 0; i < length; i++, at += step)
    {
      gfloat seam = seams[at];

      for (gint m = 0; m < LANES; m++)
        {
          gfloat staying = way.lanes[m] - low;
          gfloat before = MIN (staying, seam);

          way.lanes[m] = totals[at].lanes[m] + before;
          sums[at].lanes[m] += before;
        }
      low = lowest (&way);
    }
}

static void
follow_lines (const Collage *collage, const Costs *totals, Costs *sums)
{
  gint               width = collage->width, height = collage->height;
  g_autofree gfloat *seams = g_new0 (gfloat, (gsize) width * height);

  for (gint pixel = 0; pixel < width * height; pixel++)
    seams[pixel] =
        collage->comparison->clearance[place_of (collage, pixel)] ? SEAM_COST : BODY_SEAM_COST;

  for (gint y = 0; y < height; y++)
    {
      gint first = y * width, last = first + width - 1;

      follow_line (totals + first, sums + first, seams + first, 1, width);
      follow_line (totals + last, sums + last, seams + last, -1, width);
    }
  for (gint x = 0; x < width; x++)
    {
      gint last = (height - 1) * width + x;

      follow_line (totals + x, sums + x, seams + x, width, height);
      follow_line (totals + last, sums + last, seams + last, -width, height);
    }
}

SmMove *
sm_collage_find (const SmComparison *comparison)
{
  gint               area = comparison->area.width * comparison->area.height;
  gint               size = comparison->examples->body_size / comparison->frame->easel.shrink;
  g_autofree Costs  *totals = g_new (Costs, area);
  g_autofree Costs  *work = g_new (Costs, area);
  g_autofree gfloat *steps = g_new (gfloat, 2 * (gsize) area);
  SmMove            *chosen = g_new (SmMove, area);
  Collage            collage = {
               .comparison = comparison,
               .width = comparison->area.width,
               .height = comparison->area.height,
               .unit = MAX ((gfloat) size / USUAL_BODY, LEAST_UNIT),
               .steps = steps,
  };

  elect_moves (&collage);
  try_moves (&collage, work, totals);
  favor_whole_key (&collage, totals, work);
  add_surroundings (&collage, totals, work, NARROW_RADIUS, NARROW_WEIGHT);
  add_surroundings (&collage, totals, work, MIDDLE_RADIUS, MIDDLE_WEIGHT);
  add_surroundings (&collage, totals, work, WIDE_RADIUS, WIDE_WEIGHT);

  memcpy (work, totals, area * sizeof (Costs));
  follow_lines (&collage, totals, work);
  for (gint pixel = 0; pixel < area; pixel++)
    {
      gfloat low = lowest (&work[pixel]);
      gint   best = 0;

      while (work[pixel].lanes[best] > low)
        best++;
      chosen[pixel] = collage.moves[best];
    }

  return chosen;
}
