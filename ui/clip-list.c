/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/clip-list.h"

#include <glib/gi18n-lib.h>

#define CONFIG_KEY      "skinmap-config"
#define CLIP_CHARACTERS 12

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
  sm_dialog_insert_row (dialog, form, 0, _ (option->label), list);

  g_signal_connect (list, "changed", G_CALLBACK (apply_clip), dialog->config);
  g_signal_connect_object (dialog->config, "notify::clip", G_CALLBACK (show_clip), list,
                           G_CONNECT_SWAPPED);

  return list;
}

void
sm_clip_list_show (GtkWidget *list, const SmVatLayout *layout)
{
  gtk_combo_box_text_remove_all (GTK_COMBO_BOX_TEXT (list));
  gtk_widget_set_sensitive (list, layout != NULL);
  if (! layout)
    return;

  gtk_combo_box_text_append (GTK_COMBO_BOX_TEXT (list), "", _ ("Whole texture"));
  for (guint i = 0; i < layout->clips->len; i++)
    {
      const gchar *name = sm_vat_layout_clip (layout, i)->name;

      gtk_combo_box_text_append (GTK_COMBO_BOX_TEXT (list), name, name);
    }

  if (! show_clip (GTK_COMBO_BOX (list)))
    g_object_set (g_object_get_data (G_OBJECT (list), CONFIG_KEY), "clip", "", NULL);
}
