/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Strokes on the sprite, carried back to the skin. Colors are copied, never mixed, so a palette
 * survives. */

#pragma once

#include "core/paint/islands.h"

typedef struct
{
  const SmRaster *painting; /* of the map's size divided by the lookup's downscale */
  const SmRaster
          *sprite; /* of that size, or NULL; a pixel that looks as it does here is no stroke */
  gboolean fill_gaps;
  const SmRaster *styled; /* likewise: the sprite with its shading and style */
} SmStrokes;

typedef struct
{
  gint     pixels;    /* of the map, under strokes */
  gint     missed;    /* the same, beside the sprite */
  gint     conflicts; /* pixels whose texel went to another color */
  gint     texels;    /* painted directly */
  gint     filled;
  gboolean doubled; /* in some frame, a stroke shows in two places */
} SmPaintCounts;

/* A raster of the skin's size, in the painting's depth and curve, that holds the strokes alone. */
SmRaster *sm_paint_back (const SmTrace   *trace,
                         const SmLookup  *lookup,
                         const SmStrokes *strokes,
                         SmPaintCounts   *counts,
                         GError         **error);
