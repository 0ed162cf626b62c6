/* SPDX-License-Identifier: GPL-3.0-or-later */

/* "More Options": what few people need, folded away. */

#include <glib/gi18n-lib.h>

#include "core/lookup/options.h"
#include "core/style/look.h"
#include "ui/dialog.h"

static void
shrink_to_fit (GtkWindow *window)
{
  gint height;

  gtk_window_get_size (window, NULL, &height);
  gtk_window_resize (window, 1, height);
}

gboolean
sm_config_is_set (GObject *config, const SmOption *option)
{
  GParamSpec     *spec = g_object_class_find_property (G_OBJECT_GET_CLASS (config), option->name);
  g_auto (GValue) value = G_VALUE_INIT;

  if (! spec)
    return FALSE;

  g_object_get_property (config, option->name, &value);
  if (option->choices)
    return ! g_str_equal (g_value_get_string (&value),
                          option->choices[(gint) option->initial].nick);

  return G_VALUE_HOLDS_OBJECT (&value) ? g_value_get_object (&value) != NULL
                                       : ! g_param_value_defaults (spec, &value);
}

static gboolean
has_settings (GObject *config, const SmOption *table)
{
  for (const SmOption *option = table; option->name; option++)
    if (sm_config_is_set (config, option))
      return TRUE;

  return FALSE;
}

GtkWidget *
sm_dialog_fold (SmDialog *dialog, GtkWidget *child)
{
  GtkWidget      *expander = gtk_expander_new_with_mnemonic (_ ("More O_ptions"));
  GObject        *config = G_OBJECT (dialog->config);
  const SmOption *style_refinements = sm_style_options + 1;

  gtk_expander_set_expanded (GTK_EXPANDER (expander), has_settings (config, sm_lookup_options) ||
                                                          has_settings (config, style_refinements));
  gtk_expander_set_resize_toplevel (GTK_EXPANDER (expander), TRUE);
  gtk_widget_set_margin_top (child, SM_DIALOG_SPACING);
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
