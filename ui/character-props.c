/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The page of props: models from other files, each on a bone. */

#include <glib/gi18n-lib.h>

#include "core/stage/settle.h"
#include "ui/character-list.h"
#include "ui/character-widgets.h"
#include "ui/table.h"

#define SAMPLE_URI "resource:///org/skinmap/axe.glb"

static void
list_bones (GtkComboBoxText *list, const SmAssembly *assembly)
{
  g_autoptr (GPtrArray) names = sm_skeleton_list_bones (assembly->skeleton);

  for (guint i = 0; i < names->len; i++)
    {
      gint role = sm_bone_role_parse (names->pdata[i]);

      gtk_combo_box_text_append (list, names->pdata[i],
                                 role >= 0 ? sm_bone_role_label (role) : names->pdata[i]);
    }
}

static const SmField prop_fields[] = {
  { "on", N_ ("_Bone"), N_ ("What the prop moves with"), .list_names = list_bones },
  { "offset", N_ ("O_ffset"),
    N_ ("Along X, Y and Z, in percent of the character’s height. Y runs along a blade") },
  { "turn", N_ ("_Turn"), N_ ("Degrees around X, Y and Z"), .step = 15 },
  { "scale", N_ ("Si_ze"), N_ ("1 is the size that suits the character"), .step = 0.05 },
  { NULL },
};

static void
add_file (SmEditor *editor, const gchar *path)
{
  const SmStage    *stage = sm_editor_get_outcome (editor)->stage;
  g_autofree gchar *base = g_path_get_basename (path);
  g_autofree gchar *name = stage ? sm_suggest_prop_name (stage->assembly, base) : NULL;
  JsonObject       *patch;

  if (! name)
    return;

  patch = json_object_new ();
  json_object_set_string_member (sm_json_add_object (sm_json_add_object (patch, "props"), name),
                                 "file", path);
  sm_editor_try (editor, patch);
  sm_editor_select (editor, "props", name);
}

static void
add_prop (GtkWidget *button, SmEditor *editor)
{
  g_autoslist (GFile) files = sm_ask_for_files (button, _ ("Choose a Prop"));

  for (const GSList *file = files; file; file = file->next)
    {
      g_autofree gchar *path = g_file_get_parse_name (file->data);

      add_file (editor, path);
    }
}

static void
add_sample (SmEditor *editor)
{
  add_file (editor, SAMPLE_URI);
}

static void
remove_prop (SmEditor *editor)
{
  const gchar *name = sm_editor_get_selected_name (editor, "props");
  JsonObject  *patch;

  if (! name)
    return;

  patch = json_object_new ();
  json_object_set_null_member (sm_json_add_object (patch, "props"), name);
  sm_editor_patch (editor, patch);
}

static void
show_file (GtkCellRenderer *cell, JsonObject *prop)
{
  g_autofree gchar *name = g_path_get_basename (sm_json_string (prop, "file"));

  g_object_set (cell, "text", name, NULL);
}

static void
need_stage (GtkWidget *widget, SmEditor *editor)
{
  gtk_widget_set_sensitive (widget, sm_editor_get_outcome (editor)->stage != NULL);
}

GtkWidget *
sm_character_props_new (SmEditor *editor)
{
  GtkTreeView *list = sm_member_list_new (editor, "props", _ ("Prop"));
  GtkWidget   *add = gtk_button_new_with_mnemonic (_ ("_Add Prop…"));
  GtkWidget   *hint =
      sm_hint_new (_ ("A _prop is a model from another file. To hide it, untick Worn on "
                      "the page Parts."),
                   list);
  GtkWidget *bar = sm_box_new (
      GTK_ORIENTATION_HORIZONTAL, 2, add,
      sm_button_new (_ ("Add Sample A_xe"), G_CALLBACK (add_sample), editor),
      sm_icon_button_new ("edit-delete", _ ("Remove the prop"), G_CALLBACK (remove_prop), editor),
      NULL);

  sm_member_list_add_column (list, _ ("File"), gtk_cell_renderer_text_new (), show_file);
  g_signal_connect (add, "clicked", G_CALLBACK (add_prop), editor);
  sm_editor_watch (editor, bar, G_CALLBACK (need_stage), bar);

  return sm_box_new (GTK_ORIENTATION_VERTICAL, SM_DIALOG_SPACING, hint, bar, sm_table_frame (list),
                     sm_form_add_fields (sm_form_new (), editor, "props", prop_fields), NULL);
}
