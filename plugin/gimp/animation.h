/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Saves frames as an animated GIF or WebP, through GIMP's own exporters. */

#pragma once

#include <gio/gio.h>

#include "core/sheet/clock.h"
#include "core/sheet/grid.h"

#define SM_ANIMATION_MAX_FRAMES 4096

/* Saves one period of @clock, as a loop if it is scrubbing. @sprites is 8-bit sRGB, and @downscale
 * times smaller than @sheet. The file's extension picks the format. */
gboolean sm_animation_save (GFile          *file,
                            const SmRaster *sprites,
                            const SmSheet  *sheet,
                            gint            downscale,
                            const SmClock  *clock,
                            GError        **error);
