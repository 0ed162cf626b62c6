/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/clip-table.h"

#include <glib/gi18n-lib.h>

#include "core/render/suggest.h"
#include "ui/table.h"

enum
{
  TICK_CHOSEN,
  TICK_LOOP,
  N_TICKS,
};

struct _SmClipTable
{
  GObject     *config;
  GtkWidget   *box;
  GtkEntry    *search;
  GtkTreeView *view;
  GFunc        moved;
  gpointer     data;
  gboolean     filling;

  const SmModel  *model;
  GPtrArray      *chosen; /* of SmMotion, in the sheet's order */
  gboolean       *loops;  /* for each of the model's clips */
  const SmMotion *current;
  gboolean        listed; /* the rows are this model's */
};

static gboolean
get_tick (gint index, gint tick, gpointer data)
{
  SmClipTable *table = data;

  return tick == TICK_LOOP ? table->loops[index]
                           : g_ptr_array_find (table->chosen, &table->model->motions[index], NULL);
}

static void
add_row (SmClipTable *table, const SmMotion *clip, const gchar *wanted)
{
  GtkListStore           *store = GTK_LIST_STORE (gtk_tree_view_get_model (table->view));
  g_autofree gchar       *name = g_utf8_casefold (clip->name, -1);
  g_autoptr (GtkTreePath) path = NULL;
  GtkTreeIter             row;

  if (! strstr (name, wanted))
    return;

  /* A whole name comes first, since Enter ticks the first row. */
  gtk_list_store_insert_with_values (store, &row, g_str_equal (name, wanted) ? 0 : -1,
                                     SM_TABLE_INDEX, (gint) (clip - table->model->motions),
                                     SM_TABLE_NAME, clip->name, -1);
  path = gtk_tree_model_get_path (GTK_TREE_MODEL (store), &row);
  if (clip == table->current)
    gtk_tree_view_set_cursor (table->view, path, NULL, FALSE);
}

/* Ticked clips go to the top now, and not under the pointer as they are ticked. */
static void
fill (SmClipTable *table)
{
  g_autofree gchar       *wanted = g_utf8_casefold (gtk_entry_get_text (table->search), -1);
  g_autoptr (GtkTreePath) top = gtk_tree_path_new_first ();

  table->filling = TRUE;
  gtk_list_store_clear (GTK_LIST_STORE (gtk_tree_view_get_model (table->view)));
  for (guint i = 0; table->model && i < table->chosen->len; i++)
    add_row (table, table->chosen->pdata[i], wanted);
  for (gint i = 0; table->model && i < table->model->n_motions; i++)
    if (! get_tick (i, TICK_CHOSEN, table))
      add_row (table, &table->model->motions[i], wanted);
  sm_table_update_ticks (table->view, get_tick, table);
  if (sm_table_get_index (table->view, "0") >= 0)
    gtk_tree_view_scroll_to_cell (table->view, top, NULL, FALSE, 0, 0);
  table->filling = FALSE;
}

static void
store_choice (SmClipTable *table)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  g_autoptr (GPtrArray) once = g_ptr_array_new ();
  g_autoptr (GPtrArray) looping = g_ptr_array_new ();

  for (guint i = 0; i < table->chosen->len; i++)
    {
      const SmMotion *clip = table->chosen->pdata[i];

      g_ptr_array_add (names, clip->name);
      g_ptr_array_add (table->loops[clip - table->model->motions] ? looping : once, clip->name);
    }

  sm_config_set_names (table->config, "clips", names);
  sm_config_set_names (table->config, "play-once", once);
  sm_config_set_names (table->config, "loop", looping);
  sm_table_update_ticks (table->view, get_tick, table);
}

static void
choose (SmClipTable *table, const gchar *name)
{
  const SmMotion *clip = name && *name ? sm_model_find_motion (table->model, name, NULL) : NULL;

  if (clip && ! g_ptr_array_find (table->chosen, clip, NULL))
    g_ptr_array_add (table->chosen, (gpointer) clip);
}

void
sm_clip_table_sync (SmClipTable *table)
{
  g_autoptr (GHashTable) once = sm_config_get_names (table->config, "play-once");
  g_autoptr (GHashTable) looping = sm_config_get_names (table->config, "loop");
  g_auto (GStrv)         names = NULL;
  g_autofree gchar      *only = NULL;
  gboolean               remembered;

  if (! table->model)
    return;

  g_object_get (table->config, "clips", &names, "clip", &only, NULL);
  remembered = names && names[0];
  g_ptr_array_set_size (table->chosen, 0);
  for (gint i = 0; remembered && names[i]; i++)
    choose (table, names[i]);
  if (! remembered)
    choose (table, only);
  if (only && *only)
    g_object_set (table->config, "clip", "", NULL);

  /* The user may untick the last clip, on the way to ticking another. */
  if (table->chosen->len == 0 && table->model->n_motions > 0 && ! table->listed)
    choose (table, sm_suggest_motion (table->model)->name);

  for (gint i = 0; i < table->model->n_motions; i++)
    table->loops[i] =
        ! g_hash_table_contains (once, table->model->motions[i].name) &&
        (table->loops[i] || g_hash_table_contains (looping, table->model->motions[i].name));

  if (! table->listed)
    {
      table->current = table->chosen->len > 0 ? table->chosen->pdata[0] : NULL;
      fill (table);
    }

  table->listed = TRUE;
  store_choice (table);
}

