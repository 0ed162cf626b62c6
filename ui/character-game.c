/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The page of sockets and boxes. While it shows, so do they in the preview. */

#include <glib/gi18n-lib.h>

#include "core/document/game-recipe.h"
#include "ui/character-list.h"
#include "ui/character-widgets.h"
#include "ui/table.h"

#define SECTION_KEY "skinmap-section"

#if SM_HAVE_MODELS
static void
list_places (GtkComboBoxText *list, const SmAssembly *assembly)
{
  g_autoptr (GPtrArray) meshes = sm_model_list_mesh_nodes (assembly->model);
  g_autoptr (GPtrArray) bones = sm_skeleton_list_bones (assembly->skeleton);

  gtk_combo_box_text_append (list, SM_BODY_PIECE, _ ("The whole body"));
  for (guint i = 0; i < meshes->len; i++)
    if (! g_str_equal (meshes->pdata[i], SM_BODY_PIECE))
      gtk_combo_box_text_append (list, meshes->pdata[i], meshes->pdata[i]);

  for (guint i = 0; i < bones->len; i++)
    {
      gint role = sm_bone_role_parse (bones->pdata[i]);

      if (! g_ptr_array_find_with_equal_func (meshes, bones->pdata[i], g_str_equal, NULL))
        gtk_combo_box_text_append (list, bones->pdata[i],
                                   role >= 0 ? sm_bone_role_label (role) : bones->pdata[i]);
    }
}

static const SmChoice ends[] = {
  { "origin", N_ ("Its origin") },
  { "tip", N_ ("Its tip") },
  { NULL },
};

static const SmField socket_fields[] = {
  { "on", N_ ("On"), N_ ("The part or bone that the socket moves with"),
    .list_names = list_places },
  { "at", N_ ("At"), N_ ("Which end of that part or bone"), ends },
  { NULL },
};

static const SmField offset_fields[] = {
  { "offset", N_ ("Socket’s o_ffset"),
    N_ ("To the character’s left, up and forward as it rests, in percent of its height") },
  { NULL },
};

static const SmField box_fields[] = {
  { "on", N_ ("Around"), N_ ("The part, or the flesh of the bone, that the box holds"),
    .list_names = list_places },
  { NULL },
};

/* Drawings have no parts or bones to choose from. */
static void
add_model_fields (SmEditor *editor, GtkWidget *page, GtkWidget *sockets, GtkWidget *boxes)
{
  sm_form_add_fields (sockets, editor, "sockets", socket_fields);
  sm_form_add_fields (boxes, editor, "boxes", box_fields);
  gtk_container_add (GTK_CONTAINER (page),
                     sm_form_add_fields (sm_form_new (), editor, "sockets", offset_fields));
}
#endif

static const gchar *
get_section (gpointer widget)
{
  return g_object_get_data (G_OBJECT (widget), SECTION_KEY);
}

static GtkWidget *
set_section (GtkWidget *widget, const gchar *section)
{
  g_object_set_data (G_OBJECT (widget), SECTION_KEY, (gpointer) section);

  return widget;
}

static JsonObject *
get_members (SmEditor *editor, const gchar *section)
{
  return sm_json_object (sm_editor_get_recipe (editor), section);
}

static void
add_member (SmEditor *editor, const gchar *section, const gchar *stem)
{
  g_autofree gchar *name = g_strdup (stem);
  JsonObject       *patch = json_object_new ();

  for (gint number = 2; sm_json_member (get_members (editor, section), name); number++)
    {
      g_free (name);
      name = g_strdup_printf ("%s_%d", stem, number);
    }

  json_object_set_string_member (sm_json_add_object (sm_json_add_object (patch, section), name),
                                 "on", SM_BODY_PIECE);
  sm_editor_patch (editor, patch);
  sm_editor_select (editor, section, name);
}

static void
add_socket (SmEditor *editor)
{
  add_member (editor, "sockets", "socket");
  sm_editor_set_preview_mode (editor, SM_PREVIEW_PICKING);
}

static void
add_box (SmEditor *editor)
{
  add_member (editor, "boxes", "box");
}

static void
remove_member (SmEditor *editor, GtkWidget *button)
{
  const gchar *name = sm_editor_get_selected_name (editor, get_section (button));
  JsonObject  *patch;

  if (! name)
    return;

  patch = json_object_new ();
  json_object_set_null_member (sm_json_add_object (patch, get_section (button)), name);
  sm_editor_patch (editor, patch);
  sm_editor_set_preview_mode (editor, SM_PREVIEW_GAME);
}

