/* SPDX-License-Identifier: GPL-3.0-or-later */

/* libpng can compress only with zlib, which took four fifths of a batch's time. So the few chunks
 * that are needed are written here, as the PNG specification's sections 5, 9 and 11 lay them out.
 */

#include "core/io/png.h"

#include "core/io/deflate.h"

#define COLOR_TYPE_RGBA 6
#define SIGNATURE       "\x89PNG\r\n\x1a\n"

/* A chunk's length, type and checksum, in bytes. */
#define CHUNK_FRAME 12

/* The letters' case makes the chunk optional, private, and one that editors must not copy. It holds
 * its version, and the CRC-32 of the earlier chunks' checksums. */
#define SEAL_TYPE    "skMP"
#define SEAL_VERSION 1
#define SEAL_SIZE    5

enum
{
  FILTER_NONE = 0,
  FILTER_PAETH = 4,
};

/* Rows are compressed, and chunks written, in amounts that stay in the processor's cache. */
#define BLOCK_SIZE (256 << 10)

/* Bytes that are filtered at once; a row has room for that many more. */
#define LANES 16

struct _SmPngWriter
{
  SmDraft    *draft;
  SmDeflater *deflater;
  gboolean    smooth;
  gboolean    sealed;
  guint32     seal;
  gint        rows_left;
  gsize       pixel_size;
  gsize       stride;

  /* For the filter: this row and the one above, each after a pixel of zeros. */
  guint8 *row;
  guint8 *above;

  GByteArray *filtered; /* waiting to be compressed */
  GByteArray *packed;   /* waiting to be written */
};

static gboolean
write_chunk (SmPngWriter *writer, const gchar *type, gconstpointer data, gsize size, GError **error)
{
  guint32 length = GUINT32_TO_BE (size);
  guint32 crc = sm_crc32 (sm_crc32 (0, type, 4), data, size);

  crc = GUINT32_TO_BE (crc);
  writer->seal = sm_crc32 (writer->seal, &crc, 4);

  return sm_draft_write (writer->draft, &length, 4, error) &&
         sm_draft_write (writer->draft, type, 4, error) &&
         sm_draft_write (writer->draft, data, size, error) &&
         sm_draft_write (writer->draft, &crc, 4, error);
}

static gboolean
write_header (SmPngWriter *writer, gint width, SmDepth depth, const gchar *comment, GError **error)
{
  static const gchar  keyword[] = "Comment";
  guint32             size[2] = { GUINT32_TO_BE (width), GUINT32_TO_BE (writer->rows_left) };
  guint8              header[13] = { [8] = depth == SM_DEPTH_U16 ? 16 : 8, COLOR_TYPE_RGBA };
  g_autoptr (GString) text = g_string_new_len (keyword, sizeof keyword);

  memcpy (header, size, sizeof size);
  g_string_append (text, comment ? comment : "");

  return sm_draft_write (writer->draft, SIGNATURE, strlen (SIGNATURE), error) &&
         write_chunk (writer, "IHDR", header, sizeof header, error) &&
         (! comment || write_chunk (writer, "tEXt", text->str, text->len, error));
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
  g_autoptr (SmPngWriter) writer = g_new (SmPngWriter, 1);
  gsize                   pixel_size = sm_depth_pixel_size (depth);

  g_assert (depth != SM_DEPTH_FLOAT);

  *writer = (SmPngWriter) {
    .draft = draft,
    .deflater = sm_deflater_new (smooth),
    .smooth = smooth,
    .rows_left = height,
    .pixel_size = pixel_size,
    .stride = width * pixel_size,
    .row = g_malloc0 ((width + 1) * pixel_size + LANES),
    .above = g_malloc0 ((width + 1) * pixel_size + LANES),
    .filtered = g_byte_array_new (),
    .packed = g_byte_array_new (),
  };

  return write_header (writer, width, depth, comment, error) ? g_steal_pointer (&writer) : NULL;
}

static void
copy_big_endian (const SmRaster *rows, gint y, guint8 *restrict to)
{
  const guint16 *words = sm_raster_at (rows, 0, y);

  if (rows->depth == SM_DEPTH_U8)
    memcpy (to, words, sm_raster_stride (rows));
  else
    for (gsize i = 0; i < (gsize) 4 * rows->width; i++)
      {
        to[2 * i] = words[i] >> 8;
        to[2 * i + 1] = words[i] & 0xff;
      }
}

