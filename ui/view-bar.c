/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/view-bar.h"

#include <glib/gi18n-lib.h>

static const struct
{
  const gchar *label;
  GdkRGBA      color; /* transparent for the checkerboard */
} backgrounds[] = {
  { N_ ("Checkered") },
  { N_ ("Black"), { 0, 0, 0, 1 } },
  { N_ ("Gray"), { 0.5, 0.5, 0.5, 1 } },
  { N_ ("White"), { 1, 1, 1, 1 } },
  { N_ ("Sky"), { 0.53, 0.75, 0.92, 1 } },
  { N_ ("Grass"), { 0.33, 0.55, 0.27, 1 } },
};

static void
zoom_in (SmCanvas *canvas)
{
  sm_canvas_zoom (canvas, 1);
}

static void
zoom_out (SmCanvas *canvas)
{
  sm_canvas_zoom (canvas, -1);
}

static gboolean
on_key (SmCanvas *canvas, GdkEventKey *event)
{
  switch (gdk_keyval_to_unicode (event->keyval))
    {
    case '+':
    case '=':
      zoom_in (canvas);
      return GDK_EVENT_STOP;
    case '-':
      zoom_out (canvas);
      return GDK_EVENT_STOP;
    case '0':
      sm_canvas_fit (canvas);
      return GDK_EVENT_STOP;
    default:
      return GDK_EVENT_PROPAGATE;
    }
}

static void
show_zoom (GtkLabel *label, SmCanvas *canvas)
{
  g_autofree gchar *text = g_strdup_printf ("%.0f%%", 100 * sm_canvas_get_zoom (canvas));

  if (! g_str_equal (text, gtk_label_get_text (label)))
    gtk_label_set_text (label, text);
}

static void
on_background (GtkComboBox *combo, SmCanvas *canvas)
{
  const GdkRGBA *color = &backgrounds[gtk_combo_box_get_active (combo)].color;

  sm_canvas_set_background (canvas, color->alpha > 0 ? color : NULL);
}

static void
add_button (GtkWidget   *bar,
            const gchar *icon,
            const gchar *tooltip,
            GCallback    act,
            SmCanvas    *canvas)
{
  GtkWidget *button = gtk_button_new_from_icon_name (icon, GTK_ICON_SIZE_BUTTON);

  gtk_button_set_relief (GTK_BUTTON (button), GTK_RELIEF_NONE);
  gtk_widget_set_focus_on_click (button, FALSE);
  gtk_widget_set_tooltip_text (button, tooltip);
  g_signal_connect_swapped (button, "clicked", act, canvas);
  gtk_container_add (GTK_CONTAINER (bar), button);
}

GtkWidget *
sm_view_bar_new (SmCanvas *canvas)
{
  GtkWidget *bar = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  GtkWidget *zoom = gtk_label_new (NULL);
  GtkWidget *background = gtk_combo_box_text_new ();

  add_button (bar, "zoom-out", _ ("Zoom out (−)"), G_CALLBACK (zoom_out), canvas);
  gtk_label_set_width_chars (GTK_LABEL (zoom), 6);
  gtk_container_add (GTK_CONTAINER (bar), zoom);
  add_button (bar, "zoom-in", _ ("Zoom in (+)"), G_CALLBACK (zoom_in), canvas);
  add_button (bar, "zoom-fit-best", _ ("Fit (0)"), G_CALLBACK (sm_canvas_fit), canvas);

  for (gsize i = 0; i < G_N_ELEMENTS (backgrounds); i++)
    gtk_combo_box_text_append_text (GTK_COMBO_BOX_TEXT (background), _ (backgrounds[i].label));
  gtk_combo_box_set_active (GTK_COMBO_BOX (background), 0);
  gtk_widget_set_focus_on_click (background, FALSE);
  gtk_widget_set_tooltip_text (background, _ ("The background"));
  gtk_box_pack_start (GTK_BOX (bar), background, FALSE, FALSE, 6);

  gtk_widget_set_can_focus (GTK_WIDGET (canvas), TRUE);
  g_signal_connect (canvas, "key-press-event", G_CALLBACK (on_key), NULL);
  g_signal_connect_object (canvas, "zoom-changed", G_CALLBACK (show_zoom), zoom, G_CONNECT_SWAPPED);
  g_signal_connect (background, "changed", G_CALLBACK (on_background), canvas);

  return bar;
}
