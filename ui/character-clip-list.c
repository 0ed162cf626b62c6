/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The list of a character's clips, in which they are selected, named, ordered and removed. */

#include <glib/gi18n-lib.h>

#include "ui/character-list.h"
#include "ui/character-widgets.h"
#include "ui/drawn-picks.h"
#include "ui/table.h"

static gint
find_selected (SmEditor *editor, GPtrArray *names)
{
  const gchar *name = sm_editor_get_selected_name (editor, "clips");
  guint        index;

  return name && g_ptr_array_find_with_equal_func (names, name, g_str_equal, &index) ? (gint) index
                                                                                     : -1;
}

void
sm_editor_remove_clip (SmEditor *editor, const gchar *name)
{
  g_autoptr (GPtrArray) names = sm_editor_list (editor, "clips");
  JsonObject           *patch = json_object_new ();
  gint                  selected = find_selected (editor, names);
  guint                 index = 0;

  json_object_set_null_member (sm_json_add_object (patch, "clips"), name);
  if (g_ptr_array_find_with_equal_func (names, name, g_str_equal, &index))
    g_ptr_array_remove_index (names, index);
  sm_recipe_set_names (patch, "order", names);
  if (selected == (gint) index && names->len > 0)
    sm_editor_select (editor, "clips", names->pdata[MIN (index, names->len - 1)]);
  sm_editor_patch (editor, patch);
}

static void
remove_selected (SmEditor *editor)
{
  const gchar *name = sm_editor_get_selected_name (editor, "clips");

  if (name)
    sm_editor_remove_clip (editor, name);
}

static void
move_selected (SmEditor *editor, gint by)
{
  g_autoptr (GPtrArray) names = sm_editor_list (editor, "clips");
  gint                  from = find_selected (editor, names), to = from + by;
  JsonObject           *patch;

  if (from < 0 || to < 0 || to >= (gint) names->len)
    return;

  patch = json_object_new ();
  g_ptr_array_insert (names, to, g_ptr_array_steal_index (names, from));
  sm_recipe_set_names (patch, "order", names);
  sm_editor_select (editor, "clips", names->pdata[to]);
  sm_editor_patch (editor, patch);
}

static void
move_up (SmEditor *editor)
{
  move_selected (editor, -1);
}

static void
move_down (SmEditor *editor)
{
  move_selected (editor, 1);
}

static gboolean
on_key (SmEditor *editor, GdkEventKey *event)
{
  gboolean moves = event->state & GDK_MOD1_MASK;

  if (event->keyval == GDK_KEY_Delete)
    remove_selected (editor);
  else if (moves && (event->keyval == GDK_KEY_Up || event->keyval == GDK_KEY_Down))
    move_selected (editor, event->keyval == GDK_KEY_Up ? -1 : 1);
  else
    return GDK_EVENT_PROPAGATE;

  return GDK_EVENT_STOP;
}

static void
rename_selected (GtkEntry *entry, SmEditor *editor)
{
  g_autofree gchar *name = g_strstrip (g_strdup (gtk_entry_get_text (entry)));
  const gchar      *old = sm_editor_get_selected_name (editor, "clips");
  JsonObject       *patch;

  if (! old || g_str_equal (name, old))
    return;

  if (! *name || sm_json_member (sm_json_object (sm_editor_get_recipe (editor), "clips"), name))
    {
      gtk_widget_error_bell (GTK_WIDGET (entry));
      gtk_entry_set_text (entry, old);
      return;
    }

  patch = json_object_new ();
  json_object_set_string_member (sm_json_add_object (sm_json_add_object (patch, "clips"), name),
                                 "was", old);
  sm_editor_patch (editor, patch);
  sm_editor_select (editor, "clips", name);
}

static void
show_name (GtkWidget *entry, SmEditor *editor)
{
  const gchar *name = sm_editor_get_selected_name (editor, "clips");

  gtk_widget_set_sensitive (entry, name != NULL);
  sm_entry_show (entry, name ? name : "");
}

