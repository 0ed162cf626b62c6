/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/color-dialog.h"

#include <glib/gi18n-lib.h>

#include "ui/dialog.h"

static GeglColor *
to_gegl (SmRgb rgb)
{
  GeglColor *color = gegl_color_new (NULL);
  guint8     pixel[3];

  sm_rgb_write (rgb, pixel);
  gegl_color_set_pixel (color, babl_format ("R'G'B' u8"), pixel);

  return color;
}

static SmRgb
from_gegl (GeglColor *color)
{
  guint8 pixel[3];

  gegl_color_get_pixel (color, babl_format ("R'G'B' u8"), pixel);

  return sm_rgb_read (pixel);
}

gboolean
sm_ask_for_color (GtkWindow *parent, const gchar *title, SmRgb *color)
{
  GtkWidget *dialog =
      gtk_dialog_new_with_buttons (title, parent, GTK_DIALOG_MODAL, _ ("_Cancel"),
                                   GTK_RESPONSE_CANCEL, _ ("_OK"), GTK_RESPONSE_OK, NULL);
  GtkWidget *selection = gimp_color_selection_new ();
  GeglColor *before = to_gegl (*color);
  GeglColor *after;
  gboolean   accepted;

  gimp_color_selection_set_show_alpha (GIMP_COLOR_SELECTION (selection), FALSE);
  gimp_color_selection_set_old_color (GIMP_COLOR_SELECTION (selection), before);
  gimp_color_selection_set_color (GIMP_COLOR_SELECTION (selection), before);
  gtk_container_set_border_width (GTK_CONTAINER (selection), 2 * SM_DIALOG_SPACING);
  gtk_box_pack_start (GTK_BOX (gtk_dialog_get_content_area (GTK_DIALOG (dialog))), selection, TRUE,
                      TRUE, 0);
  gtk_dialog_set_default_response (GTK_DIALOG (dialog), GTK_RESPONSE_OK);
  gtk_widget_show (selection);

  accepted = gtk_dialog_run (GTK_DIALOG (dialog)) == GTK_RESPONSE_OK;

  /* A color that was typed counts once its field is left. */
  gtk_window_set_focus (GTK_WINDOW (dialog), NULL);
  after = gimp_color_selection_get_color (GIMP_COLOR_SELECTION (selection));
  *color = from_gegl (after);
  gtk_widget_destroy (dialog);
  g_object_unref (before);
  g_object_unref (after);

  return accepted;
}

SmRgb
sm_get_foreground (void)
{
  g_autoptr (GObject) color = G_OBJECT (gimp_context_get_foreground ());

  return from_gegl (GEGL_COLOR (color));
}

void
sm_set_foreground (SmRgb rgb)
{
  g_autoptr (GObject) color = G_OBJECT (to_gegl (rgb));

  gimp_context_set_foreground (GEGL_COLOR (color));
}
