/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Shows and edits a sheet's frame size, count and rate. */

#pragma once

#include <gtk/gtk.h>

#include "core/document/record.h"

/* A field of @grid that is 0 is to be found out anew. */
typedef void (*SmGridFunc) (gpointer data, const SmSheet *grid);

typedef struct
{
  GtkWidget     *widget; /* a GtkGrid */
  GtkSpinButton *width;
  GtkSpinButton *height;
  GtkSpinButton *count;
  GtkSpinButton *fps;
  SmGridFunc     edited;
  gpointer       data;
  gboolean       cells;
  gboolean       updating;
} SmGridForm;

/* @form must outlive its widget. */
void sm_grid_form_init (SmGridForm *form, SmGridFunc edited, gpointer data);

/* Unless the frames are @cells of one sheet, only their rate can be edited. */
void sm_grid_form_show (SmGridForm *form, const SmSheet *sheet, gboolean cells);
