/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Saves frames as an animated GIF or WebP, through GIMP's own exporters. */

#pragma once

#include <gio/gio.h>

#include "core/base/raster.h"
#include "core/document/clock.h"

#define SM_ANIMATION_MAX_FRAMES 4096

/* Returns a frame in 8-bit sRGB. All have one size. */
typedef SmRaster *(*SmDrawFrameFunc) (gint frame, gpointer data, GError **error);

/* Saves one period of @clock, as a loop if it is scrubbing. The file's extension picks the format.
 */
gboolean sm_animation_save (GFile          *file,
                            const SmClock  *clock,
                            SmDrawFrameFunc draw,
                            gpointer        data,
                            GError        **error);
