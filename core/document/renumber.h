/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Keeps clips on their frames when cells are cut off, added, removed or reordered. */

#pragma once

#include "core/document/record.h"

/* Cell i is the one that was numbered @old_cells[i], or a new one where that is -1. Clips with no
 * frames left go. So do those whose frames no longer follow each other, with a warning. */
void sm_record_renumber (SmRecord *record, const gint *old_cells, gint count, SmReport *report);

/* For frames that are layers, listed in @cells in the same way. Gives each new one the cell of the
 * frame before it. Returns the positions in an order that keeps each run together. */
guint *sm_record_group_frames (const SmRecord *record, gint *cells, guint count);

/* Makes @record describe a map of @width by @height, on which its sheet starts at @x, @y. Returns
 * where its sheet now lies, relative to the map: in whole cells, which cover the map. Only the
 * cells in the map's @extent are old ones. */
SmRect sm_record_reframe (SmRecord     *record,
                          gint          x,
                          gint          y,
                          gint          width,
                          gint          height,
                          const SmRect *extent,
                          SmReport     *report);
