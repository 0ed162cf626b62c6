/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A picture of a sheet with its cells numbered, on which the user drags over a run of cells. It
 * takes the size that its cells need, so it belongs in a scrolled window.
 *
 * Signals:
 *   picked (picker, gint first, gint last)
 */

#pragma once

#include <gtk/gtk.h>

#include "core/base/source.h"
#include "core/document/record.h"

#define SM_TYPE_CELL_PICKER (sm_cell_picker_get_type ())
G_DECLARE_FINAL_TYPE (SmCellPicker, sm_cell_picker, SM, CELL_PICKER, GtkDrawingArea)

/* Reads the stored values of @map once. @grid is complete. */
void sm_cell_picker_show (SmCellPicker *picker, SmSource *map, const SmSheet *grid);
void sm_cell_picker_mark (SmCellPicker *picker, gint first, gint last);
