/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A model's images. Any thread may decode one, so this does not go through GIMP's loaders. */

#pragma once

#include <gio/gio.h>

#include "core/base/raster.h"

/* At most one of the two is set. */
typedef struct
{
  GBytes *bytes; /* an encoded image that the model's file holds */
  GFile  *file;  /* an image that it refers to */
} SmTexture;

/* 8-bit sRGB, from PNG, JPEG, WebP, TGA, BMP, TIFF or GIF. */
SmRaster *sm_texture_decode (const SmTexture *texture, GError **error);

void sm_texture_clear (SmTexture *texture);

static inline gboolean
sm_texture_is_set (const SmTexture *texture)
{
  return texture->bytes || texture->file;
}

/* Spreads the texels of an 8-bit @raster that are not clear over the clear ones, up to @distance,
 * so that a filter finds color beyond an edge. @labels, one for each texel, spread too if given. */
gboolean sm_texture_pad (SmRaster *raster, gint32 *labels, gint distance, GError **error);
