/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/io/png.h"

#include <png.h>
#include <zlib.h>

struct _SmPngWriter
{
  SmDraft    *draft;
  png_structp png;
  png_infop   chunks;
  gint        rows_left;
  GError     *failure;
};

G_NORETURN static void
on_error (png_structp png, png_const_charp message)
{
  SmPngWriter *writer = png_get_error_ptr (png);

  if (! writer->failure)
    writer->failure = g_error_new_literal (G_IO_ERROR, G_IO_ERROR_FAILED, message);
  png_longjmp (png, 1);
}

static void
on_write (png_structp png, png_bytep data, size_t size)
{
  SmPngWriter *writer = png_get_io_ptr (png);

  if (! sm_draft_write (writer->draft, data, size, &writer->failure))
    png_longjmp (png, 1);
}

static void
on_flush (png_structp png)
{
}

static gboolean
fail (SmPngWriter *writer, GError **error)
{
  g_propagate_error (error, g_steal_pointer (&writer->failure));

  return FALSE;
}

static gboolean
write_header (SmPngWriter *writer,
              gint         width,
              SmDepth      depth,
              gboolean     smooth,
              const gchar *comment,
              GError     **error)
{
  png_structp png = writer->png;
  png_text    text = { .compression = PNG_TEXT_COMPRESSION_NONE,
                       .key = (png_charp) "Comment",
                       .text = (png_charp) comment };

  if (setjmp (png_jmpbuf (png)))
    return fail (writer, error);

  png_set_write_fn (png, writer, on_write, on_flush);
  png_set_IHDR (png, writer->chunks, width, writer->rows_left, depth == SM_DEPTH_U16 ? 16 : 8,
                PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                PNG_FILTER_TYPE_DEFAULT);
  if (text.text)
    png_set_text (png, writer->chunks, &text, 1);

  /* Unfiltered sprites repeat a skin's texels exactly, which a row filter would hide. */
  png_set_filter (png, PNG_FILTER_TYPE_BASE, smooth ? PNG_FILTER_PAETH : PNG_FILTER_NONE);
  png_set_compression_strategy (png, smooth ? Z_RLE : Z_DEFAULT_STRATEGY);
  png_set_compression_level (png, 1);

  /* zlib sweeps its hash table every 32 KiB, so on mostly empty rows a smaller one is faster. */
  png_set_compression_mem_level (png, 7);
  png_set_compression_buffer_size (png, 1 << 16);
  png_write_info (png, writer->chunks);
  if (G_BYTE_ORDER == G_LITTLE_ENDIAN)
    png_set_swap (png);

  return TRUE;
}

SmPngWriter *
sm_png_writer_new (SmDraft     *draft,
                   gint         width,
                   gint         height,
                   SmDepth      depth,
                   gboolean     smooth,
                   const gchar *comment,
                   GError     **error)
{
  g_autoptr (SmPngWriter) writer = g_new0 (SmPngWriter, 1);

  g_assert (depth != SM_DEPTH_FLOAT);

  writer->draft = draft;
  writer->rows_left = height;
  writer->png = png_create_write_struct (PNG_LIBPNG_VER_STRING, writer, on_error, NULL);
  writer->chunks = png_create_info_struct (writer->png);

  return write_header (writer, width, depth, smooth, comment, error) ? g_steal_pointer (&writer)
                                                                     : NULL;
}

gboolean
sm_png_writer_write (SmPngWriter *writer, const SmRaster *rows, GError **error)
{
  g_assert (rows->height <= writer->rows_left);

  if (setjmp (png_jmpbuf (writer->png)))
    return fail (writer, error);

  for (gint y = 0; y < rows->height; y++)
    png_write_row (writer->png, sm_raster_at (rows, 0, y));

  writer->rows_left -= rows->height;
  if (writer->rows_left == 0)
    png_write_end (writer->png, NULL);

  return TRUE;
}

void
sm_png_writer_free (SmPngWriter *writer)
{
  png_destroy_write_struct (&writer->png, &writer->chunks);
  g_free (writer);
}

gboolean
sm_png_write (SmDraft *draft, const SmRaster *raster, const gchar *comment, GError **error)
{
  g_autoptr (SmPngWriter) writer = sm_png_writer_new (draft, raster->width, raster->height,
                                                      raster->depth, FALSE, comment, error);

  return writer && sm_png_writer_write (writer, raster, error);
}
