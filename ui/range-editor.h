/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Names ranges of a sheet's cells as clips: a list, beside a picture of the sheet to drag over.
 * Each edit sets the arguments "clips" and "play-once". */

#pragma once

#include <gtk/gtk.h>

#include "core/base/source.h"
#include "core/document/record.h"

#define SM_TYPE_RANGE_EDITOR (sm_range_editor_get_type ())
G_DECLARE_FINAL_TYPE (SmRangeEditor, sm_range_editor, SM, RANGE_EDITOR, GtkBox)

GtkWidget *sm_range_editor_new (GObject *config);

/* Shows a picture of @map, cut into cells by a completed @grid. */
void sm_range_editor_show_sheet (SmRangeEditor *editor, SmSource *map, const SmSheet *grid);

/* Lists the clips of @record, which has one direction, and leaves the arguments alone. */
void sm_range_editor_show_clips (SmRangeEditor *editor, const SmRecord *record);
