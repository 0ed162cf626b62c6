/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Files through GIMP's own importers and exporters. A failure comes back as @error, and GIMP does
 * not show it as well. */

#pragma once

#include <libgimp/gimp.h>

/* The caller deletes the image. */
GimpImage *sm_image_load (GFile *file, GError **error);

/* Replaces @file atomically, in the format of its extension. WebP is lossless. With @animated,
 * the layers are the frames of a looping GIF or WebP, and for GIF @image becomes indexed. */
gboolean sm_image_export (GimpImage *image, GFile *file, gboolean animated, GError **error);

/* What a loaded @image shows, as one of its layers. A lone layer is left as it is, since
 * compositing loses hidden color. */
GimpDrawable *sm_image_merge_visible (GimpImage *image);
