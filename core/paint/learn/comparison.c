/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/paint/learn/comparison.h"

#include <math.h>

/* An outfit's say against the body's, and costs in wholly wrong pixels. They were found by leaving
 * out one outfit at a time, of drawn and of rendered sheets; see docs/quality.md. */
#define OUTFIT_WEIGHT   0.7f
#define MIRROR_HANDICAP 0.15f
#define FACING_HANDICAP 0.5f

/* Steps to the nearest drawn pixel, along rows and columns. */
static guint8 *
measure_clearance (const SmFigure *figure)
{
  gint    width = figure->easel.width;
  gint    area = width * figure->easel.height;
  guint8 *clearance = g_malloc (area);

  memset (clearance, SM_FIGURE_REACH, area);
  for (gint place = 0; place < area; place++)
    if (figure->colors[0][place])
      clearance[place] = 0;

  /* The easel's margin keeps one row's end from reaching the next row's start. */
  for (gint place = width; place < area; place++)
    clearance[place] =
        MIN (clearance[place], MIN (clearance[place - 1], clearance[place - width]) + 1);
  for (gint place = area - width - 1; place >= 0; place--)
    clearance[place] =
        MIN (clearance[place], MIN (clearance[place + 1], clearance[place + width]) + 1);

  return clearance;
}

static void
share_examples (SmComparedKey *key, const SmFigure *frame)
{
  gint area = frame->easel.width * frame->easel.height;
  gint outfits = 0;

  for (gint i = 1; i < SM_MAX_EXAMPLES; i++)
    outfits += frame->colors[i] != NULL;
  for (gint i = 0; i < SM_MAX_EXAMPLES; i++)
    if (frame->colors[i] && key->figure->colors[i])
      {
        key->examples[key->count] = i;
        key->ours[key->count] = frame->colors[i];
        key->theirs[key->count++] = key->figure->colors[i];
      }

  /* Fewer shared outfits weigh more, or a key would gain by lacking one. */
  key->weights[0] = key->count > 1 ? 1 : 1 + OUTFIT_WEIGHT * sqrtf ((gfloat) outfits);
  for (gint i = 1; i < key->count; i++)
    key->weights[i] = OUTFIT_WEIGHT * sqrtf ((gfloat) outfits) / (gfloat) (key->count - 1);

  key->erasing = g_new0 (gfloat, area);
  for (gint i = 0; i < key->count; i++)
    for (gint place = 0; place < area; place++)
      if (key->theirs[i][place])
        key->erasing[place] += key->weights[i] * sm_color_cost (0, key->theirs[i][place]);
}

SmComparison *
sm_comparison_new (const SmExamples *examples,
                   const SmExtras   *extras,
                   const SmKinship  *kinship,
                   const SmEasel    *easel,
                   gint              cell,
                   guint             wanted)
{
  SmComparison *comparison = g_new0 (SmComparison, 1);
  SmFigure     *frame = sm_figure_new (examples, easel, (SmView) { .cell = cell }, wanted);
  SmKin         kin[SM_MAX_KIN];

  comparison->examples = examples;
  comparison->extras = extras;
  comparison->frame = frame;
  comparison->clearance = measure_clearance (frame);
  comparison->area = (SmRect) {
    .x = frame->bounds.x - SM_FIGURE_REACH,
    .y = frame->bounds.y - SM_FIGURE_REACH,
    .width = frame->bounds.width + 2 * SM_FIGURE_REACH,
    .height = frame->bounds.height + 2 * SM_FIGURE_REACH,
  };

  comparison->key_count = sm_kinship_find_kin (kinship, cell, kin);
  for (gint i = 0; i < comparison->key_count; i++)
    {
      SmComparedKey *key = &comparison->keys[i];

      key->figure = sm_figure_new (examples, easel, kin[i].view, wanted);
      key->clearance = measure_clearance (key->figure);
      key->handicap = FACING_HANDICAP * kin[i].strangeness;
      key->handicap += kin[i].view.mirrored ? MIRROR_HANDICAP : 0;
      share_examples (key, frame);
    }

  return comparison;
}

void
sm_comparison_free (SmComparison *comparison)
{
  for (gint i = 0; i < comparison->key_count; i++)
    {
      sm_figure_free (comparison->keys[i].figure);
      g_free (comparison->keys[i].clearance);
      g_free (comparison->keys[i].erasing);
    }
  sm_figure_free (comparison->frame);
  g_free (comparison->clearance);
  g_free (comparison);
}
