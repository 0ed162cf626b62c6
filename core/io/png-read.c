/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/io/png.h"

#include <glib/gi18n-lib.h>
#include <png.h>

#include "core/base/error.h"

#define SIGNATURE_SIZE 8

/* A chunk is its length and its type, its data, and a checksum. */
#define CHUNK_HEAD 8
#define CHUNK_TAIL 4

/* libpng's own limit for a chunk of text. */
#define MAX_TEXT_SIZE 8000000

struct _SmPngReader
{
  gchar        *name;
  GInputStream *stream;
  png_structp   png;
  png_infop     chunks;
  SmPngInfo     info;
  gint          passes;
  gchar        *failure;
};

G_NORETURN static void
on_error (png_structp png, png_const_charp message)
{
  SmPngReader *reader = png_get_error_ptr (png);

  if (! reader->failure)
    reader->failure = g_strdup (message);
  png_longjmp (png, 1);
}

/* libpng warns of ancillary chunks only, and those do not change the stored values. */
static void
on_warning (png_structp png, png_const_charp message)
{
}

static void
on_read (png_structp png, png_bytep data, size_t size)
{
  SmPngReader *reader = png_get_io_ptr (png);
  gsize        received;

  if (! g_input_stream_read_all (reader->stream, data, size, &received, NULL, NULL) ||
      received < size)
    png_error (png, _ ("it ends too early"));
}

static gboolean
fail (const SmPngReader *reader, GError **error)
{
  return sm_fail (error, SM_ERROR_INPUT,
                  _ ("“%s” is not a valid PNG file: %s. Export or copy it again."), reader->name,
                  reader->failure);
}

static gboolean
read_header (SmPngReader *reader, GError **error)
{
  png_structp png = reader->png;
  png_infop   chunks = reader->chunks;

  if (setjmp (png_jmpbuf (png)))
    return fail (reader, error);

  png_set_read_fn (png, reader, on_read);
  png_set_user_limits (png, SM_PNG_MAX_SIDE, SM_PNG_MAX_SIDE);
  png_read_info (png, chunks);

  reader->info = (SmPngInfo) {
    .width = png_get_image_width (png, chunks),
    .height = png_get_image_height (png, chunks),
    .depth = png_get_bit_depth (png, chunks) == 16 ? SM_DEPTH_U16 : SM_DEPTH_U8,
    .gray = ! (png_get_color_type (png, chunks) & PNG_COLOR_MASK_COLOR),
    .interlaced = png_get_interlace_type (png, chunks) != PNG_INTERLACE_NONE,
    .color_managed = png_get_valid (png, chunks, PNG_INFO_iCCP) ||
                     png_get_x_offset_pixels (png, chunks) != 0 ||
                     png_get_y_offset_pixels (png, chunks) != 0 ||
                     (png_get_valid (png, chunks, PNG_INFO_gAMA | PNG_INFO_cHRM) &&
                      ! png_get_valid (png, chunks, PNG_INFO_sRGB)),
  };

  png_set_expand (png);
  png_set_gray_to_rgb (png);
  png_set_add_alpha (png, G_MAXUINT16, PNG_FILLER_AFTER);
  if (G_BYTE_ORDER == G_LITTLE_ENDIAN)
    png_set_swap (png);
  reader->passes = png_set_interlace_handling (png);
  png_read_update_info (png, chunks);

  return TRUE;
}

gboolean
sm_png_detect (GFile *file)
{
  g_autoptr (GFileInputStream) stream = g_file_read (file, NULL, NULL);
  png_byte                     start[SIGNATURE_SIZE] = { 0 };

  return stream &&
         g_input_stream_read_all (G_INPUT_STREAM (stream), start, sizeof start, NULL, NULL, NULL) &&
         png_sig_cmp (start, 0, sizeof start) == 0;
}