static void
rename_member (GtkEntry *entry, SmEditor *editor)
{
  const gchar      *section = get_section (entry);
  const gchar      *old = sm_editor_get_selected_name (editor, section);
  g_autofree gchar *name = g_strstrip (g_strdup (gtk_entry_get_text (entry)));
  JsonObject       *patch, *members;

  if (! old || g_str_equal (name, old))
    return;

  if (! *name || sm_json_member (get_members (editor, section), name))
    {
      gtk_widget_error_bell (GTK_WIDGET (entry));
      gtk_entry_set_text (entry, old);
      return;
    }

  patch = json_object_new ();
  members = sm_json_add_object (patch, section);
  json_object_set_null_member (members, old);
  json_object_set_object_member (members, name,
                                 sm_recipe_copy (sm_editor_get_selected (editor, section)));
  sm_editor_patch (editor, patch);
  sm_editor_select (editor, section, name);
}

static void
show_name (GtkWidget *entry, SmEditor *editor)
{
  const gchar *name = sm_editor_get_selected_name (editor, get_section (entry));

  gtk_widget_set_sensitive (entry, name != NULL);
  sm_entry_show (entry, name ? name : "");
}

void
sm_editor_place_socket (SmEditor *editor, const gint texel[2])
{
  JsonArray *list = json_array_new ();
  JsonNode  *value = json_node_new (JSON_NODE_ARRAY);

  json_array_add_int_element (list, texel[0]);
  json_array_add_int_element (list, texel[1]);
  json_node_take_array (value, list);
  sm_editor_set (editor, "sockets", "texel", value);
  sm_editor_set (editor, "sockets", "offset", NULL);
  sm_editor_set_preview_mode (editor, SM_PREVIEW_GAME);
}

/* The mode in which the selected member of a @button's section is placed. */
static SmPreviewMode
get_picking_mode (gpointer button)
{
  return g_str_equal (get_section (button), "boxes") ? SM_PREVIEW_SKIN : SM_PREVIEW_PICKING;
}

static void
toggle_picking (GtkToggleButton *button, SmEditor *editor)
{
  sm_editor_set_preview_mode (
      editor, gtk_toggle_button_get_active (button) ? get_picking_mode (button) : SM_PREVIEW_GAME);
}

static void
show_picking (GtkWidget *button, SmEditor *editor)
{
  g_signal_handlers_block_by_func (button, toggle_picking, editor);
  gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (button),
                                sm_editor_get_preview_mode (editor) == get_picking_mode (button));
  g_signal_handlers_unblock_by_func (button, toggle_picking, editor);
  gtk_widget_set_sensitive (button, sm_editor_get_selected (editor, get_section (button)) != NULL);
}

static GtkWidget *
build_picker (SmEditor *editor, const gchar *section, const gchar *label, const gchar *tooltip)
{
  GtkWidget *button = set_section (gtk_toggle_button_new_with_mnemonic (label), section);

  gtk_widget_set_tooltip_text (button, tooltip);
  g_signal_connect (button, "toggled", G_CALLBACK (toggle_picking), editor);
  sm_editor_watch (editor, button, G_CALLBACK (show_picking), button);

  return button;
}

static void
store_during (GtkComboBox *list, SmEditor *editor)
{
  const gchar *event = gtk_combo_box_get_active_id (list);

  if (event)
    sm_editor_set (editor, "boxes", "during", *event ? sm_json_new_string (event) : NULL);
}

static void
show_during (GtkComboBoxText *list, SmEditor *editor)
{
  JsonObject           *box = sm_editor_get_selected (editor, "boxes");
  const gchar          *during = sm_json_string (box, "during");
  g_autoptr (GPtrArray) events = sm_recipe_list_events (sm_editor_get_recipe (editor));

  g_signal_handlers_block_by_func (list, store_during, editor);
  if (*during && ! g_ptr_array_find_with_equal_func (events, during, g_str_equal, NULL))
    g_ptr_array_add (events, g_strdup (during));
  sm_list_show_events (list, 1, events);
  gtk_combo_box_set_active_id (GTK_COMBO_BOX (list), during);
  g_signal_handlers_unblock_by_func (list, store_during, editor);
  gtk_widget_set_sensitive (GTK_WIDGET (list), box != NULL);
}

static GtkWidget *
build_during (SmEditor *editor)
{
  GtkWidget *list = sm_name_list_new ();

  gtk_combo_box_text_append (GTK_COMBO_BOX_TEXT (list), "", _ ("Always"));
  gtk_widget_set_tooltip_text (list, _ ("A box of an event is on in that event’s frames only, and "
                                        "covers its sweep since the frame before"));
  g_signal_connect (list, "changed", G_CALLBACK (store_during), editor);
  sm_editor_watch (editor, list, G_CALLBACK (show_during), list);

  return list;
}

