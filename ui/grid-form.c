/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/grid-form.h"

#include <glib/gi18n-lib.h>

#include "core/document/grid.h"
#include "ui/dialog.h"

#define MAX_FPS 1000

static void
on_value_changed (GtkSpinButton *spin, SmGridForm *form)
{
  SmSheet grid = { .fps = gtk_spin_button_get_value (form->fps) };

  if (form->updating)
    return;

  if (form->cells)
    {
      grid.frame_width = gtk_spin_button_get_value_as_int (form->width);
      grid.frame_height = gtk_spin_button_get_value_as_int (form->height);
      if (spin != form->width && spin != form->height)
        grid.frame_count = gtk_spin_button_get_value_as_int (form->count);
    }
  form->edited (form->data, &grid);
}

static void
on_reset (SmGridForm *form)
{
  form->edited (form->data, &(SmSheet) { 0 });
}

static void
show_value (GtkSpinButton *spin, gint value, gint maximum, gboolean editable)
{
  gtk_spin_button_set_range (spin, 1, maximum);
  gtk_spin_button_set_value (spin, value);
  gtk_widget_set_sensitive (GTK_WIDGET (spin), editable);
}

void
sm_grid_form_show (SmGridForm *form, const SmSheet *sheet, gboolean cells)
{
  form->cells = cells;
  form->updating = TRUE;
  show_value (form->width, sheet->frame_width, sheet->width, cells);
  show_value (form->height, sheet->frame_height, sheet->height, cells);
  show_value (form->count, sheet->frame_count, sm_grid_count_cells (sheet), cells);
  gtk_spin_button_set_value (form->fps, sheet->fps);
  form->updating = FALSE;
}

static GtkSpinButton *
add_field (SmGridForm *form, gint index, const gchar *text, const gchar *tooltip)
{
  GtkWidget *spin = gtk_spin_button_new_with_range (1, MAX_FPS, 1);

  gtk_widget_set_tooltip_text (spin, tooltip);
  gtk_widget_set_hexpand (spin, TRUE);
  gtk_entry_set_width_chars (GTK_ENTRY (spin), 5);
  gtk_grid_attach (GTK_GRID (form->widget), sm_label_new (text, spin), index / 2 * 2, index % 2, 1,
                   1);
  gtk_grid_attach (GTK_GRID (form->widget), spin, index / 2 * 2 + 1, index % 2, 1, 1);
  g_signal_connect (spin, "value-changed", G_CALLBACK (on_value_changed), form);

  return GTK_SPIN_BUTTON (spin);
}

void
sm_grid_form_init (SmGridForm *form, SmGridFunc edited, gpointer data)
{
  GtkWidget *reset = sm_button_new (_ ("G_uess"), G_CALLBACK (on_reset), form);

  *form = (SmGridForm) { .edited = edited, .data = data, .updating = TRUE };
  form->widget = g_object_new (GTK_TYPE_GRID, "row-spacing", 3, "column-spacing", 12, NULL);
  form->width = add_field (form, 0, _ ("_Width"), _ ("The size of one frame, in the map’s pixels"));
  form->height =
      add_field (form, 1, _ ("H_eight"), _ ("The size of one frame, in the map’s pixels"));
  form->count = add_field (form, 2, _ ("Cou_nt"), _ ("How many cells of the sheet are in use"));
  form->fps = add_field (form, 3, _ ("Rate"), _ ("Frames per second"));
  gtk_spin_button_set_digits (form->fps, 2);
  gtk_spin_button_set_range (form->fps, 0.01, MAX_FPS);

  gtk_widget_set_tooltip_text (reset, _ ("Go back to what the map records or its pixels suggest"));
  gtk_widget_set_focus_on_click (reset, FALSE);
  gtk_grid_attach (GTK_GRID (form->widget), reset, 3, 2, 1, 1);
}
