/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/dialog.h"

#include <glib/gi18n-lib.h>

#include "core/map/options.h"
#include "ui/file-entry.h"
#include "ui/layer-picker.h"

#define SPACING 6

static void
show_help (const gchar *help_id, gpointer window)
{
  GimpProcedure *procedure = g_object_get_data (window, "skinmap-procedure");
  GtkWidget     *help =
      gtk_message_dialog_new (window, GTK_DIALOG_MODAL, GTK_MESSAGE_INFO, GTK_BUTTONS_CLOSE, "%s",
                              gimp_procedure_get_blurb (procedure));

  gtk_message_dialog_format_secondary_text (GTK_MESSAGE_DIALOG (help), "%s",
                                            gimp_procedure_get_help (procedure));
  gtk_dialog_run (GTK_DIALOG (help));
  gtk_widget_destroy (help);
}

SmDialog *
sm_dialog_new (GimpProcedure *procedure, GimpProcedureConfig *config, const SmOptionGroup *groups)
{
  SmDialog         *dialog = g_new0 (SmDialog, 1);
  GtkWidget        *columns;
  g_autofree gchar *title = gimp_strip_uline (gimp_procedure_get_menu_label (procedure));
  gchar            *ellipsis = g_strrstr (title, "…");

  if (ellipsis)
    *ellipsis = '\0';

  gimp_ui_init ("skinmap");

  /* gimp_procedure_dialog_new() would send Help to GIMP's manual, which has no page for us. */
  dialog->window =
      g_object_new (GIMP_TYPE_PROCEDURE_DIALOG, "procedure", procedure, "config", config, "title",
                    title, "role", gimp_procedure_get_name (procedure), "help-func", show_help,
                    "help-id", gimp_procedure_get_help_id (procedure), NULL);
  g_object_set_data (G_OBJECT (dialog->window), "skinmap-procedure", procedure);
  gimp_window_set_transient (GTK_WINDOW (dialog->window));

  dialog->config = config;
  dialog->groups = groups;
  dialog->content = gtk_box_new (GTK_ORIENTATION_VERTICAL, SPACING);
  columns = g_object_new (GTK_TYPE_BOX, "spacing", 3 * SPACING, "border-width", SPACING, "visible",
                          TRUE, NULL);
  gtk_box_pack_start (GTK_BOX (columns), dialog->content, TRUE, TRUE, 0);
  gtk_box_pack_start (GTK_BOX (gtk_dialog_get_content_area (GTK_DIALOG (dialog->window))), columns,
                      TRUE, TRUE, 0);

  return dialog;
}

void
sm_dialog_free (SmDialog *dialog)
{
  gtk_widget_destroy (dialog->window);
  g_clear_object (&dialog->labels);
  g_free (dialog);

  /* Takes the window off the screen now: no main loop runs during the work. */
  gdk_display_sync (gdk_display_get_default ());
}

static GtkWidget *
create_control (GObject *config, const SmOption *option)
{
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
    case SM_OPTION_BOOLEAN:
      return gimp_prop_check_button_new (config, option->name, _ (option->label));
    case SM_OPTION_STRING:
      return gimp_prop_entry_new (config, option->name, -1);
    case SM_OPTION_FILE:
    case SM_OPTION_FILE_OR_FOLDER:
    case SM_OPTION_FOLDER:
      return sm_file_entry_new (config, option);
    case SM_OPTION_DRAWABLE:
      return sm_layer_picker_new (config, option);
    default:
      g_assert_not_reached ();
    }
}

static void
add_row (SmDialog *dialog, GtkGrid *grid, gint row, const SmOption *option)
{
  GtkWidget *control = create_control (G_OBJECT (dialog->config), option);
  GtkWidget *label;

  gtk_widget_set_tooltip_text (control, _ (option->blurb));
  gtk_widget_set_hexpand (control, TRUE);
  if (GTK_IS_ENTRY (control))
    gtk_entry_set_activates_default (GTK_ENTRY (control), TRUE);

  if (option->kind == SM_OPTION_BOOLEAN)
    {
      gtk_grid_attach (grid, control, 0, row, 2, 1);
      return;
    }

  if (! dialog->labels)
    dialog->labels = gtk_size_group_new (GTK_SIZE_GROUP_HORIZONTAL);

  label = gtk_label_new_with_mnemonic (_ (option->label));
  gtk_label_set_xalign (GTK_LABEL (label), 0);
  gtk_label_set_mnemonic_widget (GTK_LABEL (label), control);
  gtk_size_group_add_widget (dialog->labels, label);
  gtk_grid_attach (grid, label, 0, row, 1, 1);
  gtk_grid_attach (grid, control, 1, row, 1, 1);
}

