/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/detect/likeness.h"

gfloat
sm_map_likeness (const SmRaster *pixels)
{
  /* What an empty frame or one flat color gets. */
  const gfloat           undecided = 0.15f;
  g_autofree gfloat     *row = g_new (gfloat, 4 * pixels->width);
  g_autoptr (GHashTable) places = g_hash_table_new (NULL, NULL);
  gint                   visible = 0, full_blue = 0, no_blue = 0;
  gfloat                 extreme, variety;

  for (gint y = 0; y < pixels->height; y++)
    {
      sm_raster_get (pixels, 0, y, pixels->width, row);
      for (const gfloat *rgba = row; rgba < row + 4 * pixels->width; rgba += 4)
        if (rgba[3] > 0 && rgba[0] + rgba[1] + rgba[2] > 0.02f)
          {
            visible++;
            full_blue += rgba[2] > 0.98f && MIN (rgba[0], rgba[1]) < 0.98f;
            no_blue += rgba[2] == 0;
            g_hash_table_add (places, GINT_TO_POINTER (sm_round (255 * sm_saturate (rgba[0])) << 8 |
                                                       sm_round (255 * sm_saturate (rgba[1]))));
          }
    }

  if (visible == 0)
    return undecided;

  /* Blue is at one extreme while red and green vary, which no painted skin does. A map that
   * fills its layer is more likely the gradient itself. */
  extreme = no_blue == visible ? 0.8f : MIN (1, 1.3f * full_blue / visible);
  variety = CLAMP (8.0f * (g_hash_table_size (places) - 1) / MIN (visible, 256), undecided, 1);

  return extreme * variety * (visible == pixels->width * pixels->height ? 0.7f : 1);
}
