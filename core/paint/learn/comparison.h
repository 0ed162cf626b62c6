/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Compares a frame with the key frames that it may take pixels from, and gives the cost of taking
 * each pixel. */

#pragma once

#include "core/paint/learn/kinship.h"

typedef struct
{
  SmFigure *figure;
  guint8   *clearance; /* for each place, the distance to the drawing, up to the reach */
  gfloat   *erasing;   /* for each place, the cost of showing it where nothing is drawn */
  gfloat    handicap;  /* added to all its costs, for being flipped or facing away */

  /* The examples that are drawn both here and in the frame. The body is the first. */
  gint           count;
  gint           examples[SM_MAX_EXAMPLES];
  gfloat         weights[SM_MAX_EXAMPLES];
  const SmColor *ours[SM_MAX_EXAMPLES];
  const SmColor *theirs[SM_MAX_EXAMPLES];
} SmComparedKey;

typedef struct
{
  const SmExamples *examples;
  const SmExtras   *extras;
  SmFigure         *frame;
  guint8           *clearance;
  SmRect            area; /* the places that are matched: the drawing and its reach */
  gint              key_count;
  SmComparedKey     keys[SM_MAX_KIN];
} SmComparison;

/* A piece of a key that is moved into place: pixel p of the frame shows p + (x, y) of the key. */
typedef struct
{
  gint key;
  gint x;
  gint y;
} SmMove;

/* @wanted has a bit for each example that counts, and always the body's. */
SmComparison *sm_comparison_new (const SmExamples *examples,
                                 const SmExtras   *extras,
                                 const SmKinship  *kinship,
                                 const SmEasel    *easel,
                                 gint              cell,
                                 guint             wanted);
void          sm_comparison_free (SmComparison *comparison);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmComparison, sm_comparison_free)

/* Returns the amount that a @move adds to the index of a place. */
static inline gint
sm_move_offset (const SmComparison *comparison, const SmMove *move)
{
  return move->y * comparison->frame->easel.width + move->x;
}

/* In pixel art any other color is a mistake, but in a painting only a distant color is. Both values
 * are sums of levels over the channels. The first is added to any difference at all, and the second
 * is the difference that costs 1. */
#define SM_LEAST_DIFFERENCE 45.0f
#define SM_FULL_DIFFERENCE  300.0f

/* From 0 to 1. */
static inline gfloat
sm_color_cost (SmColor a, SmColor b)
{
  gint sum = a == b ? 0 : (gint) SM_LEAST_DIFFERENCE;

#pragma GCC unroll 4
  for (gint c = 0; c < 4; c++)
    sum += abs (sm_color_channel (a, c) - sm_color_channel (b, c));

  return (gfloat) MIN (sum, (gint) SM_FULL_DIFFERENCE) * (1 / SM_FULL_DIFFERENCE);
}

/* The cost of showing place @there of @key at place @here of the frame. */
static inline gfloat
sm_compared_key_cost (const SmComparedKey *key, gint here, gint there)
{
  gfloat cost = 0;

  for (gint i = 0; i < key->count; i++)
    cost += key->weights[i] * sm_color_cost (key->ours[i][here], key->theirs[i][there]);

  return cost;
}

/* Builds the frame as an artist would: from a few pieces of the keys, each moved as a whole.
 * Returns a move for each place of the comparison's area, row by row. The caller frees them. */
SmMove *sm_collage_find (const SmComparison *comparison);

/* Likewise, but all in one piece: the key whose body differs in the fewest pixels. */
SmMove *sm_paste_find (const SmComparison *comparison);
