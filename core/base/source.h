/* SPDX-License-Identifier: GPL-3.0-or-later */

/* An image that is read a strip of rows at a time, so that its size does not set the memory used.
 */

#pragma once

#include "core/base/raster.h"

/* Fills @count rows, starting at row @y. Called on the thread that started the work. */
typedef gboolean (*SmReadFunc) (gpointer data, gint y, gint count, guint8 *rows, GError **error);

/* Receives an image from the top down, and may change @rows. */
typedef gboolean (*SmWriteFunc) (gpointer data, gint y, SmRaster *rows, GError **error);

/* An SmWriteFunc that copies the rows into the raster at @data. */
gboolean sm_collect_rows (gpointer data, gint y, SmRaster *rows, GError **error);

typedef struct
{
  gint     width;
  gint     height;
  SmDepth  depth;
  gboolean linear;

  /* The rows that are "at hand", that is, fetched into memory. Row 0 of @pixels is row @top of the
   * image. */
  SmRaster *pixels;
  gint      top;
  gint      count;

  SmReadFunc     read;
  gpointer       data;
  GDestroyNotify destroy;
} SmSource;

SmSource *sm_source_new (gint           width,
                         gint           height,
                         SmDepth        depth,
                         SmReadFunc     read,
                         gpointer       data,
                         GDestroyNotify destroy);
SmSource *sm_source_new_for_raster (SmRaster *raster);
void      sm_source_free (SmSource *source);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmSource, sm_source_free)

/* Fetches the rows from @top to @bottom (exclusive, clipped to the image) into memory. Rows that
 * are at hand already are kept, so going down the image reads each row once and in order. */
gboolean sm_source_fetch (SmSource *source, gint top, gint bottom, GError **error);

/* A new reference to all of its pixels. */
SmRaster *sm_source_load (SmSource *source, GError **error);

/* A source of up to this many bytes is worth holding whole, so that it is read only once. */
#define SM_SOURCE_SMALL_BYTES (64 << 20)

/* Fetches the whole image if it is small, for a caller that will go over it more than once. */
gboolean sm_source_hold_if_small (SmSource *source, GError **error);

/* Copies rows into @rows, which has room for them, and keeps no more at hand than before. */
gboolean sm_source_read (SmSource *source, gint y, gint count, guint8 *rows, GError **error);

/* A source of @count rows of @whole, from row @top on. @whole must outlive it. */
SmSource *sm_source_new_window (SmSource *whole, gint top, gint count);

/* Returns a number of rows that is efficient to read at one time. */
gint sm_source_strip_rows (const SmSource *source);

static inline gconstpointer
sm_source_at (const SmSource *source, gint x, gint y)
{
  return sm_raster_at (source->pixels, x, y - source->top);
}

static inline void
sm_source_get (const SmSource *source, gint x, gint y, gint count, gfloat *rgba)
{
  sm_raster_get (source->pixels, x, y - source->top, count, rgba);
}
