/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Private copies of the artist's pixels, each made by one request to GIMP. A copy is a layer of
 * *@workspace that is not inserted, so no list of layers shows it. The caller deletes the copy, and
 * in the end the workspace, which starts as NULL. A copy of something that is gone is NULL. */

#pragma once

#include <libgimp/gimp.h>

#include "core/base/raster.h"

/* If @filtered, with its non-destructive filters merged. */
GimpLayer *sm_snapshot_drawable (GimpImage   **workspace,
                                 GimpImage    *image,
                                 GimpDrawable *drawable,
                                 gboolean      filtered);

/* Where one of these holds, a copy may be made by way of a duplicate of the whole image. */
gboolean sm_drawable_has_filters (GimpDrawable *drawable);
gboolean sm_image_shows_result (GimpImage *image);

/* To be called after asking for what an image or a group shows. GIMP then composites at once
 * whatever was waiting, such as an undo, but tells the canvas only to repaint at the next flush.
 * The flush of that undo is over, so without this the canvas would keep the stroke. */
void sm_canvases_catch_up (void);

/* Leaves out top-level layers that are marked as results. The copy may have an offset, a mask and
 * an opacity. */
GimpLayer *sm_snapshot_image (GimpImage **workspace, GimpImage *image);

/* As sm_pixels_read_color(), but with @drawable's filters or, if @whole_image, of all that its
 * image shows. */
SmRaster *sm_snapshot_read (GimpDrawable *drawable,
                            gboolean      whole_image,
                            const SmRect *rect,
                            const Babl   *space,
                            GError      **error);
