/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The frames of a sheet: equal cells with no margins, in reading order. */

#pragma once

#include "core/base/raster.h"
#include "core/document/record.h"

/* Where the frame size or frame count of @sheet is 0, detects it from the stored values of @map.
 * Values that are given are clamped to the map. A map that shows no grid is one frame. If all are
 * given, only the size of @map is read. */
void sm_grid_complete (SmSheet *sheet, const SmRaster *map);

/* How many frames fit on a completed @sheet, used or not. */
gint sm_grid_count_cells (const SmSheet *sheet);

/* A frame of a completed @sheet, in a result that is @downscale times smaller. Never empty. */
SmRect sm_grid_frame (const SmSheet *sheet, gint frame, gint downscale);