/* With no branch, and in 16 bits, so that the compiler makes vector code of it. */
static inline void
filter_paeth (const guint8 *restrict lefts,
              const guint8 *restrict corners,
              gsize step,
              guint8 *restrict to)
{
  for (gsize i = 0; i < LANES; i++)
    {
      gint16 left = lefts[i], up = corners[i + step], corner = corners[i];
      gint16 down = (gint16) (up - corner), across = (gint16) (left - corner);
      gint16 both = (gint16) (down + across);
      gint16 to_left = MAX (down, (gint16) -down), to_up = MAX (across, (gint16) -across);
      gint16 to_corner = MAX (both, (gint16) -both);
      gint16 other = to_up <= to_corner ? up : corner, to_other = MIN (to_up, to_corner);

      to[i] = lefts[i + step] - (to_left <= to_other ? left : other);
    }
}

/* Unfiltered sprites repeat a skin's texels exactly, which a row filter would hide. */
static void
filter_row (SmPngWriter *writer, const SmRaster *rows, gint y)
{
  guint   start = writer->filtered->len, end = start + 1 + writer->stride;
  guint8 *to = g_byte_array_set_size (writer->filtered, end + LANES)->data + start;
  guint8 *above = writer->row, *row = writer->above;
  gsize   stride = writer->stride, step = writer->pixel_size;

  *to++ = writer->smooth ? FILTER_PAETH : FILTER_NONE;
  copy_big_endian (rows, y, writer->smooth ? row + step : to);
  for (gsize i = 0; writer->smooth && i < stride; i += LANES)
    filter_paeth (row + i, above + i, step, to + i);

  writer->row = row;
  writer->above = above;
  g_byte_array_set_size (writer->filtered, end);
}

static void
fill_seal (guint8 data[SEAL_SIZE], guint32 seal)
{
  data[0] = SEAL_VERSION;
  memcpy (data + 1, &(guint32) { GUINT32_TO_BE (seal) }, 4);
}

void
sm_png_writer_seal (SmPngWriter *writer)
{
  writer->sealed = TRUE;
}

/* Whatever writes a valid PNG gives a chunk that it changed a new checksum. */
gboolean
sm_png_is_sealed (GBytes *png)
{
  gsize         size, at = strlen (SIGNATURE);
  const guint8 *bytes = g_bytes_get_data (png, &size);
  guint32       seal = 0, length;
  guint8        expected[SEAL_SIZE];

  for (; at + CHUNK_FRAME <= size; at += CHUNK_FRAME + length)
    {
      memcpy (&length, bytes + at, 4);
      length = GUINT32_FROM_BE (length);
      if (length > size - at - CHUNK_FRAME)
        break;

      /* Only the empty last chunk may follow. */
      fill_seal (expected, seal);
      if (memcmp (bytes + at + 4, SEAL_TYPE, 4) == 0)
        return size - at == 2 * CHUNK_FRAME + SEAL_SIZE &&
               memcmp (bytes + at + 8, expected, SEAL_SIZE) == 0;

      seal = sm_crc32 (seal, bytes + at + 8 + length, 4);
    }

  return FALSE;
}

static gboolean
write_end (SmPngWriter *writer, GError **error)
{
  guint8 seal[SEAL_SIZE];

  fill_seal (seal, writer->seal);

  return (! writer->sealed || write_chunk (writer, SEAL_TYPE, seal, SEAL_SIZE, error)) &&
         write_chunk (writer, "IEND", "", 0, error);
}

static gboolean
flush (SmPngWriter *writer, GError **error)
{
  gboolean last = writer->rows_left == 0;

  sm_deflater_add (writer->deflater, writer->filtered->data, writer->filtered->len, last,
                   writer->packed);
  g_byte_array_set_size (writer->filtered, 0);
  if (! last && writer->packed->len < BLOCK_SIZE / 4)
    return TRUE;

  if (! write_chunk (writer, "IDAT", writer->packed->data, writer->packed->len, error))
    return FALSE;
  g_byte_array_set_size (writer->packed, 0);

  return ! last || write_end (writer, error);
}

gboolean
sm_png_writer_write (SmPngWriter *writer, const SmRaster *rows, GError **error)
{
  g_assert (rows->height <= writer->rows_left && sm_raster_stride (rows) == writer->stride);

  for (gint y = 0; y < rows->height; y++)
    {
      filter_row (writer, rows, y);
      writer->rows_left--;
      if ((writer->rows_left == 0 || writer->filtered->len >= BLOCK_SIZE) &&
          ! flush (writer, error))
        return FALSE;
    }

  return TRUE;
}

void
sm_png_writer_free (SmPngWriter *writer)
{
  sm_deflater_free (writer->deflater);
  g_byte_array_unref (writer->filtered);
  g_byte_array_unref (writer->packed);
  g_free (writer->row);
  g_free (writer->above);
  g_free (writer);
}

gboolean
sm_png_write (SmDraft *draft, const SmRaster *raster, const gchar *comment, GError **error)
{
  g_autoptr (SmPngWriter) writer = sm_png_writer_new (draft, raster->width, raster->height,
                                                      raster->depth, FALSE, comment, error);

  return writer && sm_png_writer_write (writer, raster, error);
}
