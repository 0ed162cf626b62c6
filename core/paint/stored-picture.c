/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/paint/stored-picture.h"

/* Bytes from one packed byte, which is the most that the deflate format allows. */
#define MAX_INFLATION 1032

void
sm_stored_picture_describe (JsonObject *object, const SmRaster *picture)
{
  json_object_set_int_member (object, "width", picture->width);
  json_object_set_int_member (object, "height", picture->height);
  json_object_set_int_member (object, "bits", 8 << picture->depth);
  json_object_set_boolean_member (object, "linear", picture->linear);
}

SmRaster *
sm_stored_picture_unpack (JsonObject *object, const guint8 *packed, gsize size)
{
  gint64  width = sm_json_int (object, "width", 0), height = sm_json_int (object, "height", 0);
  gint64  bits = sm_json_int (object, "bits", 0);
  SmDepth depth = bits == 8 ? SM_DEPTH_U8 : bits == 16 ? SM_DEPTH_U16 : SM_DEPTH_FLOAT;
  g_autoptr (GZlibDecompressor) inflater = g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_ZLIB);
  g_autoptr (SmRaster)          picture = NULL;
  gsize                         read, written;

  if (bits != 8 << depth || MIN (width, height) <= 0 || MAX (width, height) > G_MAXINT ||
      (guint64) (width * height) > size * MAX_INFLATION / sm_depth_pixel_size (depth))
    return NULL;

  picture = sm_raster_new (width, height, depth, NULL);
  if (! picture ||
      g_converter_convert (G_CONVERTER (inflater), packed, size, picture->data,
                           sm_raster_size (picture), G_CONVERTER_INPUT_AT_END, &read, &written,
                           NULL) != G_CONVERTER_FINISHED ||
      written != sm_raster_size (picture))
    return NULL;

  picture->linear = sm_json_boolean (object, "linear", FALSE);

  return g_steal_pointer (&picture);
}
