/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A model's images. Any thread may decode one, so this does not go through GIMP's loaders. */

#pragma once

#include <gio/gio.h>

#include "core/base/raster.h"

/* A reader sets the bytes or the path. The builder then turns a path into bytes or a failure. */
typedef struct
{
  GBytes *bytes;   /* an encoded image */
  gchar  *path;    /* by which the model refers to an image that it does not hold */
  GError *failure; /* why that could not be read */
} SmTexture;

/* 8-bit sRGB, from PNG, JPEG, WebP, TGA, BMP, TIFF or GIF. */
SmRaster *sm_texture_decode (const SmTexture *texture, GError **error);

void sm_texture_clear (SmTexture *texture);

static inline gboolean
sm_texture_is_set (const SmTexture *texture)
{
  return texture->bytes || texture->path;
}

/* Spreads the texels of an 8-bit @raster that are not clear over the clear ones, up to @distance,
 * so that a filter finds color beyond an edge. @labels, one for each texel, spread too if given. */
gboolean sm_texture_pad (SmRaster *raster, gint32 *labels, gint distance, GError **error);
