/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Shows and edits a sheet's frame size, count and rate.
 *
 * Signals:
 *   edited (form, const SmSheet *grid)  a field that is 0 is to be found out anew
 */

#pragma once

#include <gtk/gtk.h>

#include "core/document/record.h"

#define SM_TYPE_GRID_FORM (sm_grid_form_get_type ())
G_DECLARE_FINAL_TYPE (SmGridForm, sm_grid_form, SM, GRID_FORM, GtkGrid)

GtkWidget *sm_grid_form_new (void);

/* Unless the frames are @cells of one sheet, only their rate can be edited. */
void sm_grid_form_show (SmGridForm *form, const SmSheet *sheet, gboolean cells);
