/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/gimp/pixels/pixels.h"

#include <math.h>

/* GEGL would otherwise keep a copy of every tile that passes through the plug-in. */
#define TILE_CACHE_BYTES (16 << 20)

/* A gray buffer that scales alpha: a layer's mask, or the selection. */
typedef struct
{
  GeglBuffer *buffer; /* or NULL */
  gint        x, y;
  gint        scale;
  gfloat      opacity;
} Fade;

typedef struct
{
  GeglBuffer *buffer;
  const Babl *format;
  SmRect      rect;
  SmDepth     depth;
  gboolean    opaque; /* @format is the buffer's own, with no alpha */
  Fade        fade;
} Reader;

struct _SmPixelWriter
{
  GeglBuffer *buffer;
  const Babl *model; /* a format whose curve and space the rows have, for stored values */
  const Babl *space;
  Fade        fade;
};

void
sm_pixels_init (void)
{
  static gboolean started;

  if (started)
    return;
  started = TRUE;

  /* Loading GEGL's operations is most of a plug-in's start-up, and only its buffers are used. */
  g_setenv ("GEGL_PATH", "", TRUE);
  gegl_init (NULL, NULL);
  g_object_set (gegl_config (), "tile-cache-size", (guint64) TILE_CACHE_BYTES, NULL);
}

static const Babl *
rgba_format (const gchar *model, SmDepth depth, const Babl *space)
{
  static const gchar *const types[] = { "u8", "u16", "float" };
  g_autofree gchar         *encoding = g_strconcat (model, " ", types[depth], NULL);

  return babl_format_with_space (encoding, space);
}

static const Babl *
color_format (SmDepth depth, gboolean linear, const Babl *space)
{
  return rgba_format (linear ? "RGBA" : "R'G'B'A", depth, space);
}

/* The RGBA format that leaves the values of @native as they are. */
static const Babl *
stored_format (const Babl *native, SmDepth depth)
{
  BablModelFlag flags = babl_format_is_palette (native) ? 0 : babl_get_model_flags (native);

  return rgba_format (flags & BABL_MODEL_FLAG_LINEAR       ? "RGBA"
                      : flags & BABL_MODEL_FLAG_PERCEPTUAL ? "R~G~B~A"
                                                           : "R'G'B'A",
                      depth, babl_format_get_space (native));
}

static SmDepth
depth_of (const Babl *format)
{
  const Babl *type = babl_format_get_type (format, 0);

  if (type == babl_type ("u8"))
    return SM_DEPTH_U8;

  return type == babl_type ("u16") ? SM_DEPTH_U16 : SM_DEPTH_FLOAT;
}

SmDepth
sm_pixels_depth (GimpDrawable *drawable)
{
  return depth_of (gimp_drawable_get_format (drawable));
}

const Babl *
sm_pixels_space (GimpDrawable *drawable)
{
  return babl_format_get_space (gimp_drawable_get_format (drawable));
}

gboolean
sm_pixels_are_linear (GimpDrawable *drawable)
{
  const Babl *format = gimp_drawable_get_format (drawable);

  return ! babl_format_is_palette (format) &&
         babl_get_model_flags (format) & BABL_MODEL_FLAG_LINEAR;
}

static void
fade_rows (const Fade *fade, gint y, SmRaster *rows)
{
  gint               width = rows->width;
  gint               scale = fade->scale;
  g_autofree gfloat *mask = NULL;
  g_autofree gfloat *rgba = NULL;

  if (! fade->buffer && fade->opacity == 1)
    return;

  mask = g_new (gfloat, (gsize) width * scale * scale);
  rgba = g_new (gfloat, 4 * width);

  for (gint row = 0; row < rows->height; row++)
    {
      if (fade->buffer)
        gegl_buffer_get (
            fade->buffer,
            GEGL_RECTANGLE (fade->x, fade->y + (y + row) * scale, width * scale, scale), 1.0,
            babl_format ("Y float"), mask, GEGL_AUTO_ROWSTRIDE, GEGL_ABYSS_NONE);

      sm_raster_get (rows, 0, row, width, rgba);
      for (gint x = 0; x < width; x++)
        {
          gfloat sum = 0;

          for (gint i = 0; i < scale * scale; i++)
            sum += fade->buffer ? mask[(i / scale * width + x) * scale + i % scale] : 1;
          rgba[4 * x + 3] *= fade->opacity * sum / (scale * scale);
        }
      sm_raster_set (rows, 0, row, width, rgba);
    }
}

