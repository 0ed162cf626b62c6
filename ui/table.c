/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/table.h"

#define MIN_WIDTH  300
#define MIN_HEIGHT 90

GtkTreeView *
sm_table_new (gint n_ticks)
{
  g_autofree GType        *types = g_new (GType, SM_TABLE_TICKS + n_ticks);
  g_autoptr (GtkListStore) store = NULL;

  types[SM_TABLE_INDEX] = G_TYPE_INT;
  types[SM_TABLE_NAME] = G_TYPE_STRING;
  for (gint i = 0; i < n_ticks; i++)
    types[SM_TABLE_TICKS + i] = G_TYPE_BOOLEAN;
  store = gtk_list_store_newv (SM_TABLE_TICKS + n_ticks, types);

  return g_object_new (GTK_TYPE_TREE_VIEW, "model", store, "search-column", SM_TABLE_NAME, NULL);
}

GtkCellRenderer *
sm_table_add_name (GtkTreeView *table, const gchar *title)
{
  GtkCellRenderer *cell =
      g_object_new (GTK_TYPE_CELL_RENDERER_TEXT, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL);
  GtkTreeViewColumn *column =
      gtk_tree_view_column_new_with_attributes (title, cell, "text", SM_TABLE_NAME, NULL);

  gtk_tree_view_column_set_expand (column, TRUE);
  gtk_tree_view_append_column (table, column);

  return cell;
}

GtkCellRenderer *
sm_table_add_ticks (GtkTreeView *table, const gchar *title, gint tick, gboolean radio)
{
  GtkCellRenderer *cell = g_object_new (GTK_TYPE_CELL_RENDERER_TOGGLE, "radio", radio, NULL);

  gtk_tree_view_insert_column_with_attributes (table, -1, title, cell, "active",
                                               SM_TABLE_TICKS + tick, NULL);

  return cell;
}

GtkWidget *
sm_table_frame (GtkTreeView *table)
{
  return g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", table, "shadow-type", GTK_SHADOW_IN,
                       "min-content-width", MIN_WIDTH, "min-content-height", MIN_HEIGHT, "expand",
                       TRUE, "overlay-scrolling", FALSE, NULL);
}

gint
sm_table_get_index (GtkTreeView *table, const gchar *path)
{
  GtkTreeModel *store = gtk_tree_view_get_model (table);
  GtkTreeIter   row;
  gint          index = -1;

  if (gtk_tree_model_get_iter_from_string (store, &row, path))
    gtk_tree_model_get (store, &row, SM_TABLE_INDEX, &index, -1);

  return index;
}

gint
sm_table_get_current (GtkTreeView *table)
{
  g_autoptr (GtkTreePath) path = NULL;
  g_autofree gchar       *text = NULL;

  gtk_tree_view_get_cursor (table, &path, NULL);
  text = path ? gtk_tree_path_to_string (path) : NULL;

  return text ? sm_table_get_index (table, text) : -1;
}

void
sm_table_update_ticks (GtkTreeView *table, SmTickFunc func, gpointer data)
{
  GtkTreeModel *store = gtk_tree_view_get_model (table);
  GtkTreeIter   row;

  for (gboolean more = gtk_tree_model_get_iter_first (store, &row); more;
       more = gtk_tree_model_iter_next (store, &row))
    for (gint column = SM_TABLE_TICKS; column < gtk_tree_model_get_n_columns (store); column++)
      {
        gint     index;
        gboolean shown;

        gtk_tree_model_get (store, &row, SM_TABLE_INDEX, &index, column, &shown, -1);
        if (shown != func (index, column - SM_TABLE_TICKS, data))
          gtk_list_store_set (GTK_LIST_STORE (store), &row, column, ! shown, -1);
      }
}

GHashTable *
sm_config_get_names (GObject *config, const gchar *property)
{
  GHashTable    *set = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_auto (GStrv) names = NULL;

  g_object_get (config, property, &names, NULL);
  for (gint i = 0; names && names[i]; i++)
    g_hash_table_add (set, g_strdup (names[i]));

  return set;
}

void
sm_config_set_names (GObject *config, const gchar *property, GPtrArray *names)
{
  g_autofree const gchar **wanted = g_new0 (const gchar *, names->len + 1);
  g_auto (GStrv)           present = NULL;

  for (guint i = 0; i < names->len; i++)
    wanted[i] = names->pdata[i];

  g_object_get (config, property, &present, NULL);
  if (present ? ! g_strv_equal ((const gchar *const *) present, wanted) : names->len > 0)
    g_object_set (config, property, wanted, NULL);
}
