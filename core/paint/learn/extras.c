/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/paint/learn/extras.h"

/* A color is rare if no more than this share of the frames has it. A face, which half of them show,
 * must not be. */
#define RARE_SHARE 0.35f

static const gint sides[4][2] = { { -1, 0 }, { 1, 0 }, { 0, -1 }, { 0, 1 } };

typedef struct
{
  SmColor color;
  gint    frames;
  gint    last_frame;
  gint    edge; /* pixels beside an empty one */
} Use;

typedef struct
{
  gint count;
  Use  uses[SM_MAX_BODY_COLORS]; /* in the rising order of their colors */
} Census;

/* Returns NULL if there is no room for a new color. */
static Use *
find_use (Census *census, SmColor color)
{
  Use *use = census->uses, *end = use + census->count;

  while (use < end && use->color < color)
    use++;
  if (use < end && use->color == color)
    return use;
  if (census->count == SM_MAX_BODY_COLORS)
    return NULL;

  memmove (use + 1, use, (end - use) * sizeof (Use));
  *use = (Use) { .color = color, .last_frame = -1 };
  census->count++;

  return use;
}

static gboolean
count_frame (Census *census, const SmExamples *examples, gint frame)
{
  SmRect cell = sm_grid_frame (&examples->sheet, frame, 1);

  for (gint y = 0; y < cell.height; y++)
    for (gint x = 0; x < cell.width; x++)
      {
        SmColor color = sm_example_color (examples->items, &cell, x, y);
        Use    *use;

        if (! color)
          continue;
        use = find_use (census, color);
        if (! use)
          return FALSE;

        use->frames += use->last_frame != frame;
        use->last_frame = frame;
        for (gint i = 0; i < 4; i++)
          use->edge +=
              ! sm_example_color (examples->items, &cell, x + sides[i][0], y + sides[i][1]);
      }

  return TRUE;
}

void
sm_extras_find (SmExtras *extras, const SmExamples *examples)
{
  Census census = { 0 };
  gint   longest_edge = 0;

  *extras = (SmExtras) { 0 };
  for (guint i = 0; i < examples->frames->len; i++)
    if (! count_frame (&census, examples, g_array_index (examples->frames, gint, i)))
      return;

  for (const Use *use = census.uses; use < census.uses + census.count; use++)
    {
      if ((gfloat) use->frames <= RARE_SHARE * (gfloat) examples->frames->len)
        extras->rare[extras->count++] = use->color;
      if (use->edge > longest_edge)
        {
          longest_edge = use->edge;
          extras->outline = use->color;
        }
    }
}

static gint
compare_colors (gconstpointer a, gconstpointer b)
{
  SmColor first = *(const SmColor *) a, second = *(const SmColor *) b;

  return (first > second) - (first < second);
}

gint
sm_extras_index (const SmExtras *extras, SmColor color)
{
  const SmColor *found =
      bsearch (&color, extras->rare, extras->count, sizeof color, compare_colors);

  return found ? (gint) (found - extras->rare) : -1;
}

gboolean
sm_extras_cover (const SmExtras *extras, const SmExamples *examples, gint x, gint y)
{
  SmColor color = sm_examples_color (examples, 0, x, y);

  for (gint i = 0; color && color == extras->outline && i < 4; i++)
    if (sm_extras_index (extras,
                         sm_examples_color (examples, 0, x + sides[i][0], y + sides[i][1])) >= 0)
      return TRUE;

  return color && sm_extras_index (extras, color) >= 0;
}
