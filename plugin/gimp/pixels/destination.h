/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Where results go. Layers are filled before they enter an image, so a run that fails or is
 * canceled leaves the user's image as it was. */

#pragma once

#include <libgimp/gimp.h>

#include "core/base/option.h"
#include "core/base/raster.h"

typedef enum
{
  SM_DESTINATION_AUTO,
  SM_DESTINATION_NEW_LAYER,
  SM_DESTINATION_NEW_IMAGE,
} SmDestination;

extern const SmChoice sm_destination_choices[];

/* The table row, for a field at @offset. */
#define SM_DESTINATION_OPTION(offset)                                                              \
  { "destination",                                                                                 \
    N_ ("Res_ult"),                                                                                \
    N_ ("Automatic adds a layer where the image can hold the result without loss, and otherwise "  \
        "makes a new image"),                                                                      \
    SM_OPTION_CHOICE,                                                                              \
    offset,                                                                                        \
    sm_destination_choices }

/* An RGB image with no profile, with undo off until it is committed. For stored values to
 * survive GIMP's exports, an integer image must be non-linear and a float one linear. */
GimpImage *sm_image_new (gint width, gint height, SmDepth depth, gboolean linear);

/* A transparent layer for @image, not yet inserted. */
GimpLayer *sm_layer_new (GimpImage *image, const gchar *name, const SmRect *bounds);

/* The same with pixels, and its top left at @x, @y. See pixels.h for the two kinds. */
GimpLayer *sm_layer_new_color (GimpImage      *image,
                               const gchar    *name,
                               gint            x,
                               gint            y,
                               const SmRaster *color,
                               const Babl     *space);
GimpLayer *
sm_layer_new_stored (GimpImage *image, const gchar *name, gint x, gint y, const SmRaster *values);

/* Whether @image, which may be NULL, is RGB and holds such color without loss. */
gboolean sm_image_holds (GimpImage *image, SmDepth depth, gboolean linear);

/* Inserts @layer right above @sibling, or at the top if @sibling is NULL or in another image. */
void sm_image_insert_above (GimpImage *image, GimpLayer *layer, GimpDrawable *sibling);
