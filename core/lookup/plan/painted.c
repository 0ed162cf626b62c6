/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/lookup/plan/painted.h"

#include "core/lookup/plan/footprint.h"

gboolean
sm_painted_at (const SmPainted *paint, gint x, gint y)
{
  const SmRaster *skin = paint->pixels;
  gconstpointer   pixel = sm_raster_at (skin, x, y);

  if (paint->fill && memcmp (pixel, paint->fill, sm_depth_pixel_size (skin->depth)) == 0)
    return FALSE;

  return skin->depth == SM_DEPTH_U8    ? ((const guint8 *) pixel)[3] > 0
         : skin->depth == SM_DEPTH_U16 ? ((const guint16 *) pixel)[3] > 0
                                       : ((const gfloat *) pixel)[3] > 0;
}

SmPainted
sm_painted_find (const SmRaster *skin, const guint8 *fill)
{
  SmPainted paint = { skin, .fill = fill };
  gint      left = skin->width, top = skin->height, right = 0, bottom = 0;

  for (gint y = 0; y < skin->height; y++)
    {
      gint first = 0, end = skin->width;

      while (first < end && ! sm_painted_at (&paint, first, y))
        first++;
      while (end > first && ! sm_painted_at (&paint, end - 1, y))
        end--;
      if (first == end)
        continue;

      left = MIN (left, first);
      right = MAX (right, end);
      top = MIN (top, y);
      bottom = y + 1;
    }

  if (bottom > 0)
    paint.bounds = (SmRect) { left, top, right - left, bottom - top };

  return paint;
}

gfloat
sm_painted_empty_share (const SmInspection    *inspection,
                        const SmLookupOptions *options,
                        const SmPainted       *paint,
                        const SmRect          *rect)
{
  SmRect   bounds = { paint->bounds.x - rect->x, paint->bounds.y - rect->y, paint->bounds.width,
                      paint->bounds.height };
  SmLookup lookup;
  gint     empty = 0;

  sm_lookup_settle (&lookup, inspection, options, rect->width, rect->height, &bounds);
  for (gint i = 0; i < inspection->n_samples; i++)
    {
      gfloat position[2];

      empty += sm_sampler_locate (&lookup, inspection->samples[i][0], inspection->samples[i][1],
                                  position) &&
               ! sm_painted_at (paint, rect->x + (gint) position[0], rect->y + (gint) position[1]);
    }

  return (gfloat) empty / MAX (inspection->n_samples, 1);
}
