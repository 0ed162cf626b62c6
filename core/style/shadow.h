/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The shadow on the ground, as pixel art has it. */

#pragma once

#include "core/base/raster.h"

/* Turns a soft 8-bit @shadow, which is at most @alpha, into one of that alpha and a hard edge. With
 * @rounds, that edge has no nubs, notches or spurs. Two pixels around each frame must be empty. */
void sm_clean_shadow (SmRaster *shadow, guint8 alpha, gboolean rounds);
