/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/render-form.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define CONFIG_KEY      "skinmap-config"
#define CLIP_CHARACTERS 12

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
insert_row (SmDialog *dialog, GtkWidget *form, gint row, const gchar *text, GtkWidget *control)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "use-underline", TRUE, "xalign",
                                   0.0, "mnemonic-widget", control, NULL);

  gtk_size_group_add_widget (dialog->labels, label);
  gtk_grid_insert_row (GTK_GRID (form), row);
  gtk_grid_attach (GTK_GRID (form), label, 0, row, 1, 1);
  gtk_grid_attach (GTK_GRID (form), control, 1, row, 1, 1);
}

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

GtkWidget *
sm_render_form_new (SmDialog *dialog)
{
  GtkWidget *form = sm_dialog_form (dialog, "yaw", "pitch", "directions", "width", "height",
                                    "supersample", "layout", "shading", NULL);
  GtkWidget *list = gtk_combo_box_text_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (views); i++)
    gtk_combo_box_text_append_text (GTK_COMBO_BOX_TEXT (list), _ (views[i].label));
  gtk_combo_box_text_append_text (GTK_COMBO_BOX_TEXT (list), _ ("Custom"));
  gtk_widget_set_tooltip_text (list, _ ("Sets yaw and pitch. Dragging the preview does too"));
  insert_row (dialog, form, 0, _ ("_View"), list);

  g_signal_connect (list, "changed", G_CALLBACK (apply_view), dialog->config);
  g_signal_connect_object (dialog->config, "notify::yaw", G_CALLBACK (recognize_view), list, 0);
  g_signal_connect_object (dialog->config, "notify::pitch", G_CALLBACK (recognize_view), list, 0);
  recognize_view (G_OBJECT (dialog->config), NULL, GTK_COMBO_BOX (list));

  return form;
}

static void
apply_clip (GtkComboBox *list, GObject *config)
{
  if (gtk_combo_box_get_active_id (list))
    g_object_set (config, "clip", gtk_combo_box_get_active_id (list), NULL);
}

/* Returns whether the list has the config's clip. */
static gboolean
show_clip (GtkComboBox *list)
{
  GObject          *config = g_object_get_data (G_OBJECT (list), CONFIG_KEY);
  g_autofree gchar *clip = NULL;
  gboolean          listed;

  g_object_get (config, "clip", &clip, NULL);
  g_signal_handlers_block_by_func (list, apply_clip, config);
  listed = clip && gtk_combo_box_set_active_id (list, clip);
  if (! listed)
    gtk_combo_box_set_active (list, 0);
  g_signal_handlers_unblock_by_func (list, apply_clip, config);

  return listed;
}

GtkWidget *
sm_clip_list_new (SmDialog *dialog, GtkWidget *form)
{
  const SmOption   *option = sm_option_find (dialog->groups, "clip");
  GtkWidget        *list = gtk_combo_box_text_new ();
  g_autoptr (GList) cells = gtk_cell_layout_get_cells (GTK_CELL_LAYOUT (list));

  g_object_set (cells->data, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "width-chars", CLIP_CHARACTERS,
                NULL);
  g_object_set (list, "tooltip-text", _ (option->blurb), "sensitive", FALSE, "popup-fixed-width",
                FALSE, NULL);
  g_object_set_data (G_OBJECT (list), CONFIG_KEY, dialog->config);
  insert_row (dialog, form, 0, _ (option->label), list);

  g_signal_connect (list, "changed", G_CALLBACK (apply_clip), dialog->config);
  g_signal_connect_object (dialog->config, "notify::clip", G_CALLBACK (show_clip), list,
                           G_CONNECT_SWAPPED);

  return list;
}

void
sm_clip_list_set_names (GtkWidget *list, const gchar *const *names)
{
  gtk_combo_box_text_remove_all (GTK_COMBO_BOX_TEXT (list));
  for (gint i = 0; names && names[i]; i++)
    gtk_combo_box_text_append (GTK_COMBO_BOX_TEXT (list), names[i], names[i]);
  gtk_widget_set_sensitive (list, names && names[0]);

  if (names && ! show_clip (GTK_COMBO_BOX (list)))
    g_object_set (g_object_get_data (G_OBJECT (list), CONFIG_KEY), "clip", "", NULL);
}
