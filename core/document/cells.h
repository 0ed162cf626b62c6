/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The cells of a sheet as they are dressed, and which of them play one after another. */

#pragma once

#include "core/document/record.h"

typedef struct
{
  SmSheet sheet; /* of the map, complete, with every cell counted */
  gint    downscale;
  gint    width; /* of the finished sheet */
  gint    height;
  GArray *runs; /* of SmClip, each in one direction and with no name. Every cell is in one. */
} SmCells;

/* In @grid, give the map's size, the size of a frame (or 0), and the downscale in place of the
 * supersampling. The clips of @record are used only if it describes the same frames. */
void sm_cells_init (SmCells *cells, const SmSheet *grid, const SmRecord *record);

/* The cells of @whole in an @area of the map that is made of whole rows of cells. A run that
 * reaches out of it is cut short, and plays once. */
void sm_cells_init_part (SmCells *cells, const SmCells *whole, const SmRect *area);
void sm_cells_clear (SmCells *cells);

gint sm_cells_count_columns (const SmCells *cells);

/* Returns the rectangle of a @cell in the finished sheet. Cells do not overlap, and may be empty or
 * cut short by the sheet's edges. */
SmRect sm_cells_get (const SmCells *cells, gint cell);

/* Converts an @area of the map, made of whole rows of cells, to its place in the finished sheet. */
SmRect sm_cells_shrink_area (const SmCells *cells, const SmRect *area);

/* Cuts the map into areas of whole rows of cells, from the top down. Each area is as large as
 * possible without exceeding @pixels; where no area fits that limit, it is as small as possible.
 * With @whole_runs, no run is split between two areas. Returns an array of SmRect. */
GArray *sm_cells_divide (const SmCells *cells, gint64 pixels, gboolean whole_runs);