void
sm_form_add_clip_name (GtkWidget *form, SmEditor *editor)
{
  GtkWidget *entry = g_object_new (
      GTK_TYPE_ENTRY, "width-chars", 1, "tooltip-text",
      _ ("The name by which the game plays the clip. No two clips have the same"), NULL);

  sm_entry_on_commit (entry, G_CALLBACK (rename_selected), editor);
  sm_editor_watch (editor, entry, G_CALLBACK (show_name), entry);
  sm_form_add (form, _ ("Name in the _game"), entry);
}

gint
sm_count_wanted_frames (JsonObject *clip)
{
  g_auto (SmPicks) picks = sm_picks_read (clip);

  return sm_json_int (clip, "frames", sm_picks_count_frames (&picks));
}

static void
show_frames (GtkCellRenderer *cell, JsonObject *clip)
{
  g_autofree gchar *text = g_strdup_printf ("%d", sm_count_wanted_frames (clip));

  g_object_set (cell, "text", sm_count_wanted_frames (clip) > 0 ? text : "", "xalign", 0.5, NULL);
}

static void
show_speed (GtkCellRenderer *cell, JsonObject *clip)
{
  g_autofree gchar *text = g_strdup_printf ("%g", sm_json_number (clip, "speed", 0));

  g_object_set (cell, "text", sm_json_member (clip, "speed") ? text : "", "xalign", 0.5, NULL);
}

static void
show_loop (GtkCellRenderer *cell, JsonObject *clip)
{
  g_object_set (cell, "active", sm_json_boolean (clip, "loop", FALSE), NULL);
}

static void
toggle_loop (SmEditor *editor)
{
  gboolean loops = sm_json_boolean (sm_editor_get_selected (editor, "clips"), "loop", FALSE);

  sm_editor_set (editor, "clips", "loop", json_node_init_boolean (json_node_alloc (), ! loops));
}

static GtkTreeView *
build_list (SmEditor *editor)
{
  GtkTreeView     *list = sm_member_list_new (editor, "clips", _ ("Clip"));
  GtkCellRenderer *loop = gtk_cell_renderer_toggle_new ();

  sm_member_list_add_column (list, _ ("Frames"), gtk_cell_renderer_text_new (), show_frames);
  sm_member_list_add_column (list, _ ("Speed"), gtk_cell_renderer_text_new (), show_speed);
  sm_member_list_add_column (list, _ ("Loop"), loop, show_loop);
  g_signal_connect_swapped (loop, "toggled", G_CALLBACK (sm_member_list_select), list);
  g_signal_connect_swapped (loop, "toggled", G_CALLBACK (toggle_loop), editor);
  g_signal_connect_swapped (list, "key-press-event", G_CALLBACK (on_key), editor);

  return list;
}

GtkWidget *
sm_character_clip_list_new (SmEditor *editor, GtkWidget *button)
{
  GtkTreeView *list = build_list (editor);
  GtkWidget   *heading = sm_label_new (_ ("In _the sheet"), list);
  GtkWidget   *bar = sm_box_new (GTK_ORIENTATION_HORIZONTAL, 2, heading, button, NULL);

  gtk_widget_set_hexpand (heading, TRUE);
  gtk_container_add (
      GTK_CONTAINER (bar),
      sm_icon_button_new ("go-up", _ ("Move the clip up (Alt+Up)"), G_CALLBACK (move_up), editor));
  gtk_container_add (GTK_CONTAINER (bar),
                     sm_icon_button_new ("go-down", _ ("Move the clip down (Alt+Down)"),
                                         G_CALLBACK (move_down), editor));
  gtk_container_add (GTK_CONTAINER (bar),
                     sm_icon_button_new ("edit-delete", _ ("Remove the clip (Delete)"),
                                         G_CALLBACK (remove_selected), editor));

  return sm_box_new (GTK_ORIENTATION_VERTICAL, SM_DIALOG_SPACING / 2, bar, sm_table_frame (list),
                     NULL);
}
