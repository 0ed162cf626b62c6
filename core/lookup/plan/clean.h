/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The map as the plan understands it, for showing and for handing on. */

#pragma once

#include "core/lookup/plan/lookup.h"

typedef enum
{
  SM_MARK_NONE,
  SM_MARK_REPAIRED,
  SM_MARK_OUTSIDE, /* outside the skin, or not a number */
} SmMark;

/* Returns a float raster of the map's size: red and green are the mended position on the skin,
 * wrapped, 0 to 1 from its top left; blue is coverage; alpha is an SmMark. A pixel that blends
 * two islands takes the one that it holds most of. */
SmRaster *sm_map_clean (const SmLookup *lookup, SmRaster *map, GError **error);

/* The same for the rows from @top to @bottom, which lie in one row of frames. */
SmRaster *
sm_map_clean_rows (const SmLookup *lookup, SmSource *map, gint top, gint bottom, GError **error);
