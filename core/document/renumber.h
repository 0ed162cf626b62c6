/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Keeps clips on their frames when cells are cut off, added, removed or reordered. */

#pragma once

#include "core/document/record.h"

/* @old_cells[i] is the old number of cell i, or -1 for a new cell. Clips that have no frames left
 * are removed. So are clips whose frames are no longer consecutive, with a warning. */
void sm_record_renumber (SmRecord *record, const gint *old_cells, gint count, SmReport *report);

/* For frames that are layers. @cells has the old cell of each, or -1 for a new frame, which is then
 * given the cell of the frame before it. Returns the frames' positions in an order that keeps each
 * run together. */
guint *sm_record_group_frames (const SmRecord *record, gint *cells, guint count);

/* Makes @record describe a map of @width by @height, on which the old sheet starts at @x, @y.
 * Returns where the new sheet lies relative to the map; it consists of whole cells that cover the
 * map. Only the cells within @extent count as old cells. */
SmRect sm_record_reframe (SmRecord     *record,
                          gint          x,
                          gint          y,
                          gint          width,
                          gint          height,
                          const SmRect *extent,
                          SmReport     *report);
