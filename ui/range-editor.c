/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/range-editor.h"

#include <glib/gi18n-lib.h>

#include "core/document/grid.h"
#include "core/document/ranges.h"
#include "ui/cell-picker.h"
#include "ui/dialog.h"

#define PICTURE_WIDTH  410
#define PICTURE_HEIGHT 230
#define LIST_HEIGHT    130

enum
{
  NAME,
  FIRST,
  LAST,
  LOOP,
  N_COLUMNS,
};

struct _SmRangeEditor
{
  GtkBox        parent;
  GObject      *config;
  GtkListStore *store; /* the view's */
  GtkTreeView  *view;
  SmCellPicker *picker;
  gint          columns;
  gint          cells;
};

G_DEFINE_FINAL_TYPE (SmRangeEditor, sm_range_editor, GTK_TYPE_BOX)

static gboolean
get_selected (SmRangeEditor *editor, GtkTreeIter *iter)
{
  return gtk_tree_selection_get_selected (gtk_tree_view_get_selection (editor->view), NULL, iter);
}

static void
mark_selected (SmRangeEditor *editor)
{
  GtkTreeIter iter;
  gint        first = 0, last = -1;

  if (get_selected (editor, &iter))
    gtk_tree_model_get (GTK_TREE_MODEL (editor->store), &iter, FIRST, &first, LAST, &last, -1);
  sm_cell_picker_mark (editor->picker, first, last);
}

static void
set_arguments (SmRangeEditor *editor)
{
  GtkTreeModel            *model = GTK_TREE_MODEL (editor->store);
  g_autoptr (GStrvBuilder) ranges = g_strv_builder_new ();
  g_autoptr (GStrvBuilder) once = g_strv_builder_new ();
  g_auto (GStrv)           clips = NULL;
  g_auto (GStrv)           play_once = NULL;
  GtkTreeIter              iter;

  /* An empty list would mean "as recorded". */
  g_strv_builder_add (once, "");
  for (gboolean more = gtk_tree_model_get_iter_first (model, &iter); more;
       more = gtk_tree_model_iter_next (model, &iter))
    {
      g_autofree gchar *name = NULL, *range = NULL;
      gint              first, last;
      gboolean          loop;

      gtk_tree_model_get (model, &iter, NAME, &name, FIRST, &first, LAST, &last, LOOP, &loop, -1);
      range = sm_range_to_string (name, first, last);
      g_strv_builder_add (ranges, range);
      if (! loop)
        g_strv_builder_add (once, name);
    }

  clips = g_strv_builder_end (ranges);
  play_once = g_strv_builder_end (once);
  g_object_set (editor->config, "clips", clips, "play-once", play_once, NULL);
  mark_selected (editor);
}

static void
on_edited (GtkCellRenderer *cell, const gchar *path, const gchar *text, SmRangeEditor *editor)
{
  gint              column = GPOINTER_TO_INT (g_object_get_data (G_OBJECT (cell), "column"));
  g_autofree gchar *stripped = g_strstrip (g_strdup (text));
  GtkTreeIter       iter;
  gint64            number;

  if (! *stripped ||
      ! gtk_tree_model_get_iter_from_string (GTK_TREE_MODEL (editor->store), &iter, path))
    return;

  if (column == NAME)
    gtk_list_store_set (editor->store, &iter, NAME, stripped, -1);
  else if (g_ascii_string_to_signed (stripped, 10, 0, G_MAXINT, &number, NULL))
    gtk_list_store_set (editor->store, &iter, column, (gint) number, -1);
  set_arguments (editor);
}

/* GTK takes a lost focus for a cancellation, which would drop what was typed before a click on OK.
 */
static gboolean
on_focus_out (GtkCellEditable *entry)
{
  gtk_cell_editable_editing_done (entry);

  return FALSE;
}

static void
on_editing (GtkCellRenderer *cell, GtkCellEditable *entry)
{
  g_signal_connect (entry, "focus-out-event", G_CALLBACK (on_focus_out), NULL);
}

static void
on_loop_toggled (SmRangeEditor *editor, const gchar *path)
{
  GtkTreeIter iter;
  gboolean    loop;

  gtk_tree_model_get_iter_from_string (GTK_TREE_MODEL (editor->store), &iter, path);
  gtk_tree_model_get (GTK_TREE_MODEL (editor->store), &iter, LOOP, &loop, -1);
  gtk_list_store_set (editor->store, &iter, LOOP, ! loop, -1);
  set_arguments (editor);
}

static void
on_picked (SmRangeEditor *editor, gint first, gint last)
{
  GtkTreeIter iter;

  gtk_widget_grab_focus (GTK_WIDGET (editor->view));
  if (! get_selected (editor, &iter))
    return;

  gtk_list_store_set (editor->store, &iter, FIRST, first, LAST, last, -1);
  set_arguments (editor);
}

/* A new clip starts on the row after the last one's, as sheets are usually laid out. */
static void
add_clip (SmRangeEditor *editor)
{
  GtkTreeModel           *model = GTK_TREE_MODEL (editor->store);
  gint                    count = gtk_tree_model_iter_n_children (model, NULL), last = -1, first;
  g_autofree gchar       *name = g_strdup_printf ("clip%d", count + 1);
  g_autoptr (GtkTreePath) path = gtk_tree_path_new_from_indices (count, -1);
  GtkTreeIter             iter;

  if (count > 0 && gtk_tree_model_iter_nth_child (model, &iter, NULL, count - 1))
    gtk_tree_model_get (model, &iter, LAST, &last, -1);
  first = (last + editor->columns) / editor->columns * editor->columns;
  if (first >= editor->cells)
    first = last + 1 < editor->cells ? last + 1 : 0;

  gtk_list_store_insert_with_values (editor->store, NULL, -1, NAME, name, FIRST, first, LAST,
                                     (first / editor->columns + 1) * editor->columns - 1, LOOP,
                                     TRUE, -1);
  set_arguments (editor);
  gtk_tree_view_set_cursor (editor->view, path, gtk_tree_view_get_column (editor->view, NAME),
                            TRUE);
}

