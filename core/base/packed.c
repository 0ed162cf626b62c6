/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A row is a chain of runs. Each is a gint32 count and then that many pixels or, if the count is
 * negative, one pixel to repeat. */

#include "core/base/packed.h"

#include "core/base/error.h"

/* A shorter repeat would not repay the counts that it takes. */
#define MIN_REPEAT 4

/* A long repeat is followed so many pixels at a time. */
#define STRIDE 16

typedef struct
{
  guint8 *runs;
  gsize   size;
} Row;

typedef struct
{
  gint    width;
  gint    height;
  SmDepth depth;
  Row    *rows;
} Packed;

/* Constant sizes let the compiler compare words. */
static inline gboolean
same_pixel (const guint8 *a, const guint8 *b, gsize size)
{
  return (size == 4 ? memcmp (a, b, 4) : size == 8 ? memcmp (a, b, 8) : memcmp (a, b, 16)) == 0;
}

static guint8 *
put_run (guint8 *out, gint32 count, const guint8 *pixels, gsize size)
{
  gsize length = size * (count < 0 ? 1 : count);

  if (count == 0)
    return out;

  memcpy (out, &count, sizeof count);
  memcpy (out + sizeof count, pixels, length);

  return out + sizeof count + length;
}

/* Returns the size, which is at most that of the pixels and one count. */
static gsize
pack_row (const guint8 *pixels, gint width, gsize size, guint8 *runs)
{
  guint8 *out = runs;
  gint    written = 0;

  for (gint x = 0, end; x < width; x = end)
    {
      for (end = x + 1; end < width && same_pixel (pixels + x * size, pixels + end * size, size);)
        end += end - x >= STRIDE && end + STRIDE <= width &&
                       sm_is_uniform (pixels + end * size, STRIDE, size)
                   ? STRIDE
                   : 1;
      if (end - x < MIN_REPEAT)
        continue;

      out = put_run (out, x - written, pixels + written * size, size);
      out = put_run (out, x - end, pixels + x * size, size);
      written = end;
    }

  return put_run (out, width - written, pixels + written * size, size) - runs;
}

static void
repeat (guint8 *out, const guint8 *pattern, gsize size, gsize length)
{
  memcpy (out, pattern, size);
  for (gsize done = size; done < length; done *= 2)
    memcpy (out + done, out, MIN (done, length - done));
}

static void
unpack_row (const Row *row, gsize size, guint8 *out)
{
  for (const guint8 *run = row->runs; run < row->runs + row->size;)
    {
      gint32 count;
      gsize  stored, length;

      memcpy (&count, run, sizeof count);
      length = size * ABS (count);
      stored = count < 0 ? size : length;
      if (count < 0 && sm_is_uniform (run + sizeof count, (gint) size, 1))
        memset (out, run[sizeof count], length);
      else
        repeat (out, run + sizeof count, stored, length);

      run += sizeof count + stored;
      out += length;
    }
}

static gboolean
read_rows (gpointer data, gint y, gint count, guint8 *rows, GError **error)
{
  const Packed *packed = data;
  gsize         size = sm_depth_pixel_size (packed->depth);

  for (gint row = 0; row < count; row++)
    unpack_row (&packed->rows[y + row], size, rows + size * packed->width * row);

  return TRUE;
}

static void
free_packed (gpointer data)
{
  Packed *packed = data;

  for (gint y = 0; y < packed->height; y++)
    g_free (packed->rows[y].runs);
  g_free (packed->rows);
  g_free (packed);
}

gboolean
sm_source_pack (SmSource **place, GError **error)
{
  SmSource            *source = *place;
  gsize                size = sm_depth_pixel_size (source->depth);
  gint                 strip = sm_source_strip_rows (source);
  g_autoptr (SmSource) copy = NULL;
  g_autofree guint8   *runs = NULL;
  Packed              *packed;

  if (! source->read || source->read == read_rows)
    return TRUE;

  runs = g_malloc (size * source->width + sizeof (gint32));
  packed = g_new (Packed, 1);
  *packed = (Packed) { source->width, source->height, source->depth, g_new0 (Row, source->height) };
  copy =
      sm_source_new (source->width, source->height, source->depth, read_rows, packed, free_packed);
  copy->linear = source->linear;

  for (gint y = 0; y < source->height; y++)
    {
      Row *row = &packed->rows[y];

      if (y % strip == 0 && ! sm_source_fetch (source, y, y + strip, error))
        return FALSE;

      row->size = pack_row (sm_source_at (source, 0, y), source->width, size, runs);
      row->runs = sm_try_alloc (row->size, 1, error);
      if (! row->runs)
        return FALSE;

      memcpy (row->runs, runs, row->size);
    }

  sm_source_free (source);
  *place = g_steal_pointer (&copy);

  return TRUE;
}
