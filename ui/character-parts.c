/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The page of parts: which meshes of the model are worn, and which are gear. */

#include <glib/gi18n-lib.h>

#include "core/render/suggest.h"
#include "ui/character-widgets.h"
#include "ui/table.h"

enum
{
  TICK_WORN,
  TICK_GEAR,
  N_TICKS,
};

typedef struct
{
  SmEditor    *editor;
  GtkTreeView *table;

  /* What is listed, or NULL */
  SmAssembly *assembly;
  GPtrArray  *names;
  gint       *first_rivals;
} Parts;

static gboolean
is_ticked (gint index, gint tick, gpointer data)
{
  const Parts *parts = data;
  JsonObject  *recipe = sm_editor_get_recipe (parts->editor);
  const gchar *name = parts->names->pdata[index];
  gboolean     is_gear = sm_recipe_lists (recipe, "gear", name);

  if (tick == TICK_GEAR)
    return is_gear;

  return is_gear ? ! sm_recipe_lists (recipe, "gear-off", name)
                 : sm_recipe_lists (recipe, "parts", name);
}

static void
store (Parts *parts, gint index, gboolean worn, gboolean is_gear)
{
  const gchar *name = parts->names->pdata[index];

  sm_editor_set_listed (parts->editor, "parts", name, worn || is_gear);
  sm_editor_set_listed (parts->editor, "gear", name, is_gear);
  sm_editor_set_listed (parts->editor, "gear-off", name, is_gear && ! worn);
}

static void
toggle_worn (Parts *parts, const gchar *path)
{
  gint     index = sm_table_get_index (parts->table, path), others = 0;
  gboolean worn = ! is_ticked (index, TICK_WORN, parts);

  for (gint i = 0; i < (gint) parts->names->len; i++)
    if (i != index && is_ticked (i, TICK_WORN, parts))
      {
        others++;

        /* A hand holds one thing at a time. */
        if (worn && parts->first_rivals[i] == parts->first_rivals[index] &&
            is_ticked (i, TICK_GEAR, parts))
          store (parts, i, FALSE, TRUE);
      }

  if (worn || others > 0)
    store (parts, index, worn, is_ticked (index, TICK_GEAR, parts));
}

static void
toggle_gear (Parts *parts, const gchar *path)
{
  gint index = sm_table_get_index (parts->table, path);

  /* A prop is always gear. */
  if (! sm_json_member (sm_json_object (sm_editor_get_recipe (parts->editor), "props"),
                        parts->names->pdata[index]))
    store (parts, index, is_ticked (index, TICK_WORN, parts),
           ! is_ticked (index, TICK_GEAR, parts));
}

static void
forget_model (Parts *parts)
{
  g_clear_pointer (&parts->names, g_ptr_array_unref);
  g_clear_pointer (&parts->first_rivals, g_free);
  g_clear_pointer (&parts->assembly, sm_assembly_unref);
}

static void
list_model (Parts *parts, SmAssembly *assembly)
{
  GtkListStore *rows = GTK_LIST_STORE (gtk_tree_view_get_model (parts->table));

  gtk_list_store_clear (rows);
  forget_model (parts);
  if (! assembly)
    return;

  parts->assembly = sm_assembly_ref (assembly);
  parts->names = sm_model_list_mesh_nodes (assembly->model);
  parts->first_rivals = sm_suggest_rivals (assembly->model);
  for (guint i = 0; i < parts->names->len; i++)
    gtk_list_store_insert_with_values (rows, NULL, -1, SM_TABLE_INDEX, i, SM_TABLE_NAME,
                                       parts->names->pdata[i], -1);
}

static void
follow_editor (Parts *parts)
{
  const SmStage *stage = sm_editor_get_outcome (parts->editor)->stage;
  SmAssembly    *assembly = stage ? stage->assembly : NULL;

  /* Moving a prop gives another assembly of the same parts. */
  if (! assembly || ! parts->assembly || assembly->skeleton != parts->assembly->skeleton)
    list_model (parts, assembly);
  sm_table_update_ticks (parts->table, is_ticked, parts);
}

static void
free_parts (Parts *parts)
{
  forget_model (parts);
  g_free (parts);
}

GtkWidget *
sm_character_parts_new (SmEditor *editor)
{
  Parts     *parts = g_new (Parts, 1);
  GtkWidget *hint, *box;

  *parts = (Parts) { editor, sm_table_new (N_TICKS) };
  gtk_tree_sortable_set_sort_column_id (GTK_TREE_SORTABLE (gtk_tree_view_get_model (parts->table)),
                                        SM_TABLE_NAME, GTK_SORT_ASCENDING);
  g_signal_connect_swapped (
      sm_table_add_ticks (parts->table, C_ ("part", "Worn"), TICK_WORN, FALSE), "toggled",
      G_CALLBACK (toggle_worn), parts);
  g_signal_connect_swapped (
      sm_table_add_ticks (parts->table, C_ ("part", "Gear"), TICK_GEAR, FALSE), "toggled",
      G_CALLBACK (toggle_gear), parts);
  sm_table_add_name (parts->table, _ ("Part"));

  hint = sm_hint_new (_ ("Worn parts show on the sprites. _Gear can be exported apart from the "
                         "body, for the game to put on and take off."),
                      parts->table);
  box = sm_box_new (GTK_ORIENTATION_VERTICAL, SM_DIALOG_SPACING, hint,
                    sm_table_frame (parts->table), NULL);
  sm_editor_watch (editor, box, G_CALLBACK (follow_editor), parts);
  g_signal_connect_swapped (box, "destroy", G_CALLBACK (free_parts), parts);

  return box;
}
