/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/base/source.h"

#define STRIP_BYTES    (8 << 20)
#define MIN_STRIP_ROWS 32
#define MAX_STRIP_ROWS 512

SmSource *
sm_source_new (gint           width,
               gint           height,
               SmDepth        depth,
               SmReadFunc     read,
               gpointer       data,
               GDestroyNotify destroy)
{
  SmSource *source = g_new (SmSource, 1);

  *source = (SmSource) {
    .width = width, .height = height, .depth = depth, .read = read, .data = data, .destroy = destroy
  };

  return source;
}

SmSource *
sm_source_new_for_raster (SmRaster *raster)
{
  SmSource *source = sm_source_new (raster->width, raster->height, raster->depth, NULL, NULL, NULL);

  source->linear = raster->linear;
  source->pixels = sm_raster_ref (raster);
  source->count = raster->height;

  return source;
}

void
sm_source_free (SmSource *source)
{
  if (source->destroy)
    source->destroy (source->data);
  g_clear_pointer (&source->pixels, sm_raster_unref);
  g_free (source);
}

gboolean
sm_source_fetch (SmSource *source, gint top, gint bottom, GError **error)
{
  gint      end = source->top + source->count;
  gint      kept;
  SmRaster *pixels;

  top = MAX (top, 0);
  bottom = MIN (bottom, source->height);
  if (top >= source->top && bottom <= end)
    return TRUE;

  if (source->pixels && source->pixels->height >= bottom - top)
    pixels = sm_raster_ref (source->pixels);
  else
    pixels = sm_raster_new (source->width, bottom - top, source->depth, error);
  if (! pixels)
    return FALSE;

  kept = source->pixels && top >= source->top ? MAX (end - top, 0) : 0;
  if (kept > 0)
    memmove (pixels->data, sm_source_at (source, 0, top), kept * sm_raster_stride (pixels));

  g_clear_pointer (&source->pixels, sm_raster_unref);
  pixels->linear = source->linear;
  source->pixels = pixels;
  source->top = top;
  source->count = 0;

  if (! source->read (source->data, top + kept, bottom - top - kept, sm_raster_at (pixels, 0, kept),
                      error))
    return FALSE;

  source->count = bottom - top;

  return TRUE;
}

SmRaster *
sm_source_load (SmSource *source, GError **error)
{
  return sm_source_fetch (source, 0, source->height, error) ? sm_raster_ref (source->pixels) : NULL;
}

gboolean
sm_source_hold_if_small (SmSource *source, GError **error)
{
  gsize size = (gsize) source->width * source->height * sm_depth_pixel_size (source->depth);

  return size > SM_SOURCE_SMALL_BYTES || sm_source_fetch (source, 0, source->height, error);
}

gboolean
sm_source_read (SmSource *source, gint y, gint count, guint8 *rows, GError **error)
{
  if (y < source->top || y + count > source->top + source->count)
    return source->read (source->data, y, count, rows, error);

  memcpy (rows, sm_source_at (source, 0, y), count * sm_raster_stride (source->pixels));

  return TRUE;
}

typedef struct
{
  SmSource *whole;
  gint      top;
} Window;

static gboolean
read_window (gpointer data, gint y, gint count, guint8 *rows, GError **error)
{
  const Window *window = data;

  return sm_source_read (window->whole, window->top + y, count, rows, error);
}

SmSource *
sm_source_new_window (SmSource *whole, gint top, gint count)
{
  SmSource *source;

  if (count == whole->height && whole->count == whole->height)
    return sm_source_new_for_raster (whole->pixels);

  source = sm_source_new (whole->width, count, whole->depth, read_window,
                          g_memdup2 (&(Window) { whole, top }, sizeof (Window)), g_free);
  source->linear = whole->linear;

  return source;
}

gint
sm_source_strip_rows (const SmSource *source)
{
  gint rows = MAX_STRIP_ROWS;

  while (rows > MIN_STRIP_ROWS &&
         (gsize) rows * source->width * sm_depth_pixel_size (source->depth) > STRIP_BYTES)
    rows /= 2;

  return rows;
}

gboolean
sm_collect_rows (gpointer data, gint y, SmRaster *rows, GError **error)
{
  memcpy (sm_raster_at (data, 0, y), rows->data, sm_raster_size (rows));

  return TRUE;
}
