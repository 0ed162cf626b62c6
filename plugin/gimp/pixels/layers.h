/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Finding and describing the user's layers. */

#pragma once

#include <libgimp/gimp.h>

#include "core/base/raster.h"

/* FALSE for a layer that has been deleted, even if undo could bring it back. */
gboolean sm_drawable_exists (GimpDrawable *drawable);

/* For a floating selection, the layer that it floats on, or on whose mask it does. Anything else,
 * NULL too, is returned as it is. */
GimpDrawable *sm_drawable_under_floating (GimpDrawable *drawable);

/* Its place in its image. */
SmRect sm_drawable_bounds (GimpDrawable *drawable);

/* Its image's canvas, relative to it. */
SmRect sm_drawable_canvas (GimpDrawable *drawable);

/* Its name without a file extension, for naming what is made from it. */
gchar *sm_drawable_stem (GimpDrawable *drawable);
gchar *sm_name_stem (const gchar *layer_name);

/* The layers of @image from the top, each group followed by its children. */
GPtrArray *sm_image_list_layers (GimpImage *image);

/* The layers beside @item, itself included, from the top. */
GimpItem **sm_item_list_siblings (GimpItem *item);

/* A result is marked, so that it is not later taken for a skin or a frame. */
void     sm_layer_mark_result (GimpLayer *layer);
gboolean sm_drawable_is_result (GimpDrawable *drawable);

/* Puts the layer's name before the message of @error, and returns FALSE. */
gboolean sm_drawable_prefix_error (GimpDrawable *drawable, GError **error);
