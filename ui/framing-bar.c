/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/framing-bar.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* The field shows two decimals, and a scale that is copied from it should be the same. */
#define SCALE_STEPS 100

static void
toggle_lock (SmFramingBar *bar)
{
  gboolean locked = gtk_toggle_button_get_active (bar->lock);
  gdouble  scale = floor (bar->framing.scale * SCALE_STEPS) / SCALE_STEPS;

  g_object_set (bar->config, "pivot-x", locked && bar->feet ? (gint) bar->framing.x : -1, "pivot-y",
                locked && bar->feet ? (gint) bar->framing.y : -1, "pixels-per-unit",
                locked ? scale : 0.0, NULL);
}

static void
toggle_all (SmFramingBar *bar)
{
  sm_model_view_set_all_directions (bar->view, gtk_toggle_button_get_active (bar->all));
}

static GtkToggleButton *
add_switch (SmFramingBar *bar, const gchar *label, const gchar *tip, GCallback toggled)
{
  GtkWidget *button = g_object_new (GTK_TYPE_CHECK_BUTTON, "label", label, "use-underline", TRUE,
                                    "tooltip-text", tip, NULL);

  g_signal_connect_swapped (button, "toggled", toggled, bar);
  gtk_container_add (GTK_CONTAINER (bar->box), button);

  return GTK_TOGGLE_BUTTON (button);
}

void
sm_framing_bar_init (SmFramingBar *bar, GObject *config, SmModelView *view)
{
  *bar =
      (SmFramingBar) { config, view, gtk_box_new (GTK_ORIENTATION_HORIZONTAL, SM_DIALOG_SPACING) };
  gtk_container_add (GTK_CONTAINER (view), bar->box);
  bar->label = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "ellipsize",
                             PANGO_ELLIPSIZE_END, "max-width-chars", 1, NULL);
  gtk_container_add (GTK_CONTAINER (bar->box), GTK_WIDGET (bar->label));
  bar->lock = add_switch (
      bar, _ ("Fi_xed scale"),
      _ ("Keep this scale and pivot for other clips and characters, so that they match"),
      G_CALLBACK (toggle_lock));
  bar->all = add_switch (bar, _ ("All directions"), _ ("Show every direction at once"),
                         G_CALLBACK (toggle_all));
}

void
sm_framing_bar_show (SmFramingBar *bar, const SmFraming *framing, const SmRenderSettings *settings)
{
  g_autofree gchar *text = NULL;

  gtk_widget_set_sensitive (bar->box, framing != NULL);
  if (framing)
    {
      bar->framing = *framing;
      bar->feet = settings->pivot == SM_PIVOT_FEET;
      text = bar->feet ? g_strdup_printf (_ ("Scale %.4g, feet %g, %g"), framing->scale, framing->x,
                                          framing->y)
                       : g_strdup_printf (_ ("Scale %.4g"), framing->scale);

      gtk_widget_set_sensitive (GTK_WIDGET (bar->all), settings->directions > 1);
      g_signal_handlers_block_by_func (bar->lock, toggle_lock, bar);
      gtk_toggle_button_set_active (bar->lock, settings->pixels_per_unit > 0 ||
                                                   MAX (settings->pivot_x, settings->pivot_y) >= 0);
      g_signal_handlers_unblock_by_func (bar->lock, toggle_lock, bar);
    }

  gtk_label_set_text (bar->label, text ? text : "");
  gtk_widget_set_tooltip_text (GTK_WIDGET (bar->label), text);
}
