/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/dialog-private.h"

#include <glib/gi18n-lib.h>

/* Long enough to wait out typing. */
#define CHECK_DELAY_MS 200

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
furnish (GtkWidget           *window,
         GimpProcedureConfig *config,
         const SmOptionGroup *groups,
         SmLayerFilter        filter)
{
  SmDialog  *dialog = g_new (SmDialog, 1);
  GtkWidget *columns = g_object_new (GTK_TYPE_BOX, "spacing", 3 * SM_DIALOG_SPACING, "border-width",
                                     SM_DIALOG_SPACING, "visible", TRUE, NULL);

  *dialog = (SmDialog) {
    window,       config, groups, filter, gtk_box_new (GTK_ORIENTATION_VERTICAL, SM_DIALOG_SPACING),
    .ready = TRUE
  };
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

/* No press of OK is lost to a check that has yet to run: the run checks as much. */
static void
forget_verdict (SmDialog *dialog)
{
  dialog->ready = TRUE;
  update_ok (dialog);
}

static gboolean
repeat_ok (gpointer data)
{
  SmDialog *dialog = data;

  dialog->repeating = 0;
  dialog->ok_held = FALSE;
  if (dialog->ready && has_inputs (dialog))
    gtk_dialog_response (GTK_DIALOG (dialog->window), GTK_RESPONSE_OK);

  return G_SOURCE_REMOVE;
}

static void
on_response (GtkWindow *window, gint response, SmDialog *dialog)
{
  if (response == GTK_RESPONSE_OK && dialog->prepare_ok)
    dialog->prepare_ok (dialog->ok_data);

  dialog->ok_held = response == GTK_RESPONSE_OK && dialog->holding_ok;
  if (dialog->ok_held)
    g_signal_stop_emission_by_name (window, "response");
}

void
sm_dialog_set_ready (SmDialog *dialog, gboolean ready)
{
  dialog->ready = ready;
  dialog->holding_ok = FALSE;
  update_ok (dialog);

  /* Not at once, since the caller may be in the middle of an update. */
  if (dialog->ok_held && ! dialog->repeating)
    dialog->repeating = g_idle_add (repeat_ok, dialog);
}

void
sm_dialog_hold_ok (SmDialog *dialog)
{
  dialog->holding_ok = TRUE;
  forget_verdict (dialog);
}

SmDialog *
sm_dialog_new (GimpProcedureConfig *config, const SmOptionGroup *groups, SmLayerFilter filter)
{
  GimpProcedure    *procedure = gimp_procedure_config_get_procedure (config);
  g_autofree gchar *title = make_title (procedure);
  SmDialog         *dialog;

  gimp_ui_init ("skinmap");
  dialog = furnish (g_object_new (GIMP_TYPE_PROCEDURE_DIALOG, "procedure", procedure, "config",
                                  config, "title", title, "role",
                                  gimp_procedure_get_name (procedure), "help-func", show_help,
                                  "help-id", gimp_procedure_get_help_id (procedure), NULL),
                    config, groups, filter);
  g_signal_connect_swapped (config, "notify", G_CALLBACK (forget_verdict), dialog);
  g_signal_connect (dialog->window, "response", G_CALLBACK (on_response), dialog);
  update_ok (dialog);

  return dialog;
}

SmDialog *
sm_dialog_new_modeless (GimpProcedureConfig *config,
                        const SmOptionGroup *groups,
                        SmLayerFilter        filter)
{
  GimpProcedure    *procedure = gimp_procedure_config_get_procedure (config);
  g_autofree gchar *title = make_title (procedure);

  gimp_ui_init ("skinmap");

  return furnish (gimp_dialog_new (title, gimp_procedure_get_name (procedure), NULL, 0, show_help,
                                   gimp_procedure_get_help_id (procedure), NULL),
                  config, groups, filter);
}

SmDialog *
sm_dialog_new_unbound (GimpProcedureConfig *config,
                       void (*prepare_ok) (gpointer data),
                       gpointer data)
{
  static const SmOptionGroup no_groups[] = { { NULL } };
  SmDialog                  *dialog = sm_dialog_new_modeless (config, no_groups, NULL);

  dialog->prepare_ok = prepare_ok;
  dialog->ok_data = data;
  gimp_dialog_add_buttons (GIMP_DIALOG (dialog->window), _ ("_Cancel"), GTK_RESPONSE_CANCEL,
                           _ ("_OK"), GTK_RESPONSE_OK, NULL);
  g_signal_connect (dialog->window, "response", G_CALLBACK (on_response), dialog);

  return dialog;
}

GtkWidget *
sm_dialog_add_button (SmDialog *dialog, const gchar *text, GCallback clicked, gpointer data)
{
  GtkWidget *ok = gtk_dialog_get_widget_for_response (GTK_DIALOG (dialog->window), GTK_RESPONSE_OK);
  GtkWidget *button = sm_button_new (text, clicked, data);

  /* With GTK's header bars, OK is up there and the row of buttons is hidden. */
  gtk_container_add (GTK_CONTAINER (gtk_widget_get_parent (ok)), button);
  if (GTK_IS_BUTTON_BOX (gtk_widget_get_parent (ok)))
    gtk_button_box_set_child_secondary (GTK_BUTTON_BOX (gtk_widget_get_parent (ok)), button, TRUE);
  gtk_widget_show (button);

  return button;
}

void
sm_dialog_free (SmDialog *dialog)
{
  g_signal_handlers_disconnect_by_data (dialog->config, dialog);
  g_clear_handle_id (&dialog->repeating, g_source_remove);
  g_clear_handle_id (&dialog->check_timeout, g_source_remove);
  gtk_widget_destroy (dialog->window);
  g_clear_object (&dialog->labels);
  g_clear_object (&dialog->details);
  g_free (dialog);

  /* Takes the window off the screen now: no main loop runs during the work. */
  gdk_display_sync (gdk_display_get_default ());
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

  return GIMP_IS_PROCEDURE_DIALOG (dialog->window)
             ? gimp_procedure_dialog_run (GIMP_PROCEDURE_DIALOG (dialog->window))
             : gimp_dialog_run (GIMP_DIALOG (dialog->window)) == GTK_RESPONSE_OK;
}

static gboolean
run_check (gpointer data)
{
  SmDialog *dialog = data;

  dialog->check_timeout = 0;
  dialog->check (dialog->check_data);

  return G_SOURCE_REMOVE;
}

static void
schedule_check (SmDialog *dialog)
{
  g_clear_handle_id (&dialog->check_timeout, g_source_remove);
  dialog->check_timeout = g_timeout_add (CHECK_DELAY_MS, run_check, dialog);
}

gboolean
sm_dialog_run_checking (SmDialog *dialog, void (*check) (gpointer data), gpointer data)
{
  dialog->check = check;
  dialog->check_data = data;
  g_signal_connect_swapped (dialog->config, "notify", G_CALLBACK (schedule_check), dialog);
  check (data);

  return sm_dialog_run (dialog);
}
