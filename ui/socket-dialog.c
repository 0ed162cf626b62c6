/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/socket-dialog.h"

#include <glib/gi18n-lib.h>

#include "core/document/game-recipe.h"
#include "core/export/map-sockets.h"
#include "ui/game-overlay.h"
#include "ui/view-bar.h"

/* In screen pixels. */
#define LEAST_SIDE 420

/* Games name sockets in their code, so it is not translated. */
#define FIRST_NAME "socket"

typedef struct
{
  JsonObject      *sockets;
  SmRect           skin;
  SmCanvas        *canvas;
  GtkComboBoxText *name; /* of the socket that a click places */
} Form;

static gchar *
get_name (const Form *form)
{
  return g_strstrip (gtk_combo_box_text_get_active_text (form->name));
}

static void
show_sockets (const Form *form)
{
  g_autoptr (GPtrArray) names = sm_recipe_list_members (form->sockets);

  gtk_combo_box_text_remove_all (form->name);
  sm_game_overlay_clear (form->canvas);
  for (guint i = 0; i < names->len; i++)
    {
      SmRect texel = sm_fitting_get_texels (sm_json_object (form->sockets, names->pdata[i]));

      gtk_combo_box_text_append_text (form->name, names->pdata[i]);
      sm_game_overlay_add_spot (form->canvas, names->pdata[i], texel.x + 0.5, texel.y + 0.5);
    }
}

static void
place_socket (const Form *form, gint x, gint y)
{
  g_autofree gchar *name = get_name (form);

  if (! *name || ! sm_rect_holds (&form->skin, x, y) ||
      (! sm_json_member (form->sockets, name) &&
       json_object_get_size (form->sockets) >= SM_MAX_GAME_NAMES))
    {
      gtk_widget_error_bell (GTK_WIDGET (form->canvas));
      return;
    }

  sm_map_sockets_set (form->sockets, name, x, y);
  show_sockets (form);
}

static void
remove_socket (const Form *form)
{
  g_autofree gchar *name = get_name (form);

  json_object_remove_member (form->sockets, name);
  show_sockets (form);
}

static GtkWidget *
lay_out (Form *form)
{
  GtkWidget *name = GTK_WIDGET (form->name);
  GtkWidget *row =
      sm_box_new (GTK_ORIENTATION_HORIZONTAL, SM_DIALOG_SPACING, sm_label_new (_ ("_Name"), name),
                  name, sm_button_new (_ ("_Remove"), G_CALLBACK (remove_socket), form), NULL);
  GtkWidget *box = sm_box_new (
      GTK_ORIENTATION_VERTICAL, SM_DIALOG_SPACING,
      sm_label_new (_ ("Type a name, then click the skin. Another name makes another socket."),
                    NULL),
      row, form->canvas, sm_view_bar_new (form->canvas), NULL);

  gtk_widget_set_hexpand (name, TRUE);
  gtk_container_set_border_width (GTK_CONTAINER (box), 2 * SM_DIALOG_SPACING);
  gtk_widget_show_all (box);

  return box;
}

/* What a script left in @config may be no list of sockets at all. */
static JsonObject *
read_sockets (GimpProcedureConfig *config)
{
  g_auto (GStrv) texts = NULL;
  JsonObject    *sockets;

  g_object_get (config, "sockets", &texts, NULL);
  sockets = sm_map_sockets_parse ((const gchar *const *) texts, NULL);

  return sockets ? sockets : json_object_new ();
}

void
sm_socket_dialog_run (SmDialog *parent, const SmRaster *skin)
{
  g_autoptr (JsonObject) sockets = read_sockets (parent->config);
  g_autoptr (GPtrArray)  names = sm_recipe_list_members (sockets);
  GtkWidget             *window = gtk_dialog_new_with_buttons (
      _ ("Sockets"), GTK_WINDOW (parent->window), GTK_DIALOG_MODAL, _ ("_Cancel"),
      GTK_RESPONSE_CANCEL, _ ("_OK"), GTK_RESPONSE_OK, NULL);
  Form form = { sockets,
                { 0, 0, skin->width, skin->height },
                g_object_new (SM_TYPE_CANVAS, "expand", TRUE, "width-request", LEAST_SIDE,
                              "height-request", LEAST_SIDE, NULL),
                GTK_COMBO_BOX_TEXT (gtk_combo_box_text_new_with_entry ()) };

  gtk_container_add (GTK_CONTAINER (gtk_dialog_get_content_area (GTK_DIALOG (window))),
                     lay_out (&form));
  gtk_entry_set_text (GTK_ENTRY (gtk_bin_get_child (GTK_BIN (form.name))),
                      names->len > 0 ? names->pdata[0] : FIRST_NAME);
  sm_canvas_set_raster (form.canvas, skin);
  sm_canvas_set_tool (form.canvas, TRUE);
  g_signal_connect_swapped (form.canvas, "pressed", G_CALLBACK (place_socket), &form);
  show_sockets (&form);

  if (gtk_dialog_run (GTK_DIALOG (window)) == GTK_RESPONSE_OK)
    {
      g_auto (GStrv) texts = sm_map_sockets_to_strings (sockets);

      g_object_set (parent->config, "sockets", texts, NULL);
    }
  gtk_widget_destroy (window);
}
