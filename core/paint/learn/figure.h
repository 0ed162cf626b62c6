/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A figure is one frame of all examples, centered on its body. All figures lie on a canvas of one
 * size, the easel, so that the same place in two figures is about the same place on the body. */

#pragma once

#include "core/paint/learn/examples.h"

/* The reach is how many pixels beyond the drawing are matched one by one. The travel is the
 * farthest that a part may move. */
#define SM_FIGURE_REACH  8
#define SM_FIGURE_TRAVEL 14

/* A frame, as it is or flipped. */
typedef struct
{
  gint     cell;
  gboolean mirrored;
} SmView;

typedef struct
{
  gint shrink; /* the sheet's pixels across each of the easel's */
  gint width;
  gint height;
} SmEasel;

typedef struct
{
  SmView   view;
  SmEasel  easel;
  gint     left; /* the easel's corner in the cell */
  gint     top;
  SmRect   bounds;                  /* of the drawing, on the easel */
  SmColor *colors[SM_MAX_EXAMPLES]; /* NULL for an example that is not drawn, or not wanted */

  /* For each column, the rows of all patches on that column, so that each patch is contiguous in
   * memory. */
  guint8 *strips;
} SmFigure;

/* Shrinks a body to at most @body_size. Around any drawing it has room for the reach, the travel
 * and a patch. */
SmEasel sm_easel_for (const SmExamples *examples, gint body_size);

/* @wanted has a bit for each example, and always the body's. */
SmFigure      *
sm_figure_new (const SmExamples *examples, const SmEasel *easel, SmView view, guint wanted);
void sm_figure_free (SmFigure *figure);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmFigure, sm_figure_free)

/* Converts a column of the easel, counted before shrinking, to a column of the cell. */
static inline gint
sm_figure_cell_x (const SmFigure *figure, gint x)
{
  gint last = figure->easel.width * figure->easel.shrink - 1;

  return figure->left + (figure->view.mirrored ? last - x : x);
}

/* Spreads @count places evenly over the body. A place is y * width + x; a small body repeats some.
 */
void sm_figure_pick_places (const SmFigure *figure, gint count, gint *places);

#define SM_PATCH_WIDTH  8
#define SM_PATCH_HEIGHT 6
#define SM_PATCH_BYTES  (2 * SM_PATCH_WIDTH * SM_PATCH_HEIGHT)

/* The body around a place, in two bytes a pixel. */
static inline const guint8 *
sm_figure_patch (const SmFigure *figure, gint x, gint y)
{
  return figure->strips + 2 * SM_PATCH_WIDTH * (x * figure->easel.height + y - SM_PATCH_HEIGHT / 2);
}

/* Much of learning's time is spent here. Compilers make one instruction of each row. */
static inline gint
sm_patch_difference (const guint8 *a, const guint8 *b)
{
  gint sum = 0;

#pragma GCC unroll 6
  for (gint i = 0; i < SM_PATCH_BYTES; i++)
    sum += abs (a[i] - b[i]);

  return sum;
}
