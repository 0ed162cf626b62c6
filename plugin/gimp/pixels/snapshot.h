/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The one way to read what a layer or an image shows. Where that takes a private copy, GIMP makes
 * it in one request. */

#pragma once

#include <libgimp/gimp.h>

#include "core/base/source.h"

typedef enum
{
  SM_SHOWING_LAYER,  /* with its filters and any floating selection on it */
  SM_SHOWING_SKIN,   /* the same, but without the guides and other results in a group */
  SM_SHOWING_IMAGE,  /* all that its image shows but for those; the drawable may be NULL */
  SM_SHOWING_STORED, /* its own pixels alone */
} SmShowing;

/* The copy is a layer of *@workspace that is not inserted, so no list of layers shows it. It may
 * have an offset, a mask and an opacity. The caller deletes the copy, and in the end the workspace,
 * which starts as NULL. A copy of something that is gone is NULL. */
GimpLayer *sm_snapshot_take (GimpImage   **workspace,
                             GimpImage    *image,
                             GimpDrawable *drawable,
                             SmShowing     showing);

/* Whether a copy is made by way of a duplicate of the whole image. */
gboolean sm_snapshot_needs_twin (GimpImage *image, GimpDrawable *drawable, SmShowing showing);

/* A private duplicate of @image, or NULL. The caller discards it. */
GimpImage *sm_twin_new (GimpImage *image);

/* The layer of @twin that is the copy of @layer; or NULL. */
GimpDrawable *sm_twin_find_layer (GimpImage *twin, GimpImage *image, GimpDrawable *layer);

gboolean sm_drawable_has_filters (GimpDrawable *drawable);

/* To be called after asking for what an image or a group shows. GIMP then composites at once
 * whatever was waiting, such as an undo, but tells the canvas only to repaint at the next flush.
 * The flush of that undo is over, so without this the canvas would keep the stroke. */
void sm_canvases_catch_up (void);

/* As sm_pixels_open_color(), of what shows in a @rect of @image, which must outlive the source. */
SmSource *sm_snapshot_open (GimpImage    *image,
                            GimpDrawable *drawable,
                            SmShowing     showing,
                            const SmRect *rect,
                            const Babl   *space,
                            GError      **error);

/* The same in memory, for a @rect that is relative to @drawable. */
SmRaster *sm_snapshot_read (GimpDrawable *drawable,
                            SmShowing     showing,
                            const SmRect *rect,
                            const Babl   *space,
                            GError      **error);
