/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/base/mosaic.h"

typedef struct
{
  SmSource *source;
  SmRect    place;
} Part;

typedef struct
{
  gint     width;
  SmDepth  depth;
  GArray  *parts;
  gboolean in_memory; /* all parts are, and have its depth */

  /* The parts that cross the row that was last peeked at */
  GArray *crossing;
  gint    row;
} Mosaic;

void
sm_source_copy_row (const SmSource *source,
                    gint            x,
                    gint            y,
                    gint            count,
                    SmRaster       *to,
                    gint            to_x,
                    gint            to_y)
{
  g_autofree gfloat *rgba = NULL;

  if (source->depth == to->depth)
    {
      memcpy (sm_raster_at (to, to_x, to_y), sm_source_at (source, x, y),
              count * sm_depth_pixel_size (to->depth));
      return;
    }

  rgba = g_new (gfloat, 4 * count);
  sm_source_get (source, x, y, count, rgba);
  sm_raster_set (to, to_x, to_y, count, rgba);
}

/* Row 0 of @rows is row @top of the mosaic. */
static gboolean
copy_part (const Part *part, gint top, SmRaster *rows, GError **error)
{
  g_autoptr (SmSource) window = NULL;
  gint                 strip = sm_source_strip_rows (part->source);
  SmRect               shared;

  if (! sm_rect_intersect (&part->place, &(SmRect) { 0, top, rows->width, rows->height }, &shared))
    return TRUE;

  if (part->place.x == 0 && part->place.width == rows->width && part->source->depth == rows->depth)
    return sm_source_read (part->source, shared.y - part->place.y, shared.height,
                           sm_raster_at (rows, 0, shared.y - top), error);

  window = sm_source_new_window (part->source, shared.y - part->place.y, shared.height);
  for (gint y = 0; y < shared.height; y++)
    {
      if (y % strip == 0 && ! sm_source_fetch (window, y, y + strip, error))
        return FALSE;

      sm_source_copy_row (window, shared.x - part->place.x, y, shared.width, rows, shared.x,
                          shared.y - top + y);
    }

  return TRUE;
}

static gboolean
read_rows (gpointer data, gint y, gint count, guint8 *pixels, GError **error)
{
  const Mosaic *mosaic = data;
  SmRaster      rows = { .width = mosaic->width, .height = count, .depth = mosaic->depth };

  rows.data = memset (pixels, 0, sm_raster_size (&rows));
  for (guint i = 0; i < mosaic->parts->len; i++)
    if (! copy_part (&g_array_index (mosaic->parts, Part, i), y, &rows, error))
      return FALSE;

  return TRUE;
}

static void
free_mosaic (gpointer data)
{
  Mosaic *mosaic = data;

  for (guint i = 0; i < mosaic->parts->len; i++)
    sm_source_free (g_array_index (mosaic->parts, Part, i).source);
  g_array_unref (mosaic->parts);
  g_array_unref (mosaic->crossing);
  g_free (mosaic);
}

SmSource *
sm_mosaic_new (gint width, gint height, const SmSource *model)
{
  Mosaic   *mosaic = g_new (Mosaic, 1);
  SmSource *source = sm_source_new (width, height, model->depth, read_rows, mosaic, free_mosaic);

  *mosaic = (Mosaic) { .width = width,
                       .depth = model->depth,
                       .parts = g_array_new (FALSE, FALSE, sizeof (Part)),
                       .in_memory = TRUE,
                       .crossing = g_array_new (FALSE, FALSE, sizeof (Part)),
                       .row = -1 };
  source->linear = model->linear;

  return source;
}

void
sm_mosaic_add (SmSource *source, SmSource *part, gint x, gint y)
{
  Mosaic *mosaic = source->data;
  Part    added = { .source = part, .place = { x, y, part->width, part->height } };

  g_array_append_val (mosaic->parts, added);
  mosaic->in_memory &= ! part->read && part->depth == mosaic->depth;
  mosaic->row = -1;
}

gboolean
sm_source_is_mosaic_in_memory (const SmSource *source)
{
  return source->read == read_rows && ((const Mosaic *) source->data)->in_memory;
}

static void
turn_to_row (Mosaic *mosaic, gint y)
{
  g_array_set_size (mosaic->crossing, 0);
  for (guint i = 0; i < mosaic->parts->len; i++)
    {
      const Part *part = &g_array_index (mosaic->parts, Part, i);

      if (y >= part->place.y && y - part->place.y < part->place.height)
        g_array_append_vals (mosaic->crossing, part, 1);
    }
  mosaic->row = y;
}

SmRaster
sm_source_peek (SmSource *source, gint x, gint y)
{
  Mosaic  *mosaic = source->data;
  SmRaster stretch = { source->width - x, 1, source->depth };

  if (! sm_source_is_mosaic_in_memory (source))
    {
      stretch.data = (guint8 *) sm_source_at (source, x, y);
      return stretch;
    }

  if (mosaic->row != y)
    turn_to_row (mosaic, y);

  /* A later part covers an earlier one. */
  for (guint i = mosaic->crossing->len; i > 0 && ! stretch.data; i--)
    {
      const Part *part = &g_array_index (mosaic->crossing, Part, i - 1);
      gint        within = x - part->place.x;

      if (within >= part->place.width)
        continue;

      stretch.width = MIN (stretch.width, within < 0 ? -within : part->place.width - within);
      if (within >= 0)
        stretch.data = (guint8 *) sm_source_at (part->source, within, y - part->place.y);
    }

  return stretch;
}

SmSource *
sm_source_place (SmSource *source, gint x, gint y, const SmRect *frame)
{
  SmSource *mosaic;

  if (x == frame->x && y == frame->y && source->width == frame->width &&
      source->height == frame->height)
    return source;

  mosaic = sm_mosaic_new (frame->width, frame->height, source);
  sm_mosaic_add (mosaic, source, x - frame->x, y - frame->y);

  return mosaic;
}
