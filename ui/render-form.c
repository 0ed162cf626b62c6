/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/render-form.h"

#include <glib/gi18n-lib.h>
#include <math.h>

static const struct
{
  const gchar *label;
  gdouble      yaw, pitch;
} views[] = {
  { N_ ("Front"), 0, 0 },
  { N_ ("Side"), 90, 0 },
  { N_ ("Top"), 0, 90 },
  { N_ ("Top-down"), 0, 45 },
  { N_ ("Isometric"), 45, 35.264389682754654 }, /* along a cube's diagonal */
  { N_ ("Isometric, 2:1 tiles"), 45, 30 },
};

static void
apply_view (GtkComboBox *list, GObject *config)
{
  gint view = gtk_combo_box_get_active (list);

  if (view >= 0 && view < (gint) G_N_ELEMENTS (views))
    g_object_set (config, "yaw", views[view].yaw, "pitch", views[view].pitch, NULL);
}

static void
recognize_view (GObject *config, GParamSpec *spec, GtkComboBox *list)
{
  gdouble yaw, pitch;
  gsize   view = 0;

  g_object_get (config, "yaw", &yaw, "pitch", &pitch, NULL);
  while (view < G_N_ELEMENTS (views) &&
         hypot (yaw - views[view].yaw, pitch - views[view].pitch) > 0.005)
    view++;

  g_signal_handlers_block_by_func (list, apply_view, config);
  gtk_combo_box_set_active (list, view);
  g_signal_handlers_unblock_by_func (list, apply_view, config);
}

void
sm_render_form_insert_views (SmDialog *dialog, GtkWidget *form, gint row)
{
  GtkWidget *list = gtk_combo_box_text_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (views); i++)
    gtk_combo_box_text_append_text (GTK_COMBO_BOX_TEXT (list), _ (views[i].label));
  gtk_combo_box_text_append_text (GTK_COMBO_BOX_TEXT (list), _ ("Custom"));
  gtk_widget_set_tooltip_text (list, _ ("Sets yaw and pitch. Dragging the preview does too"));
  sm_dialog_insert_row (dialog, form, row, _ ("_View"), list);

  g_signal_connect (list, "changed", G_CALLBACK (apply_view), dialog->config);
  g_signal_connect_object (dialog->config, "notify::yaw", G_CALLBACK (recognize_view), list, 0);
  g_signal_connect_object (dialog->config, "notify::pitch", G_CALLBACK (recognize_view), list, 0);
  recognize_view (G_OBJECT (dialog->config), NULL, GTK_COMBO_BOX (list));
}
