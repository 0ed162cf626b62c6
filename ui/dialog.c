/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/dialog.h"

#include <glib/gi18n-lib.h>

#include "core/plan/options.h"
#include "ui/file-entry.h"
#include "ui/layer-picker.h"

#define SPACING           6
#define STATUS_CHARACTERS 40
#define STATUS_LINES      3

void
sm_dialog_tell (SmDialog *dialog, GtkMessageType type, const gchar *heading, const gchar *text)
{
  GtkWidget *message = gtk_message_dialog_new (GTK_WINDOW (dialog->window), GTK_DIALOG_MODAL, type,
                                               GTK_BUTTONS_CLOSE, "%s", heading);

  gtk_message_dialog_format_secondary_text (GTK_MESSAGE_DIALOG (message), "%s", text);
  gtk_dialog_run (GTK_DIALOG (message));
  gtk_widget_destroy (message);
}

/* GIMP's own function would look in GIMP's manual, which has no page for us. */
static void
show_help (const gchar *help_id, gpointer window)
{
  SmDialog      *dialog = g_object_get_data (window, "skinmap-dialog");
  GimpProcedure *procedure = gimp_procedure_config_get_procedure (dialog->config);

  sm_dialog_tell (dialog, GTK_MESSAGE_INFO, gimp_procedure_get_blurb (procedure),
                  gimp_procedure_get_help (procedure));
}

static gchar *
make_title (GimpProcedure *procedure)
{
  gchar *title = gimp_strip_uline (gimp_procedure_get_menu_label (procedure));
  gchar *ellipsis = g_strrstr (title, "…");

  if (ellipsis)
    *ellipsis = '\0';

  return title;
}

static SmDialog *
furnish (GtkWidget *window, GimpProcedureConfig *config, const SmOptionGroup *groups)
{
  SmDialog  *dialog = g_new (SmDialog, 1);
  GtkWidget *columns = g_object_new (GTK_TYPE_BOX, "spacing", 3 * SPACING, "border-width", SPACING,
                                     "visible", TRUE, NULL);

  *dialog = (SmDialog) { window, config, groups, gtk_box_new (GTK_ORIENTATION_VERTICAL, SPACING),
                         .ready = TRUE };
  g_object_set_data (G_OBJECT (window), "skinmap-dialog", dialog);
  gimp_window_set_transient (GTK_WINDOW (window));
  gtk_box_pack_start (GTK_BOX (columns), dialog->content, TRUE, TRUE, 0);
  gtk_box_pack_start (GTK_BOX (gtk_dialog_get_content_area (GTK_DIALOG (window))), columns, TRUE,
                      TRUE, 0);

  return dialog;
}

static gboolean
has_inputs (const SmDialog *dialog)
{
  for (const SmOptionGroup *group = dialog->groups; group->table; group++)
    for (const SmOption *option = group->table; option->name; option++)
      if (option->kind >= SM_OPTION_FILE && ! option->optional)
        {
          g_autoptr (GObject) input = NULL;

          g_object_get (dialog->config, option->name, &input, NULL);
          if (! input)
            return FALSE;
        }

  return TRUE;
}

static void
update_ok (SmDialog *dialog)
{
  gtk_dialog_set_response_sensitive (GTK_DIALOG (dialog->window), GTK_RESPONSE_OK,
                                     dialog->ready && has_inputs (dialog));
}

void
sm_dialog_set_ready (SmDialog *dialog, gboolean ready)
{
  dialog->ready = ready;
  update_ok (dialog);
}

SmDialog *
sm_dialog_new (GimpProcedure *procedure, GimpProcedureConfig *config, const SmOptionGroup *groups)
{
  g_autofree gchar *title = make_title (procedure);
  SmDialog         *dialog;

  gimp_ui_init ("skinmap");
  dialog = furnish (g_object_new (GIMP_TYPE_PROCEDURE_DIALOG, "procedure", procedure, "config",
                                  config, "title", title, "role",
                                  gimp_procedure_get_name (procedure), "help-func", show_help,
                                  "help-id", gimp_procedure_get_help_id (procedure), NULL),
                    config, groups);
  g_signal_connect_swapped (config, "notify", G_CALLBACK (update_ok), dialog);
  update_ok (dialog);

  return dialog;
}

SmDialog *
sm_dialog_new_modeless (GimpProcedure       *procedure,
                        GimpProcedureConfig *config,
                        const SmOptionGroup *groups)
{
  g_autofree gchar *title = make_title (procedure);

  gimp_ui_init ("skinmap");

  return furnish (gimp_dialog_new (title, gimp_procedure_get_name (procedure), NULL, 0, show_help,
                                   gimp_procedure_get_help_id (procedure), NULL),
                  config, groups);
}

void
sm_dialog_free (SmDialog *dialog)
{
  g_signal_handlers_disconnect_by_data (dialog->config, dialog);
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

static gboolean
hide_zero (GtkSpinButton *button)
{
  if (gtk_spin_button_get_value (button) != 0)
    return FALSE;

  gtk_entry_set_text (GTK_ENTRY (button), "");

  return TRUE;
}

static void
name_unset (GtkWidget *entry, const gchar *meaning)
{
  gtk_entry_set_placeholder_text (GTK_ENTRY (entry), meaning);
  if (GTK_IS_SPIN_BUTTON (entry))
    g_signal_connect (entry, "output", G_CALLBACK (hide_zero), NULL);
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
  if (option->unset)
    name_unset (control, _ (option->unset));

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

GtkWidget *
sm_dialog_fold (SmDialog *dialog, GtkWidget *child)
{
  GtkWidget *expander = gtk_expander_new_with_mnemonic (_ ("More O_ptions"));

  gtk_expander_set_expanded (GTK_EXPANDER (expander),
                             has_lookup_settings (G_OBJECT (dialog->config)));
  gtk_expander_set_resize_toplevel (GTK_EXPANDER (expander), TRUE);
  gtk_widget_set_margin_top (child, SPACING);
  gtk_container_add (GTK_CONTAINER (expander), child);

  return expander;
}

void
sm_dialog_add_side_fold (SmDialog *dialog, GtkWidget *child)
{
  GtkWidget *expander = sm_dialog_fold (dialog, gtk_box_new (GTK_ORIENTATION_VERTICAL, 0));

  gtk_expander_set_resize_toplevel (GTK_EXPANDER (expander), FALSE);
  gtk_widget_show_all (child);
  gtk_widget_set_hexpand (child, FALSE);
  gtk_container_add (GTK_CONTAINER (gtk_widget_get_parent (dialog->content)), child);
  g_object_bind_property (expander, "expanded", child, "visible", G_BINDING_SYNC_CREATE);
  g_signal_connect_object (child, "hide", G_CALLBACK (shrink_to_fit), dialog->window,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  sm_dialog_add (dialog, expander);
}

GtkWidget *
sm_dialog_status (SmDialog *dialog)
{
  dialog->status =
      g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                    "width-chars", STATUS_CHARACTERS, "max-width-chars", STATUS_CHARACTERS, "lines",
                    STATUS_LINES, "ellipsize", PANGO_ELLIPSIZE_END, NULL);

  return GTK_WIDGET (dialog->status);
}

void
sm_dialog_set_status (SmDialog *dialog, const gchar *text, const gchar *details)
{
  gtk_label_set_text (dialog->status, text);
  gtk_widget_set_tooltip_text (GTK_WIDGET (dialog->status), details ? details : text);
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
