/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The page of bones: which node of the model plays each role, and the user's corrections. */

#include <glib/gi18n-lib.h>

#include "ui/character-widgets.h"
#include "ui/table.h"

/* The first rows of the list of nodes. */
enum
{
  ROW_FOUND,
  ROW_NONE,
};

typedef struct
{
  SmEditor    *editor;
  GtkWidget   *box;
  GtkTreeView *roles;
  GtkComboBox *nodes;
  SmAssembly  *assembly; /* whose nodes are listed, or NULL */
} Bones;

/* The user's choice for a @role, which is empty for none; or NULL. */
static const gchar *
get_choice (const Bones *bones, gint role)
{
  JsonObject *chosen = sm_json_object (sm_editor_get_recipe (bones->editor), "bones");

  return sm_json_member (chosen, sm_bone_role_name (role))
             ? sm_json_string (chosen, sm_bone_role_name (role))
             : NULL;
}

static void
show_match (GtkTreeViewColumn *column,
            GtkCellRenderer   *cell,
            GtkTreeModel      *store,
            GtkTreeIter       *row,
            gpointer           data)
{
  const Bones      *bones = data;
  const SmSkeleton *skeleton = bones->assembly ? bones->assembly->skeleton : NULL;
  const gchar      *name;
  gint              role;

  gtk_tree_model_get (store, row, SM_TABLE_INDEX, &role, -1);
  name = get_choice (bones, role);
  g_object_set (cell, "weight", name ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL, NULL);
  if (! name && skeleton && skeleton->bones[role] != SM_NO_NODE)
    name = sm_rig_node (skeleton->model->rig, skeleton->bones[role])->name;
  g_object_set (cell, "text", name && *name ? name : "—", NULL);
}

/* A node plays one role, so it leaves any other that the user has given it. */
static void
store_choice (Bones *bones)
{
  gint         role = sm_table_get_current (bones->roles);
  const gchar *name = gtk_combo_box_get_active_id (bones->nodes);
  JsonObject  *patch, *chosen;

  if (role < 0)
    return;

  patch = json_object_new ();
  chosen = sm_json_add_object (patch, "bones");
  for (gint other = 0; other < SM_N_BONE_ROLES; other++)
    if (other == role || (name && *name && g_strcmp0 (get_choice (bones, other), name) == 0))
      json_object_set_null_member (chosen, sm_bone_role_name (other));
  if (name)
    json_object_set_string_member (chosen, sm_bone_role_name (role), name);
  sm_editor_patch (bones->editor, patch);
}

static void
list_nodes (Bones *bones, SmAssembly *assembly)
{
  GtkComboBoxText  *list = GTK_COMBO_BOX_TEXT (bones->nodes);
  const SmSkeleton *skeleton = assembly ? assembly->skeleton : NULL;

  g_clear_pointer (&bones->assembly, sm_assembly_unref);
  bones->assembly = assembly ? sm_assembly_ref (assembly) : NULL;
  gtk_combo_box_text_remove_all (list);
  gtk_combo_box_text_insert (list, ROW_FOUND, NULL, _ ("Automatic"));
  gtk_combo_box_text_insert (list, ROW_NONE, "", _ ("None"));
  for (gint node = 0; skeleton && node < skeleton->n_nodes; node++)
    {
      const gchar *name = sm_rig_node (skeleton->model->rig, node)->name;

      if (*name)
        gtk_combo_box_text_append (list, name, name);
    }
}

static void
follow_editor (Bones *bones)
{
  const SmStage *stage = sm_editor_get_outcome (bones->editor)->stage;
  gint           role = sm_table_get_current (bones->roles);
  const gchar   *choice = role >= 0 ? get_choice (bones, role) : NULL;

  g_signal_handlers_block_by_func (bones->nodes, store_choice, bones);
  if (! stage || ! bones->assembly || stage->assembly->skeleton != bones->assembly->skeleton)
    list_nodes (bones, stage ? stage->assembly : NULL);
  if (! choice || ! gtk_combo_box_set_active_id (bones->nodes, choice))
    gtk_combo_box_set_active (bones->nodes, ROW_FOUND);
  g_signal_handlers_unblock_by_func (bones->nodes, store_choice, bones);

  gtk_widget_set_sensitive (bones->box, stage != NULL);
  gtk_widget_queue_draw (GTK_WIDGET (bones->roles));
}

static void
free_bones (Bones *bones)
{
  g_signal_handlers_disconnect_by_data (bones->roles, bones);
  g_signal_handlers_disconnect_by_data (bones->nodes, bones);
  g_clear_pointer (&bones->assembly, sm_assembly_unref);
  g_free (bones);
}

static void
list_roles (Bones *bones)
{
  GtkListStore    *rows = GTK_LIST_STORE (gtk_tree_view_get_model (bones->roles));
  GtkCellRenderer *cell =
      g_object_new (GTK_TYPE_CELL_RENDERER_TEXT, "ellipsize", PANGO_ELLIPSIZE_START, NULL);
  g_autoptr (GtkTreePath) first = gtk_tree_path_new_first ();

  sm_table_add_name (bones->roles, _ ("Part of the body"));
  gtk_tree_view_insert_column_with_data_func (bones->roles, -1, _ ("The model’s bone"), cell,
                                              show_match, bones, NULL);
  gtk_tree_view_column_set_expand (gtk_tree_view_get_column (bones->roles, 1), TRUE);
  for (gint role = 0; role < SM_N_BONE_ROLES; role++)
    gtk_list_store_insert_with_values (rows, NULL, -1, SM_TABLE_INDEX, role, SM_TABLE_NAME,
                                       sm_bone_role_label (role), -1);
  gtk_tree_view_set_cursor (bones->roles, first, NULL, FALSE);
}

GtkWidget *
sm_character_bones_new (SmEditor *editor)
{
  Bones     *bones = g_new (Bones, 1);
  GtkWidget *form = sm_form_new (), *hint;

  *bones =
      (Bones) { editor, .roles = sm_table_new (0), .nodes = GTK_COMBO_BOX (sm_name_list_new ()) };
  list_roles (bones);
  sm_form_add (form, _ ("_Bone"), GTK_WIDGET (bones->nodes));
  hint = sm_hint_new (_ ("Props and clips from other files need _these bones. If one is wrong, "
                         "select its row and choose another below."),
                      bones->roles);
  bones->box = sm_box_new (GTK_ORIENTATION_VERTICAL, SM_DIALOG_SPACING, hint,
                           sm_table_frame (bones->roles), form, NULL);

  g_signal_connect_swapped (bones->nodes, "changed", G_CALLBACK (store_choice), bones);
  g_signal_connect_swapped (bones->roles, "cursor-changed", G_CALLBACK (follow_editor), bones);
  sm_editor_watch (editor, bones->box, G_CALLBACK (follow_editor), bones);
  g_signal_connect_swapped (bones->box, "destroy", G_CALLBACK (free_bones), bones);

  return bones->box;
}
