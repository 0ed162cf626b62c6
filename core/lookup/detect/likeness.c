/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/lookup/detect/likeness.h"

/* Values from 0 to 1, a few codes from either end, to leave room for dither. */
#define NEAR_BLACK 0.02f
#define NEAR_FULL  0.98f

/* Shares of the visible pixels, low enough for a small anti-aliased sprite: that have full blue,
 * and that have coordinates of their own. */
#define USUAL_FULL_BLUE 0.77f
#define ENOUGH_PLACES   0.125f

/* Likenesses. They only rank layers: a sprite's map, a map with no blue, a gradient, a flat color.
 */
#define WITHOUT_BLUE 0.8f
#define FILLS_LAYER  0.7f
#define UNDECIDED    0.15f

gfloat
sm_map_likeness (const SmRaster *pixels)
{
  g_autofree gfloat     *row = g_new (gfloat, 4 * pixels->width);
  g_autoptr (GHashTable) places = g_hash_table_new (NULL, NULL);
  gint                   visible = 0, full_blue = 0, no_blue = 0;
  gfloat                 extreme, variety;

  for (gint y = 0; y < pixels->height; y++)
    {
      sm_raster_get (pixels, 0, y, pixels->width, row);
      for (const gfloat *rgba = row; rgba < row + 4 * pixels->width; rgba += 4)
        if (rgba[3] > 0 && rgba[0] + rgba[1] + rgba[2] > NEAR_BLACK)
          {
            visible++;
            full_blue += rgba[2] > NEAR_FULL && MIN (rgba[0], rgba[1]) < NEAR_FULL;
            no_blue += rgba[2] == 0;
            g_hash_table_add (places, GINT_TO_POINTER (sm_round (255 * sm_saturate (rgba[0])) << 8 |
                                                       sm_round (255 * sm_saturate (rgba[1]))));
          }
    }

  if (visible == 0)
    return UNDECIDED;

  /* Blue is at one extreme while red and green vary, which no painted skin does. A map that
   * fills its layer is more likely the gradient itself. */
  extreme = no_blue == visible ? WITHOUT_BLUE : MIN (1, full_blue / (USUAL_FULL_BLUE * visible));
  variety =
      CLAMP ((g_hash_table_size (places) - 1) / (ENOUGH_PLACES * MIN (visible, 256)), UNDECIDED, 1);

  return extreme * variety * (visible == pixels->width * pixels->height ? FILLS_LAYER : 1);
}