static void
toggle_clip (SmClipTable *table, const gchar *path)
{
  gint index = sm_table_get_index (table->view, path);

  if (index < 0)
    return;

  table->current = &table->model->motions[index];
  if (! g_ptr_array_remove (table->chosen, (gpointer) table->current))
    g_ptr_array_add (table->chosen, (gpointer) table->current);
  store_choice (table);
}

static void
toggle_loop (SmClipTable *table, const gchar *path)
{
  table->loops[sm_table_get_index (table->view, path)] ^= TRUE;
  store_choice (table);
}

static void
toggle_first (SmClipTable *table)
{
  if (! *gtk_entry_get_text (table->search))
    return;

  toggle_clip (table, "0");
  gtk_entry_set_text (table->search, "");
}

static void
follow_cursor (SmClipTable *table)
{
  gint index = table->filling ? -1 : sm_table_get_current (table->view);

  if (index < 0)
    return;

  table->current = &table->model->motions[index];
  table->moved (table, table->data);
}

SmClipTable *
sm_clip_table_new (SmDialog *dialog, GFunc moved, gpointer data)
{
  SmClipTable *table = g_new (SmClipTable, 1);
  GtkWidget   *heading = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, SM_DIALOG_SPACING);

  *table = (SmClipTable) {
    .config = G_OBJECT (dialog->config),
    .box = gtk_box_new (GTK_ORIENTATION_VERTICAL, SM_DIALOG_SPACING / 2),
    .search = g_object_new (GTK_TYPE_ENTRY, "placeholder-text", _ ("Search"), "hexpand", TRUE,
                            "tooltip-text", _ ("Enter ticks the first clip found"), NULL),
    .view = sm_table_new (N_TICKS),
    .moved = moved,
    .data = data,
    .chosen = g_ptr_array_new (),
  };

  g_signal_connect_swapped (sm_table_add_ticks (table->view, "", TICK_CHOSEN, FALSE), "toggled",
                            G_CALLBACK (toggle_clip), table);
  sm_table_add_name (table->view, _ ("Clip"));
  g_signal_connect_swapped (sm_table_add_ticks (table->view, _ ("Loop"), TICK_LOOP, FALSE),
                            "toggled", G_CALLBACK (toggle_loop), table);
  g_signal_connect_swapped (table->view, "cursor-changed", G_CALLBACK (follow_cursor), table);
  g_signal_connect_swapped (table->search, "changed", G_CALLBACK (fill), table);
  g_signal_connect_swapped (table->search, "activate", G_CALLBACK (toggle_first), table);

  gtk_container_add (GTK_CONTAINER (heading),
                     g_object_new (GTK_TYPE_LABEL, "label", _ ("Fin_d clips"), "use-underline",
                                   TRUE, "mnemonic-widget", table->search, NULL));
  gtk_container_add (GTK_CONTAINER (heading), GTK_WIDGET (table->search));
  gtk_container_add (GTK_CONTAINER (table->box), heading);
  gtk_container_add (GTK_CONTAINER (table->box), sm_table_frame (table->view));

  return table;
}

void
sm_clip_table_free (SmClipTable *table)
{
  sm_clip_table_set_model (table, NULL);
  g_signal_handlers_disconnect_by_data (table->view, table);
  g_signal_handlers_disconnect_by_data (table->search, table);
  g_ptr_array_unref (table->chosen);
  g_free (table);
}

GtkWidget *
sm_clip_table_get_widget (const SmClipTable *table)
{
  return table->box;
}

void
sm_clip_table_set_model (SmClipTable *table, const SmModel *model)
{
  table->model = NULL;
  table->current = NULL;
  table->listed = FALSE;
  g_ptr_array_set_size (table->chosen, 0);
  g_clear_pointer (&table->loops, g_free);
  fill (table);
  gtk_entry_set_text (table->search, "");
  gtk_widget_set_sensitive (table->box, model && model->n_motions > 0);
  if (! model)
    return;

  table->model = model;
  table->loops = g_new (gboolean, model->n_motions);
  for (gint i = 0; i < model->n_motions; i++)
    table->loops[i] = sm_suggest_loop (model, &model->motions[i]);
}

const SmMotion *
sm_clip_table_get_current (const SmClipTable *table)
{
  return table->current;
}
