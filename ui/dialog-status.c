/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A dialog's status line, and the report behind its Details button. */

#include <glib/gi18n-lib.h>

#include "ui/dialog-private.h"

#define MIN_CHARACTERS 24
#define MAX_LINES      5
#define REPORT_WIDTH   560
#define REPORT_HEIGHT  280

static void
open_details (SmDialog *dialog)
{
  GtkWidget *window = gtk_dialog_new_with_buttons (
      _ ("Skinmap Report"), GTK_WINDOW (dialog->window),
      GTK_DIALOG_MODAL | GTK_DIALOG_DESTROY_WITH_PARENT, _ ("_Close"), GTK_RESPONSE_CLOSE, NULL);
  GtkWidget *scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "vexpand", TRUE, NULL);

  gtk_container_add (GTK_CONTAINER (scroller),
                     g_object_new (GTK_TYPE_TEXT_VIEW, "buffer", dialog->details, "editable", FALSE,
                                   "wrap-mode", GTK_WRAP_WORD_CHAR, "border-width",
                                   2 * SM_DIALOG_SPACING, "pixels-below-lines", SM_DIALOG_SPACING,
                                   NULL));
  gtk_container_add (GTK_CONTAINER (gtk_dialog_get_content_area (GTK_DIALOG (window))), scroller);
  gtk_window_set_default_size (GTK_WINDOW (window), REPORT_WIDTH, REPORT_HEIGHT);
  g_signal_connect (window, "response", G_CALLBACK (gtk_widget_destroy), NULL);
  gtk_widget_show_all (window);
}

GtkWidget *
sm_dialog_status (SmDialog *dialog)
{
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, SM_DIALOG_SPACING);

  dialog->details = gtk_text_buffer_new (NULL);
  dialog->status_icon = g_object_new (GTK_TYPE_IMAGE, "no-show-all", TRUE, NULL);
  dialog->status_label =
      g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                    "width-chars", MIN_CHARACTERS, "max-width-chars", MIN_CHARACTERS, "lines",
                    MAX_LINES, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  dialog->details_button = g_object_new (
      GTK_TYPE_BUTTON, "label", _ ("Details"), "relief", GTK_RELIEF_NONE, "valign",
      GTK_ALIGN_CENTER, "tooltip-text", _ ("Show the whole report"), "no-show-all", TRUE, NULL);

  g_signal_connect_swapped (dialog->details_button, "clicked", G_CALLBACK (open_details), dialog);
  gtk_box_pack_start (GTK_BOX (row), dialog->status_icon, FALSE, FALSE, 0);
  gtk_box_pack_start (GTK_BOX (row), dialog->status_label, TRUE, TRUE, 0);
  gtk_box_pack_start (GTK_BOX (row), dialog->details_button, FALSE, FALSE, 0);

  return row;
}

static void
show (SmDialog *dialog, const gchar *icon, const gchar *text, const gchar *details)
{
  gtk_image_set_from_icon_name (GTK_IMAGE (dialog->status_icon), icon, GTK_ICON_SIZE_BUTTON);
  gtk_widget_set_visible (dialog->status_icon, icon != NULL);
  gtk_label_set_text (GTK_LABEL (dialog->status_label), text);
  gtk_text_buffer_set_text (dialog->details, details, -1);
  gtk_widget_set_visible (dialog->details_button, *details != '\0');
}

void
sm_dialog_show_report (SmDialog *dialog, const gchar *summary, const SmReport *report)
{
  guint               n_warnings = report ? report->warnings->len : 0;
  g_autofree gchar   *details = report ? sm_report_to_string (report) : g_strdup ("");
  g_autoptr (GString) text = g_string_new (summary);

  if (n_warnings > 0)
    g_string_append_printf (text, "%s%s", summary ? "\n" : "",
                            (const gchar *) report->warnings->pdata[0]);
  else if (! summary)
    g_string_append (text, _ ("No problems were found."));

  if (n_warnings > 1)
    {
      g_string_append_c (text, '\n');
      g_string_append_printf (text,
                              g_dngettext (GETTEXT_PACKAGE, "Details has %u more warning.",
                                           "Details has %u more warnings.", n_warnings - 1),
                              n_warnings - 1);
    }

  show (dialog, n_warnings > 0 ? GIMP_ICON_DIALOG_WARNING : "object-select-symbolic", text->str,
        details);
  sm_dialog_set_ready (dialog, TRUE);
}

void
sm_dialog_show_error (SmDialog *dialog, const GError *error)
{
  show (dialog, GIMP_ICON_DIALOG_ERROR, error->message, error->message);
  sm_dialog_set_ready (dialog, FALSE);
}

void
sm_dialog_show_hint (SmDialog *dialog, const gchar *hint, gboolean ready)
{
  show (dialog, NULL, hint, "");
  sm_dialog_set_ready (dialog, ready);
}

void
sm_dialog_show_busy (SmDialog *dialog, const gchar *hint)
{
  show (dialog, NULL, hint, "");
  sm_dialog_hold_ok (dialog);
}
