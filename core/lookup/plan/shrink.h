/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/base/raster.h"

/* The map pixels that the result's pixels in @rect draw on, before clipping to their frame. */
SmRect sm_shrink_reach (const SmRect *rect, gint factor);

/* Shrinks four-channel @pixels, which cover @area, to @rect of the result through a
 * Blackman-Harris window three result pixels wide. Weights are normalized within @area. */
gfloat *sm_shrink (const gfloat *pixels, const SmRect *area, const SmRect *rect, gint factor);
