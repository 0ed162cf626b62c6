/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The frames of the finished sheet, and which follow which. */

#pragma once

#include "core/plan/lookup.h"

/* A clip in one direction. */
typedef struct
{
  gint     first;
  gint     count;
  gboolean loop;
} SmCellRun;

typedef struct
{
  SmSheet sheet; /* of the map, complete, with every cell counted */
  gint    downscale;
  gint    width; /* of the finished sheet */
  gint    height;
  GArray *runs; /* of SmCellRun; each cell is in one */
} SmCells;

/* For a map of @width by @height. @record may be NULL. */
void sm_cells_init (SmCells        *cells,
                    const SmLookup *lookup,
                    const SmRecord *record,
                    gint            width,
                    gint            height);
void sm_cells_clear (SmCells *cells);

/* In the finished sheet. Cells do not overlap, and may be empty or cut short by its edges. */
SmRect sm_cells_get (const SmCells *cells, gint cell);
