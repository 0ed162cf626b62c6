/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A dialog's rows: a label and a control for each option. */

#include <glib/gi18n-lib.h>

#include "ui/dialog-private.h"

static GtkWidget *
create_control (SmDialog *dialog, const SmOption *option)
{
  GObject *config = G_OBJECT (dialog->config);

  switch (option->kind)
    {
    case SM_OPTION_CHOICE:
      return gimp_prop_choice_combo_box_new (config, option->name);
    case SM_OPTION_INT:
      return gimp_prop_spin_button_new (config, option->name, 1, 8, 0);
    case SM_OPTION_DOUBLE:
      return option->maximum - option->minimum > 100
                 ? gimp_prop_spin_button_new (config, option->name, 1, 10, 2)
                 : gimp_prop_spin_button_new (config, option->name, 0.05, 0.25, 2);
    case SM_OPTION_ANGLE:
      return gimp_prop_spin_button_new (config, option->name, 15, 45, 0);
    case SM_OPTION_BOOLEAN:
      return gimp_prop_check_button_new (config, option->name, _ (option->label));
    case SM_OPTION_STRING:
      return gimp_prop_entry_new (config, option->name, -1);
    case SM_OPTION_PALETTE:
      return sm_palette_picker_new (config, option->name);
    case SM_OPTION_FILE:
    case SM_OPTION_FILE_OR_FOLDER:
    case SM_OPTION_FOLDER:
      return sm_file_entry_new (config, option);
    case SM_OPTION_DRAWABLE:
      return sm_layer_picker_new (config, option, dialog->filter);
    default:
      g_assert_not_reached ();
    }
}

static gboolean
hide_unset (GtkSpinButton *button)
{
  gdouble lowest = gtk_adjustment_get_lower (gtk_spin_button_get_adjustment (button));

  if (gtk_spin_button_get_value (button) != (lowest == -1 ? -1 : 0))
    return FALSE;

  gtk_entry_set_text (GTK_ENTRY (button), "");

  return TRUE;
}

/* An empty field would be read as 0. */
static gint
read_unset (GtkSpinButton *button, gdouble *value)
{
  *value = -1;

  return ! *gtk_entry_get_text (GTK_ENTRY (button)) &&
         gtk_adjustment_get_lower (gtk_spin_button_get_adjustment (button)) == -1;
}

GtkWidget *
sm_box_new (GtkOrientation orientation, gint spacing, gpointer child, ...)
{
  GtkWidget *box = gtk_box_new (orientation, spacing);
  va_list    children;

  va_start (children, child);
  for (; child; child = va_arg (children, gpointer))
    gtk_container_add (GTK_CONTAINER (box), child);
  va_end (children);

  return box;
}

GtkWidget *
sm_label_new (const gchar *text, gpointer control)
{
  return g_object_new (GTK_TYPE_LABEL, "label", text, "use-underline", TRUE, "xalign", 0.0,
                       "mnemonic-widget", control, NULL);
}

GtkWidget *
sm_button_new (const gchar *text, GCallback clicked, gpointer data)
{
  GtkWidget *button = gtk_button_new_with_mnemonic (text);

  g_signal_connect_swapped (button, "clicked", clicked, data);

  return button;
}

void
sm_dialog_insert_row (SmDialog    *dialog,
                      GtkWidget   *form,
                      gint         row,
                      const gchar *text,
                      GtkWidget   *control)
{
  GtkWidget *label = sm_label_new (text, control);

  if (! dialog->labels)
    dialog->labels = gtk_size_group_new (GTK_SIZE_GROUP_HORIZONTAL);

  gtk_size_group_add_widget (dialog->labels, label);
  gtk_grid_insert_row (GTK_GRID (form), row);
  gtk_grid_attach (GTK_GRID (form), label, 0, row, 1, 1);
  gtk_grid_attach (GTK_GRID (form), control, 1, row, 1, 1);
}

static void
add_row (SmDialog *dialog, GtkGrid *grid, gint row, const SmOption *option)
{
  GtkWidget *control = create_control (dialog, option);

  gtk_widget_set_tooltip_text (control, _ (option->blurb));
  gtk_widget_set_hexpand (control, TRUE);
  if (GTK_IS_ENTRY (control))
    gtk_entry_set_activates_default (GTK_ENTRY (control), TRUE);
  if (option->unset)
    gtk_entry_set_placeholder_text (GTK_ENTRY (control), _ (option->unset));
  if (option->unset && GTK_IS_SPIN_BUTTON (control))
    {
      g_signal_connect (control, "output", G_CALLBACK (hide_unset), NULL);
      g_signal_connect (control, "input", G_CALLBACK (read_unset), NULL);
    }

  if (option->kind == SM_OPTION_BOOLEAN)
    gtk_grid_attach (grid, control, 0, row, 2, 1);
  else
    sm_dialog_insert_row (dialog, GTK_WIDGET (grid), row, _ (option->label), control);
}

GtkWidget *
sm_dialog_form (SmDialog *dialog, const gchar *name, ...)
{
  GtkWidget *grid = g_object_new (GTK_TYPE_GRID, "row-spacing", SM_DIALOG_SPACING / 2,
                                  "column-spacing", 2 * SM_DIALOG_SPACING, NULL);
  va_list    names;

  va_start (names, name);
  for (gint row = 0; name; name = va_arg (names, const gchar *), row++)
    add_row (dialog, GTK_GRID (grid), row, sm_option_find (dialog->groups, name));
  va_end (names);

  return grid;
}

GtkWidget *
sm_dialog_style_form (SmDialog *dialog)
{
  return sm_dialog_form (dialog, "outline", "bands", "light-angle", "light-height", "palette",
                         "colors", NULL);
}

GtkWidget *
sm_form_with_heading (const gchar *heading, GtkWidget *form)
{
  g_autofree gchar *markup = g_markup_printf_escaped ("<b>%s</b>", heading);
  GtkWidget        *label =
      g_object_new (GTK_TYPE_LABEL, "label", markup, "use-markup", TRUE, "xalign", 0.0, NULL);

  return sm_box_new (GTK_ORIENTATION_VERTICAL, SM_DIALOG_SPACING / 2, label, form, NULL);
}

GtkWidget *
sm_dialog_lookup_form (SmDialog *dialog)
{
  GtkWidget *skin;
  GtkWidget *map;

  g_clear_object (&dialog->labels);
  skin = sm_dialog_form (dialog, "coordinates", "gradient-width", "gradient-height", "origin",
                         "skin-bounds", "wrap", "sampling", NULL);
  g_clear_object (&dialog->labels);
  map = sm_dialog_form (dialog, "coverage", "edges", "transfer", "repair", "downscale",
                        "frame-width", "frame-height", NULL);
  g_clear_object (&dialog->labels);

  return sm_box_new (GTK_ORIENTATION_HORIZONTAL, 3 * SM_DIALOG_SPACING,
                     sm_form_with_heading (_ ("How the skin is read"), skin),
                     sm_form_with_heading (_ ("How the map was made"), map), NULL);
}