static void
show_place (GtkCellRenderer *cell, JsonObject *member)
{
  g_object_set (cell, "text",
                sm_json_member (member, "on") ? sm_json_string (member, "on") : _ ("The skin"),
                "ellipsize", PANGO_ELLIPSIZE_END, NULL);
}

/* A list of the members of a @section, with the buttons to @add and remove one, above @form. */
static GtkWidget *
build_column (SmEditor    *editor,
              const gchar *section,
              const gchar *title,
              GtkWidget   *add,
              GtkWidget   *form)
{
  GtkTreeView *list = sm_member_list_new (editor, section, _ ("Name"));
  GtkWidget   *heading = sm_label_new (title, list);
  GtkWidget   *remove =
      sm_icon_button_new ("edit-delete", _ ("Remove it"), G_CALLBACK (remove_member), editor);
  GtkWidget *name = g_object_new (GTK_TYPE_ENTRY, "width-chars", 1, "tooltip-text",
                                  _ ("What the game calls it"), NULL);

  sm_member_list_add_column (list, _ ("Place"), gtk_cell_renderer_text_new (), show_place);
  gtk_tree_view_column_set_expand (gtk_tree_view_get_column (list, 1), TRUE);
  sm_entry_on_commit (set_section (name, section), G_CALLBACK (rename_member), editor);
  sm_editor_watch (editor, name, G_CALLBACK (show_name), name);
  sm_form_add (form, _ ("Name"), name);
  gtk_widget_set_hexpand (heading, TRUE);

  return sm_box_new (
      GTK_ORIENTATION_VERTICAL, SM_DIALOG_SPACING / 2,
      sm_box_new (GTK_ORIENTATION_HORIZONTAL, 2, heading, add, set_section (remove, section), NULL),
      sm_table_frame (list), form, NULL);
}

static void
enter_page (SmEditor *editor)
{
  sm_editor_set_preview_mode (editor, SM_PREVIEW_GAME);
}

static void
leave_page (SmEditor *editor)
{
  sm_editor_set_preview_mode (editor, SM_PREVIEW_PLAIN);
}

static void
need_maker (GtkWidget *page, SmEditor *editor)
{
  gtk_widget_set_sensitive (page, sm_editor_get_outcome (editor)->maker != NULL);
}

static GtkWidget *
build_add_button (SmEditor *editor, const gchar *label, GCallback add)
{
  GtkWidget *button = gtk_button_new_with_mnemonic (label);

  g_signal_connect_swapped (button, "clicked", add, editor);

  return button;
}

GtkWidget *
sm_character_game_new (SmEditor *editor)
{
  GtkWidget *sockets = sm_form_new (), *boxes = sm_form_new ();
  GtkWidget *columns = sm_box_new (
      sm_editor_is_drawn (editor) ? GTK_ORIENTATION_VERTICAL : GTK_ORIENTATION_HORIZONTAL,
      2 * SM_DIALOG_SPACING,
      build_column (editor, "sockets", _ ("Sockets"),
                    build_add_button (editor, _ ("_Add Socket"), G_CALLBACK (add_socket)), sockets),
      build_column (editor, "boxes", _ ("Boxes"),
                    build_add_button (editor, _ ("Add _Box"), G_CALLBACK (add_box)), boxes),
      NULL);
  GtkWidget *page = sm_box_new (GTK_ORIENTATION_VERTICAL, SM_DIALOG_SPACING / 2, columns, NULL);

  gtk_box_set_homogeneous (GTK_BOX (columns), TRUE);
#if SM_HAVE_MODELS
  if (! sm_editor_is_drawn (editor))
    add_model_fields (editor, page, sockets, boxes);
#endif
  sm_form_add (sockets, NULL,
               build_picker (editor, "sockets", _ ("_Place by a Click"),
                             _ ("Then click the character in the preview. The socket stays on that "
                                "spot of its skin")));
  sm_form_add (boxes, _ ("During"), build_during (editor));
  sm_form_add (boxes, NULL,
               build_picker (editor, "boxes", _ ("Drag a Re_gion"),
                             _ ("The preview then shows the skin. Drag over a part of it, and the "
                                "box goes around that part in every frame")));

  g_signal_connect_swapped (page, "map", G_CALLBACK (enter_page), editor);
  g_signal_connect_swapped (page, "unmap", G_CALLBACK (leave_page), editor);
  sm_editor_watch (editor, page, G_CALLBACK (need_maker), page);

  return page;
}
