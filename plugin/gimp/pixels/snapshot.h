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
  SM_SHOWING_IMAGE,  /* all that its image shows, minus guides and results; drawable may be NULL */
  SM_SHOWING_STORED, /* its own pixels alone */
} SmShowing;

/* Returns a copy, as a layer of *@workspace that is not inserted, so that no list of layers shows
 * it. The copy may have an offset, a mask and an opacity. *@workspace starts as NULL. The caller
 * deletes each copy, and finally the workspace. Returns NULL if the original is gone. */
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

/* Call this after asking for what an image or a group shows. That request makes GIMP composite any
 * pending change at once, such as an undo, but the canvas repaints only at the next flush. The
 * undo's own flush is already over, so without this call the canvas would keep showing the undone
 * stroke. */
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
