/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/live/studio-widgets.h"

#include <glib/gi18n-lib.h>

/* Character… does the work, so that this is one undo step like any other change of the recipe. */
static void
change_recipe (SmStudioHost *host, JsonObject *patch)
{
  GimpPDB          *pdb = gimp_get_pdb ();
  g_autofree gchar *text = sm_json_to_string (patch, FALSE);
  GimpValueArray   *values = gimp_procedure_run (
      gimp_pdb_lookup_procedure (pdb, "plug-in-skinmap-character"), "run-mode",
      GIMP_RUN_NONINTERACTIVE, "character",
      sm_character_monitor_get_group (host->studio.live->map->character), "recipe", text, NULL);

  if (GIMP_VALUES_GET_ENUM (values, 0) == GIMP_PDB_EXECUTION_ERROR)
    sm_dialog_tell (host->dialog, GTK_MESSAGE_ERROR, _ ("The gear was not changed"),
                    gimp_pdb_get_last_error (pdb));

  gimp_value_array_unref (values);
  gimp_displays_flush ();
  sm_live_sprites_catch_up (host->studio.live, TRUE);
  host->show_sprites (host->data);
}

static void
on_toggled (GtkWidget *item, SmStudioHost *host)
{
  g_autoptr (GList) items =
      gtk_container_get_children (GTK_CONTAINER (gtk_widget_get_parent (item)));
  g_autoptr (JsonObject) patch = json_object_new ();
  JsonArray             *off = sm_json_add_array (patch, "gear-off");

  for (const GList *each = items; each; each = each->next)
    if (! gtk_toggle_button_get_active (each->data))
      json_array_add_string_element (off, gtk_button_get_label (each->data));

  if (host->studio.maker)
    change_recipe (host, patch);
}

static void
open_menu (GtkWidget *button, SmStudioHost *host)
{
  const SmMaker *maker = host->studio.maker;
  GtkWidget     *popover = gtk_popover_new (button);
  GtkWidget *list = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "margin",
                                  SM_DIALOG_SPACING, NULL);

  for (guint i = 1; maker && i < maker->record->pieces->len; i++)
    {
      const gchar *name = maker->record->pieces->pdata[i];
      GtkWidget   *item = gtk_check_button_new_with_label (name);

      gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (item),
                                    ! sm_recipe_lists (maker->blueprint->recipe, "gear-off", name));
      g_signal_connect (item, "toggled", G_CALLBACK (on_toggled), host);
      gtk_container_add (GTK_CONTAINER (list), item);
    }

  gtk_widget_show_all (list);
  gtk_container_add (GTK_CONTAINER (popover), list);
  g_signal_connect (popover, "closed", G_CALLBACK (gtk_widget_destroy), NULL);
  gtk_widget_show (popover);
}

GtkWidget *
sm_gear_menu_new (SmStudioHost *host)
{
  GtkWidget *button = gtk_button_new_with_mnemonic (_ ("E_quip…"));

  gtk_widget_set_tooltip_text (button, _ ("Choose what the character wears"));
  gtk_widget_set_no_show_all (button, TRUE);
  g_signal_connect (button, "clicked", G_CALLBACK (open_menu), host);

  return button;
}

void
sm_gear_menu_show (GtkWidget *button, const SmMaker *maker)
{
  gtk_widget_set_visible (button, maker && maker->record->pieces->len > 1);
}
