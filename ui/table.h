/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What the tables of clips and of parts share. */

#pragma once

#include <gtk/gtk.h>

/* The first columns of a table's store. Its ticks follow. */
enum
{
  SM_TABLE_INDEX, /* gint: of what the row stands for */
  SM_TABLE_NAME,
  SM_TABLE_TICKS,
};

/* A view of a new store that has @n_ticks booleans. */
GtkTreeView *sm_table_new (gint n_ticks);

GtkCellRenderer *sm_table_add_name (GtkTreeView *table, const gchar *title);

/* Appends a column of check boxes, or of radio buttons, for @tick. */
GtkCellRenderer *
sm_table_add_ticks (GtkTreeView *table, const gchar *title, gint tick, gboolean radio);

/* Puts @table in a scrolled frame that takes the spare room. */
GtkWidget *sm_table_frame (GtkTreeView *table);

/* The index in the row at @path, as "toggled" gives it. */
gint sm_table_get_index (GtkTreeView *table, const gchar *path);

/* The index in the row with the cursor, or -1. */
gint sm_table_get_current (GtkTreeView *table);

/* Has @func set the ticks of every row from its index. */
typedef gboolean (*SmTickFunc) (gint index, gint tick, gpointer data);

void sm_table_update_ticks (GtkTreeView *table, SmTickFunc func, gpointer data);

/* The names in a string array property of @config, as a set. */
GHashTable *sm_config_get_names (GObject *config, const gchar *property);

/* Sets that property to the strings in @names, unless it has them already. */
void sm_config_set_names (GObject *config, const gchar *property, GPtrArray *names);
