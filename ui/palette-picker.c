/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/dialog-private.h"

#include <glib/gi18n-lib.h>

#define NAME_CHARACTERS 16

static gchar *
id_of (GimpResource *palette)
{
  return g_strdup_printf ("%d", palette ? gimp_resource_get_id (palette) : 0);
}

static gboolean
palette_to_id (GBinding *binding, const GValue *palette, GValue *id, gpointer data)
{
  g_value_take_string (id, id_of (g_value_get_object (palette)));

  return TRUE;
}

static gboolean
id_to_palette (GBinding *binding, const GValue *id, GValue *palette, gpointer data)
{
  gint number = g_value_get_string (id) ? g_ascii_strtoll (g_value_get_string (id), NULL, 10) : 0;

  g_value_set_object (palette, number ? gimp_resource_get_by_id (number) : NULL);

  return TRUE;
}

GtkWidget *
sm_palette_picker_new (GObject *config, const gchar *name)
{
  g_autofree GimpPalette **palettes = gimp_palettes_get_list (NULL);
  GtkWidget               *combo = gtk_combo_box_text_new ();
  g_autoptr (GList)        cells = gtk_cell_layout_get_cells (GTK_CELL_LAYOUT (combo));

  g_object_set (cells->data, "ellipsize", PANGO_ELLIPSIZE_END, "width-chars", NAME_CHARACTERS,
                NULL);
  gtk_combo_box_set_popup_fixed_width (GTK_COMBO_BOX (combo), FALSE);
  gtk_combo_box_text_append (GTK_COMBO_BOX_TEXT (combo), "0", _ ("From the skin"));
  for (gint i = 0; palettes && palettes[i]; i++)
    {
      g_autofree gchar *id = id_of (GIMP_RESOURCE (palettes[i]));
      g_autofree gchar *label = gimp_resource_get_name (GIMP_RESOURCE (palettes[i]));

      gtk_combo_box_text_append (GTK_COMBO_BOX_TEXT (combo), id, label);
    }

  g_object_bind_property_full (config, name, combo, "active-id",
                               G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE, palette_to_id,
                               id_to_palette, NULL, NULL);

  return combo;
}
