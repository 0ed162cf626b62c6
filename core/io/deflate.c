/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/io/deflate.h"

#include <zlib.h>

guint32
sm_crc32 (guint32 crc, gconstpointer data, gsize size)
{
  return crc32_z (crc, data, size);
}

GBytes *
sm_deflate (gconstpointer data, gsize size)
{
  uLongf  packed_size = compressBound (size);
  guint8 *packed = g_malloc (packed_size);

  compress2 (packed, &packed_size, data, size, Z_BEST_SPEED);

  return g_bytes_new_take (g_realloc (packed, packed_size), packed_size);
}