/* Spreads @width pixels of three channels, at the start of @row, to four. */
static void
add_alpha (guint8 *row, gint width, SmDepth depth)
{
  guint16 *words = (guint16 *) row;
  gfloat  *floats = (gfloat *) row;

  for (gint x = width - 1; x >= 0; x--)
    for (gint c = 3; c >= 0; c--)
      if (depth == SM_DEPTH_U8)
        row[4 * x + c] = c < 3 ? row[3 * x + c] : G_MAXUINT8;
      else if (depth == SM_DEPTH_U16)
        words[4 * x + c] = c < 3 ? words[3 * x + c] : G_MAXUINT16;
      else
        floats[4 * x + c] = c < 3 ? floats[3 * x + c] : 1;
}

static void
get_pixels (const Reader *reader, const GeglRectangle *rect, SmRaster *to, gint x, gint y)
{
  gegl_buffer_get (reader->buffer, rect, 1.0, reader->format, sm_raster_at (to, x, y),
                   sm_raster_stride (to), GEGL_ABYSS_NONE);
  for (gint row = 0; reader->opaque && row < rect->height; row++)
    add_alpha (sm_raster_at (to, x, y + row), rect->width, to->depth);
}

static gboolean
read_rows (gpointer data, gint y, gint count, guint8 *rows, GError **error)
{
  const Reader *reader = data;
  GeglRectangle wanted = { reader->rect.x, reader->rect.y + y, reader->rect.width, count };
  SmRaster      view = { wanted.width, count, reader->depth, .data = rows };
  GeglRectangle present;

  /* GEGL's own abyss would be opaque black for a layer with no alpha. */
  if (! gegl_rectangle_contains (gegl_buffer_get_extent (reader->buffer), &wanted))
    memset (rows, 0, sm_raster_size (&view));

  if (gegl_rectangle_intersect (&present, &wanted, gegl_buffer_get_extent (reader->buffer)))
    get_pixels (reader, &present, &view, present.x - wanted.x, present.y - wanted.y);

  fade_rows (&reader->fade, y, &view);

  return TRUE;
}

static void
free_reader (gpointer data)
{
  Reader *reader = data;

  g_clear_object (&reader->fade.buffer);
  g_object_unref (reader->buffer);
  g_free (reader);
}

static SmSource *
open_reader (GimpDrawable *drawable, const SmRect *rect, const Babl *format)
{
  Reader     *reader = g_new0 (Reader, 1);
  const Babl *native = gimp_drawable_get_format (drawable);

  reader->buffer = gimp_drawable_get_buffer (drawable);
  reader->depth = depth_of (format);

  /* To add alpha, babl would first build a table of every color: a second, and 350 MiB. */
  reader->opaque = ! babl_format_is_palette (native) &&
                   babl_format_get_n_components (native) == 3 &&
                   babl_format_get_type (native, 0) == babl_format_get_type (format, 0) &&
                   format == stored_format (native, reader->depth);
  reader->format = reader->opaque ? native : format;
  reader->rect = rect ? *rect
                      : (SmRect) { 0, 0, gegl_buffer_get_width (reader->buffer),
                                   gegl_buffer_get_height (reader->buffer) };
  reader->fade = (Fade) { NULL, reader->rect.x, reader->rect.y, 1, 1 };

  return sm_source_new (reader->rect.width, reader->rect.height, reader->depth, read_rows, reader,
                        free_reader);
}

static SmRaster *
read_all (SmSource *taken, GError **error)
{
  g_autoptr (SmSource) source = taken;

  return sm_source_load (source, error);
}

static SmSource *
open_stored (GimpDrawable *drawable, const SmRect *rect)
{
  const Babl *native = gimp_drawable_get_format (drawable);

  return open_reader (drawable, rect, stored_format (native, depth_of (native)));
}

SmSource *
sm_pixels_open_stored (GimpDrawable *drawable)
{
  return open_stored (drawable, NULL);
}

SmRaster *
sm_pixels_read_stored (GimpDrawable *drawable, const SmRect *rect, GError **error)
{
  return read_all (open_stored (drawable, rect), error);
}

/* A place in @part of @n_parts along a @length, which differs for each @line. A regular grid could
 * meet the same spot of every frame in a sheet. The golden ratio spreads the places most evenly. */
static gint
scatter (gint part, gint line, gint n_parts, gint length)
{
  return (gint) ((part + fmod (0.5 + 0.618034 * line, 1)) * length / n_parts);
}

