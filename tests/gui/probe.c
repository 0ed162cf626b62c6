/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A GTK module that tells tests what pixels cannot. F12 writes a window's labels to the file
 * SKINMAP_PROBE: a line each, with the number of its notebook's page (0 outside any), its mnemonic
 * and its text, separated by tabs. Shift+F12 opens the window's folds first. */

#include <gtk/gtk.h>

G_MODULE_EXPORT void gtk_module_init (gint *argc, gchar ***argv);

static gint
find_page (GtkWidget *widget)
{
  for (GtkWidget *parent; (parent = gtk_widget_get_parent (widget)); widget = parent)
    if (GTK_IS_NOTEBOOK (parent))
      return gtk_notebook_page_num (GTK_NOTEBOOK (parent), widget) + 1;

  return 0;
}

static void
unfold (GtkWidget *widget, gpointer data)
{
  if (GTK_IS_EXPANDER (widget))
    gtk_expander_set_expanded (GTK_EXPANDER (widget), TRUE);
  else if (GTK_IS_CONTAINER (widget))
    gtk_container_forall (GTK_CONTAINER (widget), unfold, NULL);
}

static void
survey (GtkWidget *widget, gpointer lines)
{
  if (gtk_widget_get_no_show_all (widget) && ! gtk_widget_get_visible (widget))
    return;

  if (GTK_IS_LABEL (widget))
    {
      guint             key = gtk_label_get_mnemonic_keyval (GTK_LABEL (widget));
      g_autofree gchar *text = g_strdup (gtk_label_get_text (GTK_LABEL (widget)));

      g_string_append_printf (lines, "%d\t%s\t%s\n", find_page (widget),
                              key == GDK_KEY_VoidSymbol ? "" : gdk_keyval_name (key),
                              g_strdelimit (text, "\n\t", ' '));
    }

  if (GTK_IS_PROGRESS_BAR (widget) && gtk_widget_get_mapped (widget) &&
      gtk_progress_bar_get_text (GTK_PROGRESS_BAR (widget)))
    g_string_append_printf (lines, "0\t\t%s\n",
                            gtk_progress_bar_get_text (GTK_PROGRESS_BAR (widget)));

  if (GTK_IS_CONTAINER (widget))
    gtk_container_forall (GTK_CONTAINER (widget), survey, lines);
}

static gboolean
on_key (GSignalInvocationHint *hint, guint n_values, const GValue *values, gpointer data)
{
  GtkWidget          *widget = g_value_get_object (&values[0]);
  const GdkEventKey  *event = g_value_get_boxed (&values[1]);
  g_autoptr (GString) lines = g_string_new (NULL);

  if (GTK_IS_WINDOW (widget) && event->keyval == GDK_KEY_F12)
    {
      if (event->state & GDK_SHIFT_MASK)
        unfold (widget, NULL);
      survey (widget, lines);
      g_file_set_contents (g_getenv ("SKINMAP_PROBE"), lines->str, -1, NULL);
    }

  return TRUE;
}

void
gtk_module_init (gint *argc, gchar ***argv)
{
  g_type_class_ref (GTK_TYPE_WIDGET);
  g_signal_add_emission_hook (g_signal_lookup ("key-press-event", GTK_TYPE_WIDGET), 0, on_key, NULL,
                              NULL);
}
