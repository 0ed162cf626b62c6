/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What every character needs: the source and the name; and a model's size and camera. */

#include <glib/gi18n-lib.h>
#include <math.h>

#include "ui/character-widgets.h"
#include "ui/dialog-private.h"

#define SAMPLE_URI "resource:///org/skinmap/hero.glb"

#define PATH_CHARACTERS 24

static const struct
{
  const gchar *label;
  gdouble      yaw, pitch;
} cameras[] = {
  { N_ ("Three-quarter"), 0, 30 },
  { N_ ("Top-down"), 0, 45 },
  { N_ ("Isometric, 2:1 tiles"), 45, 30 },
  { N_ ("Side"), 90, 0 },
  { N_ ("Front"), 0, 0 },
  { N_ ("Top"), 0, 90 },
};

static const SmField name_fields[] = {
  { "name", N_ ("_Name"), N_ ("What the character’s layers and exported files are called") },
  { NULL },
};

static const SmField size_fields[] = {
  { "height", N_ ("H_eight in pixels"),
    N_ ("From sole to crown. The frames grow to hold every clip and piece of gear") },
  { "directions", N_ ("_Directions"), N_ ("How many views, evenly spaced around the model") },
  { NULL },
};

static void
store_camera (GtkComboBox *list, SmEditor *editor)
{
  gint        camera = gtk_combo_box_get_active (list);
  JsonObject *patch;

  if (camera < 0 || camera >= (gint) G_N_ELEMENTS (cameras))
    return;

  patch = json_object_new ();
  sm_json_set_number (patch, "yaw", cameras[camera].yaw);
  sm_json_set_number (patch, "pitch", cameras[camera].pitch);
  sm_editor_patch (editor, patch);
}

static void
show_camera (GtkComboBox *list, SmEditor *editor)
{
  JsonObject *recipe = sm_editor_get_recipe (editor);
  gsize       camera = 0;

  while (camera < G_N_ELEMENTS (cameras) &&
         (sm_json_number (recipe, "yaw", 0) != cameras[camera].yaw ||
          sm_json_number (recipe, "pitch", 0) != cameras[camera].pitch))
    camera++;

  g_signal_handlers_block_by_func (list, store_camera, editor);
  gtk_combo_box_set_active (list, camera);
  g_signal_handlers_unblock_by_func (list, store_camera, editor);
}

static GtkWidget *
build_cameras (SmEditor *editor)
{
  GtkWidget *list = gtk_combo_box_text_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (cameras); i++)
    gtk_combo_box_text_append_text (GTK_COMBO_BOX_TEXT (list), _ (cameras[i].label));
  gtk_combo_box_text_append_text (GTK_COMBO_BOX_TEXT (list), _ ("Custom"));
  gtk_widget_set_tooltip_text (list, _ ("Where the camera stands. More Options has the angles"));
  g_signal_connect (list, "changed", G_CALLBACK (store_camera), editor);
  sm_editor_watch (editor, list, G_CALLBACK (show_camera), list);

  return list;
}

static void
choose_uri (SmEditor *editor, const gchar *uri)
{
  g_autoptr (GFile) file = g_file_new_for_uri (uri);

  g_object_set (editor, "source", file, NULL);
  sm_editor_confirm_folder (editor);
}

static void
choose_sample (SmEditor *editor)
{
  choose_uri (editor, SAMPLE_URI);
}

static void
take_drop (SmEditor *editor, GdkDragContext *context, gint x, gint y, GtkSelectionData *dropped)
{
  g_auto (GStrv) uris = gtk_selection_data_get_uris (dropped);

  if (uris && uris[0])
    choose_uri (editor, uris[0]);
}

/* Enter shows a folder's drawings before it presses OK. */
static void
confirm_folder (GtkEntry *entry, SmEditor *editor)
{
  if (sm_editor_confirm_folder (editor))
    g_signal_stop_emission_by_name (entry, "activate");
}

/* What is used while no file is chosen. */
static gchar *
describe_fallback (const SmCharacterStart *start)
{
  g_autofree gchar *layer = start->sheet ? gimp_item_get_name (GIMP_ITEM (start->sheet)) : NULL;

  if (start->base)
    return g_strdup_printf (_ ("%s, stored in the image"),
                            sm_blueprint_file (start->base, 0)->name);

  return layer ? g_strdup_printf (_ ("The layer “%s” of the open image"), layer) : NULL;
}

static GtkWidget *
build_source (SmEditor *editor)
{
  const SmCharacterStart *start = sm_editor_get_start (editor);
  gboolean                takes_folder = ! start->base || sm_editor_is_drawn (editor);
  g_autofree gchar       *fallback = describe_fallback (start);
  GtkWidget              *row = sm_file_entry_new (
      G_OBJECT (editor),
      &(SmOption) { "source", .kind = takes_folder ? SM_OPTION_FILE_OR_FOLDER : SM_OPTION_FILE });
  g_autoptr (GList) children = gtk_container_get_children (GTK_CONTAINER (row));
  GtkWidget        *sample;

  g_object_set (children->data, "placeholder-text", fallback, "width-chars", PATH_CHARACTERS, NULL);
  g_signal_connect (children->data, "activate", G_CALLBACK (confirm_folder), editor);
  if (takes_folder)
    g_signal_connect_swapped (g_list_last (children)->data, "clicked",
                              G_CALLBACK (sm_editor_confirm_folder), editor);
  if (start->base || ! SM_HAVE_MODELS)
    return row;

  sample = sm_button_new (_ ("_Sample"), G_CALLBACK (choose_sample), editor);
  gtk_widget_set_tooltip_text (sample, _ ("Try the character that comes with Skinmap"));
  gtk_container_add (GTK_CONTAINER (row), sample);

  return row;
}

static void
hide_for_drawings (GtkWidget *widget, SmEditor *editor)
{
  gtk_widget_set_visible (widget, ! sm_editor_is_drawn (editor));
}

GtkWidget *
sm_character_basics_new (SmEditor *editor, GtkWidget *window)
{
  GtkWidget *form = sm_form_new ();
  GtkWidget *source = build_source (editor);
  GtkWidget *sizes = sm_form_add_fields (sm_form_new (), editor, NULL, size_fields);

  sm_form_add (form, _ ("Made fro_m"), source);
  sm_form_add_fields (form, editor, NULL, name_fields);
  sm_form_add (form, _ ("_View"), build_cameras (editor));
  gtk_container_child_set (GTK_CONTAINER (form), source, "width", 2, NULL);
  gtk_grid_attach (GTK_GRID (form), sizes, 2, 1, 1, 2);
  for (gint column = 0; column < 3; column++)
    {
      GtkWidget *of_model = gtk_grid_get_child_at (GTK_GRID (form), column, 2);

      gtk_widget_show_all (of_model);
      gtk_widget_set_no_show_all (of_model, TRUE);
      sm_editor_watch (editor, of_model, G_CALLBACK (hide_for_drawings), of_model);
    }

  gtk_drag_dest_set (window, GTK_DEST_DEFAULT_ALL, NULL, 0, GDK_ACTION_COPY);
  gtk_drag_dest_add_uri_targets (window);
  g_signal_connect_swapped (window, "drag-data-received", G_CALLBACK (take_drop), editor);

  return form;
}
