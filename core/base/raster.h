/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Pixels in memory: always RGBA, straight alpha, rows from the top with no gaps. */

#pragma once

#include <glib.h>
#include <string.h>

typedef struct
{
  gint x, y, width, height;
} SmRect;

typedef enum
{
  SM_DEPTH_U8,
  SM_DEPTH_U16,
  SM_DEPTH_FLOAT,
} SmDepth;

/* Reference-counted, so that a worker thread can outlive the dialog state that made it. */
typedef struct
{
  gint     width;
  gint     height;
  SmDepth  depth;
  gboolean linear; /* for color: linear light, not the sRGB curve. Maps ignore it. */
  guint8  *data;
} SmRaster;

/* Transparent black, or NULL with @error set when memory is short. */
SmRaster *sm_raster_new (gint width, gint height, SmDepth depth, GError **error);

/* The part of @raster in @rect; what lies outside the raster is transparent. */
SmRaster *sm_raster_crop (const SmRaster *raster, const SmRect *rect, GError **error);

SmRaster *sm_raster_ref (SmRaster *raster);
void      sm_raster_unref (SmRaster *raster);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmRaster, sm_raster_unref)

/* These read and write @count pixels of a row as floats. They are the stored values, with integers
 * scaled to the range 0 to 1. */
void sm_raster_get (const SmRaster *raster, gint x, gint y, gint count, gfloat *rgba);
void sm_raster_set (SmRaster *raster, gint x, gint y, gint count, const gfloat *rgba);

/* Copies @from, which has the same depth, to @x, @y of @to. What would lie outside is left out. */
void sm_raster_paste (SmRaster *to, gint x, gint y, const SmRaster *from);

/* Sets every pixel to the one @rgba. */
void sm_raster_fill (SmRaster *raster, const gfloat *rgba);

/* Returns whether they overlap; @result is empty if not. */
gboolean sm_rect_intersect (const SmRect *a, const SmRect *b, SmRect *result);

static inline gboolean
sm_rect_holds (const SmRect *rect, gint x, gint y)
{
  return x >= rect->x && x < rect->x + rect->width && y >= rect->y && y < rect->y + rect->height;
}

static inline gsize
sm_depth_pixel_size (SmDepth depth)
{
  return (gsize) 4 << depth;
}

static inline gsize
sm_raster_stride (const SmRaster *raster)
{
  return raster->width * sm_depth_pixel_size (raster->depth);
}

static inline gsize
sm_raster_size (const SmRaster *raster)
{
  return raster->height * sm_raster_stride (raster);
}

static inline gpointer
sm_raster_at (const SmRaster *raster, gint x, gint y)
{
  return raster->data + y * sm_raster_stride (raster) + x * sm_depth_pixel_size (raster->depth);
}

/* Whether @count pixels of @size bytes are all the same, as most stretches of a sheet are. */
static inline gboolean
sm_is_uniform (gconstpointer pixels, gint count, gsize size)
{
  return memcmp (pixels, (const guint8 *) pixels + size, (count - 1) * size) == 0;
}

/* Clamps to 0..1, and NaN to 0. */
static inline gfloat
sm_saturate (gfloat value)
{
  value = value > 0.0f ? value : 0.0f;

  return value < 1.0f ? value : 1.0f;
}

/* The nearest whole number to a value that is not negative. */
static inline gint
sm_round (gfloat value)
{
  return (gint) (value + 0.5f); /* NOLINT(bugprone-incorrect-roundings): faster than lrintf */
}

/* The width or height of the result, given that of the map. It is rounded up. */
static inline gint
sm_result_size (gint map_size, gint downscale)
{
  return (map_size + downscale - 1) / downscale;
}
