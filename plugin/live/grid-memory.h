/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The frame size, count and rate that the artist last set for a map. They are kept on its image: a
 * parasite on the layer would be a step in the artist's history. */

#pragma once

#include "core/document/record.h"
#include "plugin/live/sheet-monitor.h"

void sm_grid_remember (const SmMapPlace *map, const SmSheet *grid);

/* Fills what @sheet leaves open with what is remembered, and failing that with what is @recorded.
 */
void sm_grid_recall (const SmMapPlace *map, const SmSheet *recorded, SmSheet *sheet);
