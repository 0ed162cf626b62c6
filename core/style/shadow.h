/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The shadow on the ground, as pixel art has it. */

#pragma once

#include "core/base/raster.h"

/* Gives a soft 8-bit @shadow, whose alpha is at most @alpha, a hard edge and that alpha throughout.
 * With @rounds, the edge has no nubs, notches or spurs. The two pixels around each frame must be
 * empty. */
void sm_clean_shadow (SmRaster *shadow, guint8 alpha, gboolean rounds);
