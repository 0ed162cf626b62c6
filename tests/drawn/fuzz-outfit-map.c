/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A libFuzzer target for a character's learned map. An input is the stored form with its words not
 * yet packed, so that changes reach them. A map that is accepted must complete an outfit. */

#include "core/drawn/outfit-map.h"
#include "core/io/deflate.h"

#define HEADER_SIZE 20

int LLVMFuzzerTestOneInput (const guint8 *data, gsize size);

static GBytes *
store (const guint8 *data, gsize size)
{
  gsize              head = MIN (size, HEADER_SIZE);
  g_autoptr (GBytes) packed = sm_deflate (data + head, size - head);
  GByteArray        *bytes = g_byte_array_new ();

  g_byte_array_append (bytes, data, head);
  g_byte_array_append (bytes, g_bytes_get_data (packed, NULL), g_bytes_get_size (packed));

  return g_byte_array_free_to_bytes (bytes);
}

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  static const gint       art[2] = { 6, 2 };
  g_autoptr (GBytes)      bytes = store (data, size);
  g_autoptr (GError)      error = NULL;
  g_autoptr (SmOutfitMap) map = sm_outfit_map_unpack (bytes, art, &error);
  g_autoptr (SmRaster)    body = sm_raster_new (art[0], art[1], SM_DEPTH_U8, NULL);
  g_autoptr (SmRaster)    outfit = sm_raster_new (art[0], art[1], SM_DEPTH_U8, NULL);

  g_assert (! map != ! error);
  if (! map)
    return 0;

  sm_raster_fill (body, (const gfloat[]) { 1, 0, 0, 1 });
  memcpy (outfit->data, data + size - sm_raster_size (outfit), sm_raster_size (outfit));
  for (SmOutfitView view = SM_OUTFIT_WORN; view <= SM_OUTFIT_MENDED; view++)
    sm_raster_unref (sm_outfit_complete (map, body, outfit, view, NULL));

  return 0;
}
