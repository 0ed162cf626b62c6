/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/clip-checklist.h"

#include <glib/gi18n-lib.h>

#define CONFIG_KEY  "skinmap-config"
#define LIST_HEIGHT 110

/* "All" is stored as no names, so that it carries over to the next model. */
static void
store_choice (GtkWidget *list)
{
  g_autoptr (GList)     boxes = gtk_container_get_children (GTK_CONTAINER (list));
  g_autoptr (GPtrArray) names = g_ptr_array_new ();

  for (GList *box = boxes; box; box = box->next)
    if (gtk_toggle_button_get_active (box->data))
      g_ptr_array_add (names, (gpointer) gtk_button_get_label (box->data));

  if (names->len == g_list_length (boxes))
    g_ptr_array_set_size (names, 0);

  g_ptr_array_add (names, NULL);
  g_object_set (g_object_get_data (G_OBJECT (list), CONFIG_KEY), "clips", names->pdata, NULL);
}

static void
show_choice (GtkWidget *list)
{
  g_autoptr (GList) boxes = gtk_container_get_children (GTK_CONTAINER (list));
  g_auto (GStrv)    names = NULL;
  gboolean          any = FALSE;

  g_object_get (g_object_get_data (G_OBJECT (list), CONFIG_KEY), "clips", &names, NULL);
  for (GList *box = boxes; box && names; box = box->next)
    any |= g_strv_contains ((const gchar *const *) names, gtk_button_get_label (box->data));

  for (GList *box = boxes; box; box = box->next)
    {
      g_signal_handlers_block_by_func (box->data, store_choice, list);
      gtk_toggle_button_set_active (box->data,
                                    ! any || g_strv_contains ((const gchar *const *) names,
                                                              gtk_button_get_label (box->data)));
      g_signal_handlers_unblock_by_func (box->data, store_choice, list);
    }
}

/* A mnemonic that went to a check box would toggle it. */
static gboolean
focus_first (GtkWidget *list)
{
  gtk_widget_child_focus (list, GTK_DIR_TAB_FORWARD);

  return TRUE;
}

GtkWidget *
sm_clip_checklist_new (SmDialog *dialog, GtkWidget *form, gint row)
{
  const SmOption *option = sm_option_find (dialog->groups, "clips");
  GtkWidget      *list = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  GtkWidget      *label = sm_label_new (_ (option->label), list);
  GtkWidget      *scroller = g_object_new (
      GTK_TYPE_SCROLLED_WINDOW, "shadow-type", GTK_SHADOW_IN, "min-content-height", LIST_HEIGHT,
      "vexpand", TRUE, "overlay-scrolling", FALSE, "tooltip-text", _ (option->blurb), NULL);

  g_object_set_data (G_OBJECT (list), CONFIG_KEY, dialog->config);
  g_signal_connect_object (dialog->config, "notify::clips", G_CALLBACK (show_choice), list,
                           G_CONNECT_SWAPPED);

  g_signal_connect (list, "mnemonic-activate", G_CALLBACK (focus_first), NULL);
  gtk_label_set_yalign (GTK_LABEL (label), 0);
  gtk_size_group_add_widget (dialog->labels, label);
  gtk_container_add (GTK_CONTAINER (scroller), list);
  gtk_grid_attach (GTK_GRID (form), label, 0, row, 1, 1);
  gtk_grid_attach (GTK_GRID (form), scroller, 1, row, 1, 1);

  return list;
}

void
sm_clip_checklist_set_model (GtkWidget *list, const SmModel *model)
{
  g_list_free_full (gtk_container_get_children (GTK_CONTAINER (list)),
                    (GDestroyNotify) gtk_widget_destroy);
  if (! model)
    return;

  for (gint i = 0; i < model->n_motions; i++)
    {
      GtkWidget *box = gtk_check_button_new_with_label (model->motions[i].name);

      g_signal_connect_swapped (box, "toggled", G_CALLBACK (store_choice), list);
      gtk_container_add (GTK_CONTAINER (list), box);
    }

  gtk_widget_show_all (list);
  show_choice (list);
  store_choice (list);
}
