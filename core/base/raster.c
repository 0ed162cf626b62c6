/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/base/raster.h"

#include "core/base/error.h"

SmRaster *
sm_raster_new (gint width, gint height, SmDepth depth, GError **error)
{
  SmRaster *raster;
  guint8   *data;

  g_assert (width > 0 && height > 0);

  data = sm_try_alloc (height, width * sm_depth_pixel_size (depth), error);
  if (! data)
    return NULL;

  raster = g_atomic_rc_box_new (SmRaster);
  *raster = (SmRaster) { .width = width, .height = height, .depth = depth, .data = data };

  return raster;
}

SmRaster *
sm_raster_crop (const SmRaster *raster, const SmRect *rect, GError **error)
{
  SmRaster *part = sm_raster_new (rect->width, rect->height, raster->depth, error);

  if (! part)
    return NULL;

  part->linear = raster->linear;
  sm_raster_paste (part, -rect->x, -rect->y, raster);

  return part;
}

SmRaster *
sm_raster_ref (SmRaster *raster)
{
  return g_atomic_rc_box_acquire (raster);
}

static void
free_pixels (gpointer raster)
{
  g_free (((SmRaster *) raster)->data);
}

void
sm_raster_unref (SmRaster *raster)
{
  g_atomic_rc_box_release_full (raster, free_pixels);
}

void
sm_raster_get (const SmRaster *raster, gint x, gint y, gint count, gfloat *rgba)
{
  gconstpointer pixels = sm_raster_at (raster, x, y);

  switch (raster->depth)
    {
    case SM_DEPTH_U8:
      for (gint i = 0; i < 4 * count; i++)
        rgba[i] = ((const guint8 *) pixels)[i] / 255.0f;
      break;
    case SM_DEPTH_U16:
      for (gint i = 0; i < 4 * count; i++)
        rgba[i] = ((const guint16 *) pixels)[i] / 65535.0f;
      break;
    default:
      memcpy (rgba, pixels, count * sm_depth_pixel_size (SM_DEPTH_FLOAT));
    }
}

void
sm_raster_set (SmRaster *raster, gint x, gint y, gint count, const gfloat *rgba)
{
  gpointer pixels = sm_raster_at (raster, x, y);

  switch (raster->depth)
    {
    case SM_DEPTH_U8:
      for (gint i = 0; i < 4 * count; i++)
        ((guint8 *) pixels)[i] = sm_round (sm_saturate (rgba[i]) * 255.0f);
      break;
    case SM_DEPTH_U16:
      for (gint i = 0; i < 4 * count; i++)
        ((guint16 *) pixels)[i] = sm_round (sm_saturate (rgba[i]) * 65535.0f);
      break;
    default:
      memcpy (pixels, rgba, count * sm_depth_pixel_size (SM_DEPTH_FLOAT));
    }
}

void
sm_raster_fill (SmRaster *raster, const gfloat *rgba)
{
  for (gint x = 0; x < raster->width; x++)
    sm_raster_set (raster, x, 0, 1, rgba);
  for (gint y = 1; y < raster->height; y++)
    memcpy (sm_raster_at (raster, 0, y), raster->data, sm_raster_stride (raster));
}

gboolean
sm_rect_intersect (const SmRect *a, const SmRect *b, SmRect *result)
{
  gint     x = MAX (a->x, b->x);
  gint     y = MAX (a->y, b->y);
  gint     width = MIN (a->x + a->width, b->x + b->width) - x;
  gint     height = MIN (a->y + a->height, b->y + b->height) - y;
  gboolean overlap = width > 0 && height > 0;

  *result = overlap ? (SmRect) { x, y, width, height } : (SmRect) { 0 };

  return overlap;
}

void
sm_raster_paste (SmRaster *to, gint x, gint y, const SmRaster *from)
{
  SmRect shared;

  sm_rect_intersect (&(SmRect) { x, y, from->width, from->height },
                     &(SmRect) { 0, 0, to->width, to->height }, &shared);
  for (gint row = shared.y; row < shared.y + shared.height; row++)
    memcpy (sm_raster_at (to, shared.x, row), sm_raster_at (from, shared.x - x, row - y),
            shared.width * sm_depth_pixel_size (to->depth));
}
