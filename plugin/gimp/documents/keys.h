/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What Color Key and Map from Key share. */

#pragma once

#include <libgimp/gimp.h>

#include "core/base/raster.h"

/* A layer's own colors as bytes, whatever its mask and opacity, so that a frame faded for onion
 * skinning still matches. @rect may be NULL. */
SmRaster *sm_key_read (GimpDrawable *drawable, const SmRect *rect, GError **error);

/* A key is marked, so that Map from Key finds it. */
void     sm_layer_mark_key (GimpLayer *layer);
gboolean sm_drawable_is_key (GimpDrawable *drawable);
