/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Strokes on the sprite, carried back to the skin. Colors are copied, never mixed, so a palette
 * survives. */

#pragma once

#include <math.h>

#include "core/paint/islands.h"

typedef struct
{
  gint     pixels;    /* of the map, under strokes */
  gint     missed;    /* pixels under strokes that lie off the sprite */
  gint     conflicts; /* pixels whose texel went to another color */
  gint     texels;    /* painted directly */
  gint     filled;
  gboolean doubled; /* in some frame, a stroke shows in two places */
} SmPaintCounts;

/* The paint that has been carried back to the skin so far, one block after another. */
typedef struct
{
  const SmRaster *under; /* the skin, if strokes are to make up for a soft filter: see widen.h */
  SmRaster       *layer; /* of the skin's size, in the painting's depth and curve */
  SmPaintCounts   counts;
  gfloat         *ranks; /* private: for each texel, how good a claim its color has */
} SmPaintedSkin;

void sm_painted_skin_clear (SmPaintedSkin *skin);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SmPaintedSkin, sm_painted_skin_clear)

/* Adds a block's @strokes, which have the size of its sprites, to @skin, which starts empty. */
gboolean sm_paint_back (SmPaintedSkin  *skin,
                        const SmTrace  *trace,
                        const SmLookup *lookup,
                        const SmRaster *strokes,
                        gboolean        fills_gaps,
                        GError        **error);

/* Just over half an 8-bit step: a sprite that was rounded to 8 bits is still the same sprite. */
#define SM_SAME_COLOR (0.6f / 255)

static inline gboolean
sm_same_color (const gfloat *a, const gfloat *b, gint channels)
{
  for (gint c = 0; c < channels; c++)
    if (! (fabsf (a[c] - b[c]) < SM_SAME_COLOR))
      return FALSE;

  return TRUE;
}
