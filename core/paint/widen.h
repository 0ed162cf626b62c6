/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A soft filter blends each pixel with the texels around its own, so a thin stroke on its own
 * texels alone would come back pale. This gives a stroke the texels beside it, as far as that
 * brings the sprite nearer to the painting. */

#pragma once

#include "core/paint/islands.h"

typedef struct
{
  const SmTrace   *trace;
  const SmIslands *islands;
  gint             downscale;
  const SmRaster  *skin;
  const SmRaster  *strokes;  /* of the size of the sprites */
  const gfloat    *strength; /* for each of the map's pixels, 0 unless it is under a stroke */
  gint            *owners;   /* for each texel, 1 + the number of the pixel that colors it */
} SmWidening;

gboolean sm_widen_strokes (const SmWidening *widening, GError **error);