static void
remove_clip (SmRangeEditor *editor)
{
  GtkTreeIter iter;

  if (gtk_tree_model_iter_n_children (GTK_TREE_MODEL (editor->store), NULL) < 2 ||
      ! get_selected (editor, &iter))
    return;

  gtk_list_store_remove (editor->store, &iter);
  set_arguments (editor);
}

static void
add_columns (SmRangeEditor *editor)
{
  const gchar     *titles[] = { _ ("Clip"), _ ("First"), _ ("Last") };
  GtkCellRenderer *toggle = gtk_cell_renderer_toggle_new ();

  for (gint column = NAME; column <= LAST; column++)
    {
      GtkCellRenderer *cell = g_object_new (GTK_TYPE_CELL_RENDERER_TEXT, "editable", TRUE,
                                            "ellipsize", PANGO_ELLIPSIZE_END, NULL);

      g_object_set_data (G_OBJECT (cell), "column", GINT_TO_POINTER (column));
      g_signal_connect (cell, "edited", G_CALLBACK (on_edited), editor);
      g_signal_connect (cell, "editing-started", G_CALLBACK (on_editing), NULL);
      gtk_tree_view_insert_column_with_attributes (editor->view, -1, titles[column], cell, "text",
                                                   column, NULL);
    }

  g_signal_connect_swapped (toggle, "toggled", G_CALLBACK (on_loop_toggled), editor);
  gtk_tree_view_insert_column_with_attributes (editor->view, -1, _ ("Loop"), toggle, "active", LOOP,
                                               NULL);
  gtk_tree_view_column_set_expand (gtk_tree_view_get_column (editor->view, NAME), TRUE);
}

static GtkWidget *
scroll (gpointer child, gint width, gint height)
{
  return g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", child, "shadow-type", GTK_SHADOW_IN,
                       "min-content-width", width, "min-content-height", height, NULL);
}

static void
sm_range_editor_class_init (SmRangeEditorClass *class)
{
}

static void
sm_range_editor_init (SmRangeEditor *editor)
{
  g_autoptr (GtkListStore) store =
      gtk_list_store_new (N_COLUMNS, G_TYPE_STRING, G_TYPE_INT, G_TYPE_INT, G_TYPE_BOOLEAN);
  GtkWidget *buttons = sm_box_new (GTK_ORIENTATION_HORIZONTAL, SM_DIALOG_SPACING,
                                   sm_button_new (_ ("_Add Clip"), G_CALLBACK (add_clip), editor),
                                   sm_button_new (_ ("Remove"), G_CALLBACK (remove_clip), editor),
                                   gtk_label_new (_ ("Drag over a clip’s cells.")), NULL);

  editor->store = store;
  editor->view = g_object_new (GTK_TYPE_TREE_VIEW, "model", store, "enable-search", FALSE, NULL);
  editor->picker = g_object_new (SM_TYPE_CELL_PICKER, NULL);
  editor->columns = editor->cells = 1;
  add_columns (editor);

  gtk_box_pack_start (GTK_BOX (editor), scroll (editor->picker, PICTURE_WIDTH, PICTURE_HEIGHT),
                      TRUE, TRUE, 0);
  gtk_container_add (GTK_CONTAINER (editor), scroll (editor->view, -1, LIST_HEIGHT));
  gtk_container_add (GTK_CONTAINER (editor), buttons);

  g_signal_connect_swapped (editor->picker, "picked", G_CALLBACK (on_picked), editor);
  gtk_tree_selection_set_mode (gtk_tree_view_get_selection (editor->view), GTK_SELECTION_BROWSE);
  g_signal_connect_object (gtk_tree_view_get_selection (editor->view), "changed",
                           G_CALLBACK (mark_selected), editor, G_CONNECT_SWAPPED);
}

GtkWidget *
sm_range_editor_new (GObject *config)
{
  SmRangeEditor *editor =
      g_object_new (SM_TYPE_RANGE_EDITOR, "orientation", GTK_ORIENTATION_VERTICAL, "spacing",
                    SM_DIALOG_SPACING, NULL);

  editor->config = config;

  return GTK_WIDGET (editor);
}

void
sm_range_editor_show_sheet (SmRangeEditor *editor, SmSource *map, const SmSheet *grid)
{
  editor->columns = grid->width / grid->frame_width;
  editor->cells = sm_grid_count_cells (grid);
  sm_cell_picker_show (editor->picker, map, grid);
}

void
sm_range_editor_show_clips (SmRangeEditor *editor, const SmRecord *record)
{
  g_autoptr (GtkTreePath) first = gtk_tree_path_new_first ();

  gtk_list_store_clear (editor->store);
  for (guint i = 0; i < record->clips->len; i++)
    {
      const SmClip *clip = record->clips->pdata[i];

      gtk_list_store_insert_with_values (
          editor->store, NULL, -1, NAME, clip->name, FIRST, clip->first_cells[0], LAST,
          clip->first_cells[0] + clip->frame_count - 1, LOOP, clip->loop, -1);
    }
  gtk_tree_selection_select_path (gtk_tree_view_get_selection (editor->view), first);
}
