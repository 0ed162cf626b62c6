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

/* The next three are for the time between those two. */

/* Grows the canvas to hold @rect. Returns how far all layers have moved in x and y. */
SmRect sm_image_make_room (GimpImage *image, const SmRect *rect);

/* Its pixels stay where they are in the image. */
void sm_layer_set_bounds (GimpLayer *layer, const SmRect *bounds);

/* Puts 8-bit sRGB @pixels, which are in memory, at @x, @y of the image. That must be on the layer
 * and the canvas. Only the blocks of size @cell that differ are written, since undo keeps those. */
void sm_layer_rewrite (GimpLayer *layer, gint x, gint y, SmSource *pixels, const gint cell[2]);
