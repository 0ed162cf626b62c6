/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/character-list.h"

#include "ui/table.h"

#define LIST_KEY "skinmap-list"

typedef struct
{
  SmEditor    *editor;
  const gchar *section;
  GtkTreeView *table;
  gboolean     showing; /* the rows are being set, and the cursor means nothing */
} List;

/* The rows are changed in place, so that the list does not scroll. */
static void
show_members (List *list)
{
  GtkTreeModel         *store = gtk_tree_view_get_model (list->table);
  g_autoptr (GPtrArray) names = sm_editor_list (list->editor, list->section);
  const gchar          *selected = sm_editor_get_selected_name (list->editor, list->section);
  GtkTreeIter           row;

  list->showing = TRUE;
  while (gtk_tree_model_iter_nth_child (store, &row, NULL, names->len))
    gtk_list_store_remove (GTK_LIST_STORE (store), &row);

  for (gint i = 0; i < (gint) names->len; i++)
    {
      g_autoptr (GtkTreePath) path = gtk_tree_path_new_from_indices (i, -1);

      if (! gtk_tree_model_get_iter (store, &row, path))
        gtk_list_store_append (GTK_LIST_STORE (store), &row);
      gtk_list_store_set (GTK_LIST_STORE (store), &row, SM_TABLE_INDEX, i, SM_TABLE_NAME,
                          names->pdata[i], -1);
      if (g_str_equal (names->pdata[i], selected) && sm_table_get_current (list->table) != i)
        gtk_tree_view_set_cursor (list->table, path, NULL, FALSE);
    }
  list->showing = FALSE;
}

static void
select_index (List *list, gint index)
{
  g_autoptr (GPtrArray) names = NULL;

  sm_finish_typing (GTK_WIDGET (list->table));
  names = sm_editor_list (list->editor, list->section);
  if (index >= 0 && index < (gint) names->len)
    sm_editor_select (list->editor, list->section, names->pdata[index]);
}

static void
follow_cursor (List *list)
{
  if (! list->showing && ! gtk_widget_in_destruction (GTK_WIDGET (list->table)))
    select_index (list, sm_table_get_current (list->table));
}

GtkTreeView *
sm_member_list_new (SmEditor *editor, const gchar *section, const gchar *title)
{
  List *list = g_new (List, 1);

  *list = (List) { editor, section, sm_table_new (0) };
  g_object_set_data_full (G_OBJECT (list->table), LIST_KEY, list, g_free);
  sm_table_add_name (list->table, title);
  gtk_tree_selection_set_mode (gtk_tree_view_get_selection (list->table), GTK_SELECTION_BROWSE);
  g_signal_connect_swapped (list->table, "cursor-changed", G_CALLBACK (follow_cursor), list);
  sm_editor_watch (editor, list->table, G_CALLBACK (show_members), list);

  return list->table;
}

static void
fill_cell (GtkTreeViewColumn *column,
           GtkCellRenderer   *cell,
           GtkTreeModel      *store,
           GtkTreeIter       *row,
           gpointer           func)
{
  const List *list =
      g_object_get_data (G_OBJECT (gtk_tree_view_column_get_tree_view (column)), LIST_KEY);
  JsonObject       *members = sm_json_object (sm_editor_get_recipe (list->editor), list->section);
  g_autofree gchar *name = NULL;

  gtk_tree_model_get (store, row, SM_TABLE_NAME, &name, -1);
  ((SmCellFunc) func) (cell, name ? sm_json_object (members, name) : NULL);
}

void
sm_member_list_add_column (GtkTreeView     *list,
                           const gchar     *title,
                           GtkCellRenderer *cell,
                           SmCellFunc       func)
{
  gtk_tree_view_insert_column_with_data_func (list, -1, title, cell, fill_cell, func, NULL);
}

void
sm_member_list_select (GtkTreeView *list, const gchar *path)
{
  select_index (g_object_get_data (G_OBJECT (list), LIST_KEY), sm_table_get_index (list, path));
}

GtkWidget *
sm_icon_button_new (const gchar *icon, const gchar *tooltip, GCallback clicked, gpointer data)
{
  GtkWidget *button = gtk_button_new_from_icon_name (icon, GTK_ICON_SIZE_BUTTON);

  gtk_widget_set_tooltip_text (button, tooltip);
  g_signal_connect_swapped (button, "clicked", clicked, data);

  return button;
}
