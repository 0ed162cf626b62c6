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
  void (*moved) (gpointer data);
  gpointer data;
  gboolean filling;

  const SmModel  *model;
  GPtrArray      *chosen;  /* of SmMotion, in the sheet's order */
  GPtrArray      *once;    /* those that the user has set to play once */
  GPtrArray      *loop;    /* and to loop */
  GPtrArray      *looping; /* the chosen ones that loop, by the user's word or by the rule */
  const SmMotion *current;
  gboolean        listed; /* the rows are this model's */
};

static gboolean
get_tick (gint index, gint tick, gpointer data)
{
  SmClipTable *table = data;

  return g_ptr_array_find (tick == TICK_LOOP ? table->looping : table->chosen,
                           &table->model->motions[index], NULL);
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
store_list (SmClipTable *table, const gchar *property, const GPtrArray *motions)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();

  for (guint i = 0; i < motions->len; i++)
    g_ptr_array_add (names, ((const SmMotion *) motions->pdata[i])->name);
  sm_config_set_names (table->config, property, names);
}

static void
store_choice (SmClipTable *table)
{
  store_list (table, "clips", table->chosen);
  store_list (table, "play-once", table->once);
  store_list (table, "loop", table->loop);
  sm_table_update_ticks (table->view, get_tick, table);
}

static void
add_named (SmClipTable *table, GPtrArray *motions, const gchar *name)
{
  const SmMotion *motion = name && *name ? sm_model_find_motion (table->model, name, NULL) : NULL;

  if (motion && ! g_ptr_array_find (motions, motion, NULL))
    g_ptr_array_add (motions, (gpointer) motion);
}

static void
read_list (SmClipTable *table, const gchar *property, GPtrArray *motions)
{
  g_auto (GStrv) names = NULL;

  g_object_get (table->config, property, &names, NULL);
  g_ptr_array_set_size (motions, 0);
  for (gint i = 0; names && names[i]; i++)
    add_named (table, motions, names[i]);
}

void
sm_clip_table_sync (SmClipTable *table)
{
  g_autofree gchar *only = NULL;

  if (! table->model)
    return;

  read_list (table, "clips", table->chosen);
  read_list (table, "play-once", table->once);
  read_list (table, "loop", table->loop);
  g_object_get (table->config, "clip", &only, NULL);
  if (table->chosen->len == 0)
    add_named (table, table->chosen, only);
  if (only && *only)
    g_object_set (table->config, "clip", "", NULL);

  /* The user may untick the last clip, on the way to ticking another. */
  if (table->chosen->len == 0 && table->model->n_motions > 0 && ! table->listed)
    add_named (table, table->chosen, sm_suggest_motion (table->model)->name);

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

/* Only a clip that is rendered can loop, so this ticks it too. Combined clips loop as one. */
static void
toggle_loop (SmClipTable *table, const gchar *path)
{
  SmMotion *motion = &table->model->motions[sm_table_get_index (table->view, path)];
  gboolean  looped = g_ptr_array_remove (table->looping, motion);
  gboolean  combined;

  g_object_get (table->config, "combine-clips", &combined, NULL);
  if (combined)
    g_ptr_array_set_size (table->once, 0);

  g_ptr_array_remove (looped ? table->loop : table->once, motion);
  add_named (table, looped ? table->once : table->loop, motion->name);
  add_named (table, table->chosen, motion->name);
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
  table->moved (table->data);
}

SmClipTable *
sm_clip_table_new (SmDialog  *dialog,
                   GtkWidget *parent,
                   void (*moved) (gpointer data),
                   gpointer data)
{
  SmClipTable *table = g_new (SmClipTable, 1);

  *table = (SmClipTable) {
    .config = G_OBJECT (dialog->config),
    .box = gtk_box_new (GTK_ORIENTATION_VERTICAL, SM_DIALOG_SPACING / 2),
    .search = g_object_new (GTK_TYPE_ENTRY, "placeholder-text", _ ("Search"), "hexpand", TRUE,
                            "tooltip-text", _ ("Enter ticks the first clip found"), NULL),
    .view = sm_table_new (N_TICKS),
    .moved = moved,
    .data = data,
    .chosen = g_ptr_array_new (),
    .once = g_ptr_array_new (),
    .loop = g_ptr_array_new (),
    .looping = g_ptr_array_new (),
  };

  g_signal_connect_swapped (sm_table_add_ticks (table->view, "", TICK_CHOSEN, FALSE), "toggled",
                            G_CALLBACK (toggle_clip), table);
  sm_table_add_name (table->view, _ ("Clip"));
  g_signal_connect_swapped (sm_table_add_ticks (table->view, _ ("Loop"), TICK_LOOP, FALSE),
                            "toggled", G_CALLBACK (toggle_loop), table);
  g_signal_connect_swapped (table->view, "cursor-changed", G_CALLBACK (follow_cursor), table);
  g_signal_connect_swapped (table->search, "changed", G_CALLBACK (fill), table);
  g_signal_connect_swapped (table->search, "activate", G_CALLBACK (toggle_first), table);

  gtk_container_add (GTK_CONTAINER (table->box),
                     sm_box_new (GTK_ORIENTATION_HORIZONTAL, SM_DIALOG_SPACING,
                                 sm_label_new (_ ("Fin_d clips"), table->search), table->search,
                                 NULL));
  gtk_container_add (GTK_CONTAINER (table->box), sm_table_frame (table->view));
  gtk_container_add (GTK_CONTAINER (parent), table->box);

  return table;
}

void
sm_clip_table_free (SmClipTable *table)
{
  sm_clip_table_set_model (table, NULL);
  g_signal_handlers_disconnect_by_data (table->view, table);
  g_signal_handlers_disconnect_by_data (table->search, table);
  g_ptr_array_unref (table->chosen);
  g_ptr_array_unref (table->once);
  g_ptr_array_unref (table->loop);
  g_ptr_array_unref (table->looping);
  g_free (table);
}

void
sm_clip_table_set_model (SmClipTable *table, const SmModel *model)
{
  table->model = NULL;
  table->current = NULL;
  table->listed = FALSE;
  g_ptr_array_set_size (table->chosen, 0);
  g_ptr_array_set_size (table->looping, 0);
  fill (table);
  gtk_entry_set_text (table->search, "");
  gtk_widget_set_sensitive (table->box, model && model->n_motions > 0);
  table->model = model;
}

void
sm_clip_table_show_loops (SmClipTable *table, const SmSubject *subject)
{
  g_ptr_array_set_size (table->looping, 0);
  for (gint i = 0; i < (gint) table->chosen->len; i++)
    if (subject->clips[MIN (i, subject->n_clips - 1)].loop)
      g_ptr_array_add (table->looping, table->chosen->pdata[i]);
  sm_table_update_ticks (table->view, get_tick, table);
}

const SmMotion *
sm_clip_table_get_current (const SmClipTable *table)
{
  return table->current;
}
