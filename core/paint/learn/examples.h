/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What a map is learned from: drawn sheets of one animation, cut into frames. */

#pragma once

#include "core/document/grid.h"

#define SM_MAX_EXAMPLES     16
#define SM_MAX_LEARN_FRAMES 2048

/* Premultiplied sRGB bytes, red lowest and alpha highest. Background is 0. */
typedef guint32 SmColor;

typedef struct
{
  gchar    *name;
  SmRaster *colors; /* of SmColor */
  gint      x;      /* its place on the sheet */
  gint      y;
  gboolean  corrected; /* the artist corrected it, so it overrules the others */
  gboolean  solid;     /* it came on a background color */
  gsize     area;      /* the number of pixels that are drawn */
  guint8   *drawn;     /* for each cell, whether it has anything there */
} SmExample;

/* Where the body is in a cell, in the cell's pixels. */
typedef struct
{
  SmRect bounds; /* of all examples */
  gint   center_x;
  gint   center_y;
} SmStance;

typedef struct
{
  gint      count;
  SmExample items[SM_MAX_EXAMPLES]; /* once cut, the body is first */

  gboolean knows_body; /* it is the first that was added, and need not be found */

  /* Set by sm_examples_cut() */
  SmSheet   sheet;
  GArray   *frames;    /* of gint: the cells in which the body is drawn */
  SmStance *stances;   /* for each cell */
  gint      body_size; /* the longer side of a usual frame's body, in pixels */
} SmExamples;

SmExamples *sm_examples_new (void);
void        sm_examples_free (SmExamples *examples);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmExamples, sm_examples_free)

gboolean sm_examples_check_count (gint count, GError **error);

/* Add sheets from the bottom layer up. @pixels is 8-bit sRGB, lies at @x, @y of the sheet, and is
 * copied. Without transparency, its border's commonest color is its background. */
gboolean sm_examples_add (SmExamples     *examples,
                          const gchar    *name,
                          const SmRaster *pixels,
                          gint            x,
                          gint            y,
                          gboolean        corrected,
                          GError        **error);

/* Finds the body and its frames. A frame side of 0 is guessed. */
gboolean sm_examples_cut (SmExamples *examples,
                          gint        frame_width,
                          gint        frame_height,
                          SmReport   *report,
                          GError    **error);

/* What was found, for the artist to check. */
gchar *sm_examples_describe (const SmExamples *examples);

/* An example that is too small to have @cell, or NULL. */
const SmExample *sm_examples_find_too_small (const SmExamples *examples, gint cell);

/* The color at @x, @y of @cell, which is a rectangle of the sheet; 0 outside the cell. */
static inline SmColor
sm_example_color (const SmExample *example, const SmRect *cell, gint x, gint y)
{
  gint column = cell->x + x - example->x;
  gint row = cell->y + y - example->y;

  if (x < 0 || y < 0 || x >= cell->width || y >= cell->height || column < 0 || row < 0 ||
      column >= example->colors->width || row >= example->colors->height)
    return 0;

  return *(const SmColor *) sm_raster_at (example->colors, column, row);
}

/* The color of example @index at @x, @y of the sheet; 0 outside it. */
static inline SmColor
sm_examples_color (const SmExamples *examples, gint index, gint x, gint y)
{
  SmRect whole = { 0, 0, examples->sheet.width, examples->sheet.height };

  return sm_example_color (&examples->items[index], &whole, x, y);
}

static inline gint
sm_color_channel (SmColor color, gint channel)
{
  return (gint) (color >> (8 * channel) & 0xff);
}
