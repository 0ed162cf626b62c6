/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/io/exr.h"

#include "core/base/numbers.h"

#define MAGIC       20000630
#define VERSION     2
#define PIXEL_FLOAT 2
#define N_CHANNELS  3
#define ROW_HEADER  2 /* words: the row's number and its size */
#define BUFFER_SIZE (256 << 10)

static guint32
float_bits (gfloat value)
{
  guint32 bits;

  memcpy (&bits, &value, sizeof bits);

  return bits;
}

static void
add_text (GByteArray *bytes, const gchar *text)
{
  g_byte_array_append (bytes, (const guint8 *) text, strlen (text) + 1);
}

static void
begin_attribute (GByteArray *bytes, const gchar *name, const gchar *type, guint32 size)
{
  add_text (bytes, name);
  add_text (bytes, type);
  sm_append_le32 (bytes, size);
}

static void
add_words (GByteArray *bytes, const gchar *name, const gchar *type, guint count, guint32 *words)
{
  begin_attribute (bytes, name, type, 4 * count);
  for (guint i = 0; i < count; i++)
    sm_append_le32 (bytes, words[i]);
}

static void
add_header (GByteArray *bytes, gint width, gint height)
{
  static const gchar *const channels[N_CHANNELS] = { "B", "G", "R" };
  static const guint8       zero = 0;
  guint32                   window[4] = { 0, 0, width - 1, height - 1 }, one = float_bits (1);

  sm_append_le32 (bytes, MAGIC);
  sm_append_le32 (bytes, VERSION);

  begin_attribute (bytes, "channels", "chlist", N_CHANNELS * 18 + 1);
  for (gint i = 0; i < N_CHANNELS; i++)
    {
      add_text (bytes, channels[i]);
      sm_append_le32 (bytes, PIXEL_FLOAT);
      sm_append_le32 (bytes, 0); /* flags */
      sm_append_le32 (bytes, 1); /* sampling across and down */
      sm_append_le32 (bytes, 1);
    }
  g_byte_array_append (bytes, &zero, 1);

  begin_attribute (bytes, "compression", "compression", 1);
  g_byte_array_append (bytes, &zero, 1);
  add_words (bytes, "dataWindow", "box2i", 4, window);
  add_words (bytes, "displayWindow", "box2i", 4, window);
  begin_attribute (bytes, "lineOrder", "lineOrder", 1);
  g_byte_array_append (bytes, &zero, 1);
  add_words (bytes, "pixelAspectRatio", "float", 1, &one);
  add_words (bytes, "screenWindowCenter", "v2f", 2, (guint32[]) { 0, 0 });
  add_words (bytes, "screenWindowWidth", "float", 1, &one);
  g_byte_array_append (bytes, &zero, 1);
}

static gsize
size_of_row (gint width)
{
  return (ROW_HEADER + N_CHANNELS * width) * sizeof (guint32);
}

gboolean
sm_exr_write_header (SmDraft *draft, gint width, gint height, GError **error)
{
  g_autoptr (GByteArray) bytes = g_byte_array_new ();
  guint64                offset;

  add_header (bytes, width, height);
  offset = bytes->len + height * sizeof (guint64);
  for (gint y = 0; y < height; y++, offset += size_of_row (width))
    {
      sm_append_le32 (bytes, offset & G_MAXUINT32);
      sm_append_le32 (bytes, offset >> 32);
    }

  return sm_draft_write (draft, bytes->data, bytes->len, error);
}

gboolean
sm_exr_write_rows (SmDraft *draft, gint top, const SmRaster *raster, GError **error)
{
  g_autoptr (GByteArray) bytes = g_byte_array_new ();
  gint                   width = raster->width;
  gsize                  row_size = size_of_row (width);
  g_autofree guint32    *row = g_malloc (row_size);
  g_autofree gfloat     *rgba = g_new (gfloat, 4 * width);

  for (gint y = 0; y < raster->height; y++)
    {
      sm_raster_get (raster, 0, y, width, rgba);
      row[0] = GUINT32_TO_LE (top + y);
      row[1] = GUINT32_TO_LE (row_size - ROW_HEADER * sizeof (guint32));
      for (gint c = 0; c < N_CHANNELS; c++)
        for (gint x = 0; x < width; x++)
          row[ROW_HEADER + c * width + x] = GUINT32_TO_LE (float_bits (rgba[4 * x + 2 - c]));

      g_byte_array_append (bytes, (const guint8 *) row, row_size);
      if (bytes->len >= BUFFER_SIZE || y == raster->height - 1)
        {
          if (! sm_draft_write (draft, bytes->data, bytes->len, error))
            return FALSE;
          g_byte_array_set_size (bytes, 0);
        }
    }

  return TRUE;
}
