/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/status-line.h"

#include <glib/gi18n-lib.h>
#include <libgimp/gimp.h>
#include <libgimp/gimpui.h>

#define SPACING        6
#define MIN_CHARACTERS 24
#define MAX_LINES      5
#define REPORT_WIDTH   560
#define REPORT_HEIGHT  280

struct _SmStatusLine
{
  GtkBox parent;

  GtkWidget     *icon;
  GtkWidget     *label;
  GtkWidget     *details_button;
  GtkTextBuffer *details;
};

G_DEFINE_FINAL_TYPE (SmStatusLine, sm_status_line, GTK_TYPE_BOX)

static void
open_details (SmStatusLine *line)
{
  GtkWidget *dialog = gtk_dialog_new_with_buttons (
      _ ("Skinmap Report"), GTK_WINDOW (gtk_widget_get_toplevel (GTK_WIDGET (line))),
      GTK_DIALOG_MODAL | GTK_DIALOG_DESTROY_WITH_PARENT, _ ("_Close"), GTK_RESPONSE_CLOSE, NULL);
  GtkWidget *scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "vexpand", TRUE, NULL);

  gtk_container_add (GTK_CONTAINER (scroller),
                     g_object_new (GTK_TYPE_TEXT_VIEW, "buffer", line->details, "editable", FALSE,
                                   "wrap-mode", GTK_WRAP_WORD_CHAR, "border-width", 2 * SPACING,
                                   "pixels-below-lines", SPACING, NULL));
  gtk_container_add (GTK_CONTAINER (gtk_dialog_get_content_area (GTK_DIALOG (dialog))), scroller);
  gtk_window_set_default_size (GTK_WINDOW (dialog), REPORT_WIDTH, REPORT_HEIGHT);
  g_signal_connect (dialog, "response", G_CALLBACK (gtk_widget_destroy), NULL);
  gtk_widget_show_all (dialog);
}

static void
sm_status_line_finalize (GObject *object)
{
  g_object_unref (SM_STATUS_LINE (object)->details);
  G_OBJECT_CLASS (sm_status_line_parent_class)->finalize (object);
}

static void
sm_status_line_class_init (SmStatusLineClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sm_status_line_finalize;
}

static void
sm_status_line_init (SmStatusLine *line)
{
  line->details = gtk_text_buffer_new (NULL);
  line->icon = g_object_new (GTK_TYPE_IMAGE, "no-show-all", TRUE, NULL);
  line->label =
      g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                    "width-chars", MIN_CHARACTERS, "max-width-chars", MIN_CHARACTERS, "lines",
                    MAX_LINES, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  line->details_button = g_object_new (GTK_TYPE_BUTTON, "label", _ ("Details"), "relief",
                                       GTK_RELIEF_NONE, "valign", GTK_ALIGN_CENTER, "tooltip-text",
                                       _ ("Show the whole report"), "no-show-all", TRUE, NULL);

  gtk_box_set_spacing (GTK_BOX (line), SPACING);
  gtk_box_pack_start (GTK_BOX (line), line->icon, FALSE, FALSE, 0);
  gtk_box_pack_start (GTK_BOX (line), line->label, TRUE, TRUE, 0);
  gtk_box_pack_start (GTK_BOX (line), line->details_button, FALSE, FALSE, 0);
  g_signal_connect_swapped (line->details_button, "clicked", G_CALLBACK (open_details), line);
}

GtkWidget *
sm_status_line_new (void)
{
  return g_object_new (SM_TYPE_STATUS_LINE, NULL);
}

static void
show (SmStatusLine *line, const gchar *icon, const gchar *text, const gchar *details)
{
  gtk_image_set_from_icon_name (GTK_IMAGE (line->icon), icon, GTK_ICON_SIZE_BUTTON);
  gtk_widget_set_visible (line->icon, icon != NULL);
  gtk_label_set_text (GTK_LABEL (line->label), text);
  gtk_text_buffer_set_text (line->details, details, -1);
  gtk_widget_set_visible (line->details_button, *details != '\0');
}

void
sm_status_line_show_report (SmStatusLine *line, const gchar *summary, const SmReport *report)
{
  guint               n_warnings = report ? report->warnings->len : 0;
  g_autofree gchar   *details = report ? sm_report_to_string (report) : g_strdup ("");
  g_autoptr (GString) text = g_string_new (summary);

  if (n_warnings > 0)
    g_string_append_printf (text, "%s%s", summary ? "\n" : "",
                            (const gchar *) report->warnings->pdata[0]);
  else if (! summary)
    g_string_append (text, _ ("All is well."));

  if (n_warnings > 1)
    {
      g_string_append_c (text, '\n');
      g_string_append_printf (text,
                              g_dngettext (GETTEXT_PACKAGE, "Details has %u more warning.",
                                           "Details has %u more warnings.", n_warnings - 1),
                              n_warnings - 1);
    }

  show (line, n_warnings > 0 ? GIMP_ICON_DIALOG_WARNING : "object-select-symbolic", text->str,
        details);
}

void
sm_status_line_show_error (SmStatusLine *line, const gchar *message)
{
  show (line, GIMP_ICON_DIALOG_ERROR, message, message);
}

void
sm_status_line_show_hint (SmStatusLine *line, const gchar *hint)
{
  show (line, NULL, hint, "");
}
