/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The UV gradient from which maps are rendered. */

#pragma once

#include "core/base/raster.h"
#include "core/lookup/options.h"

/* Fills @rows with the rows from @y on of a gradient @height high. At 8 bits red and green are
 * the column and row; deeper, they are the pixel's center as a fraction of the size. */
void sm_gradient_fill (SmRaster *rows, gint y, gint height, SmOrigin origin);