/* Takes @stream. */
static SmPngReader *
open_stream (GFile *file, GInputStream *stream, GError **error)
{
  g_autoptr (SmPngReader) reader = g_new0 (SmPngReader, 1);

  reader->name = sm_file_display_name (file);
  reader->stream = stream;
  reader->png = png_create_read_struct (PNG_LIBPNG_VER_STRING, reader, on_error, on_warning);
  reader->chunks = png_create_info_struct (reader->png);

  return read_header (reader, error) ? g_steal_pointer (&reader) : NULL;
}

SmPngReader *
sm_png_reader_new (GFile *file, GError **error)
{
  g_autoptr (GFileInputStream) stream = g_file_read (file, NULL, error);

  return stream ? open_stream (file,
                               g_buffered_input_stream_new_sized (G_INPUT_STREAM (stream), 1 << 16),
                               error)
                : NULL;
}

/* The file's chunks without its pixels, and then the start of some: a header to libpng. */
static GInputStream *
leave_out_pixels (GBytes *png)
{
  static const gchar no_pixels[CHUNK_HEAD] = { 0, 0, 0, 0, 'I', 'D', 'A', 'T' };
  gsize              size;
  const guint8      *data = g_bytes_get_data (png, &size);
  GByteArray *kept = g_byte_array_append (g_byte_array_new (), data, MIN (size, SIGNATURE_SIZE));
  guint64     length;

  for (guint64 at = SIGNATURE_SIZE;
       at + CHUNK_HEAD <= size && memcmp (data + at + 4, "IEND", 4) != 0; at += length)
    {
      length = CHUNK_HEAD + (guint64) png_get_uint_32 (data + at) + CHUNK_TAIL;
      if (at + length <= size && kept->len + length <= MAX_TEXT_SIZE &&
          memcmp (data + at + 4, "IDAT", 4) != 0)
        g_byte_array_append (kept, data + at, length);
    }
  g_byte_array_append (kept, (const guint8 *) no_pixels, sizeof no_pixels);

  size = kept->len;

  return g_memory_input_stream_new_from_data (g_byte_array_free (kept, FALSE), size, g_free);
}

gchar *
sm_png_read_comment (GFile *file)
{
  g_autoptr (GBytes)      png = sm_file_map (file);
  g_autoptr (SmPngReader) reader = png ? open_stream (file, leave_out_pixels (png), NULL) : NULL;
  png_textp               texts = NULL;
  gint count = reader ? png_get_text (reader->png, reader->chunks, &texts, NULL) : 0;

  /* ImageMagick writes the keyword in lower case. */
  for (gint i = 0; i < count; i++)
    if (g_ascii_strcasecmp (texts[i].key, "Comment") == 0)
      return g_strdup (texts[i].text);

  return NULL;
}

void
sm_png_reader_free (SmPngReader *reader)
{
  png_destroy_read_struct (&reader->png, &reader->chunks, NULL);
  g_object_unref (reader->stream);
  g_free (reader->name);
  g_free (reader->failure);
  g_free (reader);
}

const SmPngInfo *
sm_png_reader_info (const SmPngReader *reader)
{
  return &reader->info;
}

gboolean
sm_png_reader_read (SmPngReader *reader, gint count, guint8 *rows, GError **error)
{
  gsize stride = reader->info.width * sm_depth_pixel_size (reader->info.depth);

  g_assert (! reader->info.interlaced || count == reader->info.height);

  if (setjmp (png_jmpbuf (reader->png)))
    return fail (reader, error);

  for (gint pass = 0; pass < reader->passes; pass++)
    for (gint y = 0; y < count; y++)
      png_read_row (reader->png, rows + y * stride, NULL);

  return TRUE;
}

SmRaster *
sm_png_reader_load (SmPngReader *reader, GError **error)
{
  const SmPngInfo     *info = &reader->info;
  g_autoptr (SmRaster) raster = sm_raster_new (info->width, info->height, info->depth, error);

  if (! raster || ! sm_png_reader_read (reader, info->height, raster->data, error))
    return NULL;

  return g_steal_pointer (&raster);
}
