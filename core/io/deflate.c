/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/io/deflate.h"

#include <gio/gio.h>

#if SM_HAVE_ISAL
#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#else
#include <zlib.h>
#endif

/* How much room the compressor is given at a time. */
#define OUTPUT_STEP (64 << 10)

/* Bytes from one packed byte, which is the most that the format allows. */
#define MAX_INFLATION 1032

/* Both libraries count their input in 32 bits. */
#define INPUT_STEP (1 << 30)

#if SM_HAVE_ISAL

struct _SmDeflater
{
  struct isal_zstream stream;
  guint8              tables[ISAL_DEF_LVL1_DEFAULT];
};

SmDeflater *
sm_deflater_new (gboolean residuals)
{
  SmDeflater *deflater = g_new (SmDeflater, 1);

  /* On sprites, level 2 saves a hundredth for a fifth more time, and level 3 saves nothing. */
  isal_deflate_init (&deflater->stream);
  deflater->stream.gzip_flag = IGZIP_ZLIB;
  deflater->stream.level = 1;
  deflater->stream.level_buf = deflater->tables;
  deflater->stream.level_buf_size = sizeof deflater->tables;

  return deflater;
}

void
sm_deflater_free (SmDeflater *deflater)
{
  g_free (deflater);
}

/* Returns whether the stream has ended. */
static gboolean
step (SmDeflater *deflater, gboolean last)
{
  deflater->stream.end_of_stream = last;
  if (isal_deflate (&deflater->stream) != COMP_OK)
    g_assert_not_reached ();

  return deflater->stream.internal_state.state == ZSTATE_END;
}

guint32
sm_crc32 (guint32 crc, gconstpointer data, gsize size)
{
  return crc32_gzip_refl (crc, data, size);
}

#else

/* zlib sweeps its hash table every 32 KiB, so on mostly empty rows a smaller one is faster. */
#define MEMORY_LEVEL 7

struct _SmDeflater
{
  z_stream stream;
};

SmDeflater *
sm_deflater_new (gboolean residuals)
{
  SmDeflater *deflater = g_new0 (SmDeflater, 1);

  if (deflateInit2 (&deflater->stream, Z_BEST_SPEED, Z_DEFLATED, MAX_WBITS, MEMORY_LEVEL,
                    residuals ? Z_RLE : Z_DEFAULT_STRATEGY) != Z_OK)
    g_error ("zlib is out of memory");

  return deflater;
}

void
sm_deflater_free (SmDeflater *deflater)
{
  deflateEnd (&deflater->stream);
  g_free (deflater);
}

static gboolean
step (SmDeflater *deflater, gboolean last)
{
  return deflate (&deflater->stream, last ? Z_FINISH : Z_NO_FLUSH) == Z_STREAM_END;
}

guint32
sm_crc32 (guint32 crc, gconstpointer data, gsize size)
{
  return size > 0 ? crc32_z (crc, data, size) : crc;
}

#endif

void
sm_deflater_add (SmDeflater   *deflater,
                 gconstpointer data,
                 guint         size,
                 gboolean      last,
                 GByteArray   *packed)
{
  gboolean ended;

  deflater->stream.next_in = (guint8 *) data;
  deflater->stream.avail_in = size;
  do
    {
      g_byte_array_set_size (packed, packed->len + OUTPUT_STEP);
      deflater->stream.next_out = packed->data + packed->len - OUTPUT_STEP;
      deflater->stream.avail_out = OUTPUT_STEP;
      ended = step (deflater, last);
      g_byte_array_set_size (packed, packed->len - deflater->stream.avail_out);
    }
  while (last ? ! ended : deflater->stream.avail_in > 0);
}

GBytes *
sm_deflate (gconstpointer data, gsize size)
{
  g_autoptr (SmDeflater) deflater = sm_deflater_new (FALSE);
  g_autoptr (GByteArray) packed = g_byte_array_new ();
  const guint8          *rest = data;

  for (; size > INPUT_STEP; size -= INPUT_STEP, rest += INPUT_STEP)
    sm_deflater_add (deflater, rest, INPUT_STEP, FALSE, packed);
  sm_deflater_add (deflater, rest, size, TRUE, packed);

  /* A copy, since the array has grown far past a small result. */
  return g_bytes_new (packed->data, packed->len);
}

GBytes *
sm_inflate (gconstpointer packed, gsize packed_size, gsize size)
{
  g_autoptr (GZlibDecompressor) inflater = g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_ZLIB);
  g_autofree guint8 *plain = size / MAX_INFLATION < packed_size ? g_try_malloc (size) : NULL;
  gsize              read, written;

  if (! plain ||
      g_converter_convert (G_CONVERTER (inflater), packed, packed_size, plain, size,
                           G_CONVERTER_INPUT_AT_END, &read, &written,
                           NULL) != G_CONVERTER_FINISHED ||
      written != size)
    return NULL;

  return g_bytes_new_take (g_steal_pointer (&plain), size);
}
