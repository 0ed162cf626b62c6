/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/dialog-private.h"

#include <glib/gi18n-lib.h>

#define ENTRY_CHARACTERS 36

static gboolean
file_to_text (GBinding *binding, const GValue *file, GValue *text, gpointer data)
{
  GFile *chosen = g_value_get_object (file);

  /* The sample's address inside the plug-in would mean nothing to the user. */
  if (chosen && g_file_has_uri_scheme (chosen, "resource"))
    g_value_set_string (text, _ ("The sample"));
  else
    g_value_take_string (text, chosen ? g_file_get_parse_name (chosen) : g_strdup (""));

  return TRUE;
}

static gboolean
text_to_file (GBinding *binding, const GValue *text, GValue *file, gpointer data)
{
  const gchar *typed = g_value_get_string (text);

  g_value_take_object (file, *typed ? g_file_parse_name (typed) : NULL);

  return TRUE;
}

static void
browse (GtkEntry *entry, GtkFileChooserAction action, const gchar *title)
{
  GtkWindow          *parent = GTK_WINDOW (gtk_widget_get_toplevel (GTK_WIDGET (entry)));
  g_autoptr (GObject) chooser =
      G_OBJECT (gtk_file_chooser_native_new (title, parent, action, NULL, NULL));
  g_autoptr (GFile) current = g_file_parse_name (gtk_entry_get_text (entry));

  if (*gtk_entry_get_text (entry) && g_file_is_native (current) &&
      g_file_query_exists (current, NULL))
    gtk_file_chooser_set_file (GTK_FILE_CHOOSER (chooser), current, NULL);

  if (gtk_native_dialog_run (GTK_NATIVE_DIALOG (chooser)) == GTK_RESPONSE_ACCEPT)
    {
      g_autoptr (GFile) chosen = gtk_file_chooser_get_file (GTK_FILE_CHOOSER (chooser));
      g_autofree gchar *path = g_file_get_parse_name (chosen);

      gtk_entry_set_text (entry, path);
      gtk_editable_set_position (GTK_EDITABLE (entry), -1);
    }
}

static void
browse_for_file (GtkEntry *entry)
{
  browse (entry, GTK_FILE_CHOOSER_ACTION_OPEN, _ ("Choose a File"));
}

static void
browse_for_folder (GtkEntry *entry)
{
  browse (entry, GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, _ ("Choose a Folder"));
}

GtkWidget *
sm_file_entry_new (GObject *config, const SmOption *option)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 2);
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "width-chars", ENTRY_CHARACTERS, "hexpand", TRUE,
                                   "activates-default", TRUE, "placeholder-text",
                                   option->optional ? _ ("None") : NULL, NULL);

  g_object_bind_property_full (config, option->name, entry, "text",
                               G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE, file_to_text,
                               text_to_file, NULL, NULL);
  g_signal_connect_swapped (box, "mnemonic-activate", G_CALLBACK (gtk_widget_mnemonic_activate),
                            entry);
  gtk_container_add (GTK_CONTAINER (box), entry);

  if (option->kind != SM_OPTION_FOLDER)
    gtk_container_add (GTK_CONTAINER (box),
                       sm_button_new (_ ("File…"), G_CALLBACK (browse_for_file), entry));
  if (option->kind != SM_OPTION_FILE)
    gtk_container_add (GTK_CONTAINER (box),
                       sm_button_new (_ ("Folder…"), G_CALLBACK (browse_for_folder), entry));

  return box;
}