SmRaster *
sm_pixels_sample_stored (GimpDrawable *drawable, gint side)
{
  g_autoptr (SmSource) source = sm_pixels_open_stored (drawable);
  const Reader        *reader = source->data;
  gint                 width = MIN (source->width, side);
  gint                 height = MIN (source->height, side);
  SmRaster            *sample = sm_raster_new (width, height, source->depth, NULL);

  for (gint y = 0; sample && y < height; y++)
    for (gint x = 0; x < width; x++)
      get_pixels (reader,
                  GEGL_RECTANGLE (scatter (x, y, width, source->width),
                                  scatter (y, x, height, source->height), 1, 1),
                  sample, x, y);

  return sample;
}

SmSource *
sm_pixels_open_color (GimpDrawable *drawable, const SmRect *rect, const Babl *space)
{
  const Babl *native = gimp_drawable_get_format (drawable);
  const Babl *target = space ? space : babl_space ("sRGB");
  gboolean    linear = sm_pixels_are_linear (drawable) || babl_space_get_gamma (target) == 1.0;
  SmSource *source = open_reader (drawable, rect, color_format (depth_of (native), linear, target));
  Reader   *reader = source->data;

  source->linear = linear;
  if (GIMP_IS_LAYER (drawable))
    {
      GimpLayer     *layer = GIMP_LAYER (drawable);
      GimpLayerMask *mask = gimp_layer_get_mask (layer);

      reader->fade.opacity = gimp_layer_get_opacity (layer) / 100;
      if (mask && gimp_layer_get_apply_mask (layer))
        reader->fade.buffer = gimp_drawable_get_buffer (GIMP_DRAWABLE (mask));
    }

  return source;
}

SmRaster *
sm_pixels_read_color (GimpDrawable *drawable, const SmRect *rect, const Babl *space, GError **error)
{
  return read_all (sm_pixels_open_color (drawable, rect, space), error);
}

SmSource *
sm_pixels_open_bytes (GimpDrawable *drawable, const SmRect *rect)
{
  return open_reader (drawable, rect, color_format (SM_DEPTH_U8, FALSE, NULL));
}

SmPixelWriter *
sm_pixel_writer_new_color (GimpDrawable *drawable, const Babl *space)
{
  SmPixelWriter *writer = g_new0 (SmPixelWriter, 1);

  writer->buffer = gimp_drawable_get_buffer (drawable);
  writer->space = space;
  writer->fade.opacity = 1;

  return writer;
}

SmPixelWriter *
sm_pixel_writer_new_stored (GimpDrawable *drawable)
{
  SmPixelWriter *writer = sm_pixel_writer_new_color (drawable, NULL);

  writer->model = gimp_drawable_get_format (drawable);

  return writer;
}

void
sm_pixel_writer_limit_to_selection (SmPixelWriter *writer,
                                    GimpImage     *image,
                                    gint           x,
                                    gint           y,
                                    gint           scale)
{
  if (! gimp_selection_is_empty (image))
    writer->fade =
        (Fade) { gimp_drawable_get_buffer (GIMP_DRAWABLE (gimp_image_get_selection (image))), x, y,
                 scale, 1 };
}

void
sm_pixel_writer_write_at (SmPixelWriter *writer, gint x, gint y, const SmRaster *pixels)
{
  const Babl *format = writer->model ? stored_format (writer->model, pixels->depth)
                                     : color_format (pixels->depth, pixels->linear, writer->space);

  gegl_buffer_set (writer->buffer, GEGL_RECTANGLE (x, y, pixels->width, pixels->height), 0, format,
                   pixels->data, GEGL_AUTO_ROWSTRIDE);
}

gboolean
sm_pixel_writer_write (gpointer data, gint y, SmRaster *rows, GError **error)
{
  SmPixelWriter *writer = data;

  fade_rows (&writer->fade, y, rows);
  sm_pixel_writer_write_at (writer, 0, y, rows);

  return TRUE;
}

void
sm_pixel_writer_free (SmPixelWriter *writer)
{
  g_clear_object (&writer->fade.buffer);
  gegl_buffer_flush (writer->buffer);
  g_object_unref (writer->buffer);
  g_free (writer);
}

SmRaster *
sm_pixels_to_srgb (const SmRaster *color, const Babl *space, SmDepth depth, GError **error)
{
  SmRaster *copy = sm_raster_new (color->width, color->height, depth, error);

  if (copy)
    babl_process (babl_fish (color_format (color->depth, color->linear, space),
                             color_format (depth, FALSE, NULL)),
                  color->data, copy->data, (glong) color->width * color->height);

  return copy;
}