GtkWidget *
sm_dialog_form (SmDialog *dialog, const gchar *name, ...)
{
  GtkWidget *grid =
      g_object_new (GTK_TYPE_GRID, "row-spacing", SPACING / 2, "column-spacing", 2 * SPACING, NULL);
  va_list names;

  va_start (names, name);
  for (gint row = 0; name; name = va_arg (names, const gchar *), row++)
    add_row (dialog, GTK_GRID (grid), row, sm_option_find (dialog->groups, name));
  va_end (names);

  return grid;
}

GtkWidget *
sm_dialog_lookup_form (SmDialog *dialog)
{
  GtkWidget *columns = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 3 * SPACING);

  g_clear_object (&dialog->labels);
  gtk_container_add (GTK_CONTAINER (columns),
                     sm_dialog_form (dialog, "coordinates", "gradient-width", "gradient-height",
                                     "origin", "skin-bounds", "wrap", "sampling", NULL));
  g_clear_object (&dialog->labels);
  gtk_container_add (GTK_CONTAINER (columns),
                     sm_dialog_form (dialog, "coverage", "edges", "transfer", "repair", "downscale",
                                     "frame-width", "frame-height", NULL));
  g_clear_object (&dialog->labels);

  return columns;
}

GtkWidget *
sm_dialog_fold (GtkWidget *child)
{
  GtkWidget *expander = gtk_expander_new_with_mnemonic (_ ("More O_ptions"));

  gtk_expander_set_resize_toplevel (GTK_EXPANDER (expander), TRUE);
  gtk_widget_set_margin_top (child, SPACING);
  gtk_container_add (GTK_CONTAINER (expander), child);

  return expander;
}

static void
shrink_to_fit (GtkWindow *window)
{
  gint height;

  gtk_window_get_size (window, NULL, &height);
  gtk_window_resize (window, 1, height);
}

static gboolean
has_lookup_settings (GObject *config)
{
  for (const SmOption *option = sm_lookup_options; option->name; option++)
    {
      GParamSpec *spec = g_object_class_find_property (G_OBJECT_GET_CLASS (config), option->name);
      g_auto (GValue) value = G_VALUE_INIT;

      if (! spec)
        return FALSE;

      g_object_get_property (config, option->name, &value);
      if (option->choices ? ! g_str_equal (g_value_get_string (&value), option->choices[0].nick)
                          : g_value_get_int (&value) != option->initial)
        return TRUE;
    }

  return FALSE;
}

void
sm_dialog_add_side_fold (SmDialog *dialog, GtkWidget *child)
{
  GtkWidget *expander = sm_dialog_fold (gtk_box_new (GTK_ORIENTATION_VERTICAL, 0));

  gtk_expander_set_resize_toplevel (GTK_EXPANDER (expander), FALSE);
  gtk_expander_set_expanded (GTK_EXPANDER (expander),
                             has_lookup_settings (G_OBJECT (dialog->config)));
  gtk_widget_show_all (child);
  gtk_widget_set_hexpand (child, FALSE);
  gtk_container_add (GTK_CONTAINER (gtk_widget_get_parent (dialog->content)), child);
  g_object_bind_property (expander, "expanded", child, "visible", G_BINDING_SYNC_CREATE);
  g_signal_connect_object (child, "hide", G_CALLBACK (shrink_to_fit), dialog->window,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  sm_dialog_add (dialog, expander);
}

void
sm_dialog_add (SmDialog *dialog, GtkWidget *widget)
{
  gtk_container_add (GTK_CONTAINER (dialog->content), widget);
}

gboolean
sm_dialog_run (SmDialog *dialog)
{
  gtk_widget_show_all (dialog->content);
  gtk_widget_child_focus (dialog->content, GTK_DIR_TAB_FORWARD);

  return gimp_procedure_dialog_run (GIMP_PROCEDURE_DIALOG (dialog->window));
}
