/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/lookup/gradient.h"

#include <math.h>

/* The value for position @index of @size, which sm_raster_set() stores without a second rounding.
 */
static gfloat
level (SmDepth depth, gint index, gint size)
{
  gdouble center = (index + 0.5) / size;

  if (depth == SM_DEPTH_U8)
    return index / 255.0;

  return depth == SM_DEPTH_U16 ? round (center * G_MAXUINT16) / G_MAXUINT16 : center;
}

void
sm_gradient_fill (SmRaster *rows, gint y, gint height, SmOrigin origin)
{
  g_autofree gfloat *rgba = g_new (gfloat, 4 * rows->width);

  g_assert (rows->depth != SM_DEPTH_U8 || MAX (rows->width, height) <= SM_CODE_RANGE);

  for (gint i = 0; i < rows->height; i++)
    {
      gint row = origin == SM_ORIGIN_TOP_LEFT ? y + i : height - 1 - (y + i);

      for (gint x = 0; x < rows->width; x++)
        {
          rgba[4 * x] = level (rows->depth, x, rows->width);
          rgba[4 * x + 1] = level (rows->depth, row, height);
          rgba[4 * x + 2] = rgba[4 * x + 3] = 1;
        }
      sm_raster_set (rows, 0, i, rows->width, rgba);
    }
}
