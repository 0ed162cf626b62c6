/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/style/encoding.h"

#include "core/base/srgb.h"

SmRaster *
sm_raster_encode (const SmRaster *raster, GError **error)
{
  SmRaster *encoded;

  if (raster->depth == SM_DEPTH_U8 && ! raster->linear)
    return sm_raster_ref ((SmRaster *) raster);

  encoded = sm_raster_new (raster->width, raster->height, SM_DEPTH_U8, error);
  if (encoded)
    sm_raster_recode (raster, encoded);

  return encoded;
}

void
sm_raster_recode (const SmRaster *from, SmRaster *to)
{
  g_autofree gfloat *row = g_new (gfloat, (gsize) 4 * from->width);

  if (from->depth == to->depth && from->linear == to->linear)
    {
      memmove (to->data, from->data, sm_raster_size (from));
      return;
    }

  for (gint y = 0; y < from->height; y++)
    {
      sm_raster_get (from, 0, y, from->width, row);
      for (gint i = 0; i < 4 * from->width && from->linear != to->linear; i++)
        if (i % 4 != 3)
          row[i] = to->linear ? sm_srgb_decode (row[i]) : sm_srgb_encode (row[i]);
      sm_raster_set (to, 0, y, from->width, row);
    }
}
