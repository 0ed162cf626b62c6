/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Changes layers that are in the user's image, in one undo step, whatever is locked or selected. */

#pragma once

#include <libgimp/gimp.h>

#include "core/base/source.h"

typedef struct
{
  GimpImage  *image;
  GimpLayer **selected; /* these are selected again at the end */

  /* Private */
  GimpChannel *selection;
  GPtrArray   *locked[4];
  gboolean     components[4];
} SmRewrite;

/* Anchors any floating selection, and lifts all locks and the selection until the end. */
SmRewrite sm_rewrite_begin (GimpImage *image);
void      sm_rewrite_end (SmRewrite *rewrite);

/* Call the next three only between sm_rewrite_begin() and sm_rewrite_end(). */

/* Grows the canvas to hold @rect. Returns how far all layers have moved in x and y. */
SmRect sm_image_make_room (GimpImage *image, const SmRect *rect);

/* Gives @layer new @bounds. Its pixels stay where they are in the image. */
void sm_layer_set_bounds (GimpLayer *layer, const SmRect *bounds);

/* Writes 8-bit sRGB @pixels, which are in memory, at @x, @y of the image. They must lie within the
 * layer and the canvas. Only the blocks of size @cell that differ are written, since undo keeps a
 * copy of all that is written. */
void sm_layer_rewrite (GimpLayer *layer, gint x, gint y, SmSource *pixels, const gint cell[2]);
