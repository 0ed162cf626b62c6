/* SPDX-License-Identifier: GPL-3.0-or-later */

/* GIMP's own layer list shows internal IDs in its names and, in 3.0, no thumbnails. */

#include "ui/layer-picker.h"

#include <glib/gi18n-lib.h>
#include <libgimp/gimp.h>

#define THUMBNAIL_SIDE 24
#define INDENT         12

enum
{
  COLUMN_ID,
  COLUMN_THUMBNAIL,
  COLUMN_NAME,
  COLUMN_INDENT,
  N_COLUMNS
};

typedef struct
{
  GObject        *config;
  const SmOption *option;
} Binding;

static Binding *
binding_of (gpointer combo)
{
  return g_object_get_data (combo, "skinmap-binding");
}

static gchar *
id_of (gpointer item)
{
  return g_strdup_printf ("%d", item ? gimp_item_get_id (item) : 0);
}

/* gimp_drawable_get_thumbnail() fails on more than 8 bits, which come in the layer's own format. */
static GdkPixbuf *
thumbnail_of (GimpDrawable *layer)
{
  gint               width = 0, height = 0, pixel_size = 0;
  g_autoptr (GBytes) bytes = gimp_drawable_get_thumbnail_data (
      layer, THUMBNAIL_SIDE, THUMBNAIL_SIDE, &width, &height, &pixel_size);
  const Babl *format = gimp_drawable_get_format (layer);
  GdkPixbuf  *thumbnail;

  if (gimp_drawable_is_indexed (layer) || babl_format_get_bytes_per_pixel (format) != pixel_size)
    format = gimp_drawable_get_thumbnail_format (layer);
  if (! bytes || babl_format_get_bytes_per_pixel (format) != pixel_size)
    return NULL;

  thumbnail = gdk_pixbuf_new (GDK_COLORSPACE_RGB, TRUE, 8, width, height);
  babl_process (babl_fish (format, "R'G'B'A u8"), g_bytes_get_data (bytes, NULL),
                gdk_pixbuf_get_pixels (thumbnail), width * height);

  return thumbnail;
}

static void
add_layers (GtkListStore *store, const gchar *image_name, GimpItem **taken, gint depth)
{
  g_autofree GimpItem **layers = taken;

  for (gint i = 0; layers && layers[i]; i++)
    {
      g_autofree gchar     *id = id_of (layers[i]);
      g_autofree gchar     *layer_name = gimp_item_get_name (layers[i]);
      g_autofree gchar     *name = g_strconcat (image_name, " / ", layer_name, NULL);
      g_autoptr (GdkPixbuf) thumbnail = thumbnail_of (GIMP_DRAWABLE (layers[i]));

      gtk_list_store_insert_with_values (store, NULL, -1, COLUMN_ID, id, COLUMN_THUMBNAIL,
                                         thumbnail, COLUMN_NAME, name, COLUMN_INDENT,
                                         INDENT * depth + 4, -1);
      if (GIMP_IS_GROUP_LAYER (layers[i]))
        add_layers (store, image_name, gimp_item_get_children (layers[i]), depth + 1);
    }
}

static GtkTreeModel *
list_layers (gboolean optional)
{
  GtkListStore *store =
      gtk_list_store_new (N_COLUMNS, G_TYPE_STRING, GDK_TYPE_PIXBUF, G_TYPE_STRING, G_TYPE_UINT);
  g_autofree GimpImage **images = gimp_get_images ();

  if (optional)
    gtk_list_store_insert_with_values (store, NULL, -1, COLUMN_ID, "0", COLUMN_NAME, _ ("None"),
                                       -1);

  for (gint i = 0; images[i]; i++)
    {
      g_autofree gchar *name = gimp_image_get_name (images[i]);

      add_layers (store, name, (GimpItem **) gimp_image_get_layers (images[i]), 0);
    }

  return GTK_TREE_MODEL (store);
}

static void
on_picked (GtkComboBox *combo)
{
  const Binding      *binding = binding_of (combo);
  const gchar        *id = gtk_combo_box_get_active_id (combo);
  GimpDrawable       *picked = id ? gimp_drawable_get_by_id (g_ascii_strtoll (id, NULL, 10)) : NULL;
  g_autoptr (GObject) current = NULL;

  g_object_get (binding->config, binding->option->name, &current, NULL);
  if (id && current != (GObject *) picked)
    g_object_set (binding->config, binding->option->name, picked, NULL);
}

static void
show_current (GtkComboBox *combo)
{
  const Binding      *binding = binding_of (combo);
  g_autoptr (GObject) current = NULL;
  g_autofree gchar   *id = NULL;

  g_object_get (binding->config, binding->option->name, &current, NULL);
  id = id_of (current);

  /* Reset and Load Saved Settings clear layer arguments; a required one keeps its layer. */
  if (! gtk_combo_box_set_active_id (combo, id) && ! current)
    on_picked (combo);
}

GtkWidget *
sm_layer_picker_new (GObject *config, const SmOption *option)
{
  g_autoptr (GtkTreeModel) layers = list_layers (option->optional);
  GtkWidget               *combo =
      g_object_new (GTK_TYPE_COMBO_BOX, "model", layers, "id-column", COLUMN_ID, NULL);
  GtkCellRenderer *thumbnail =
      g_object_new (GTK_TYPE_CELL_RENDERER_PIXBUF, "width", THUMBNAIL_SIDE, NULL);
  GtkCellRenderer *name =
      g_object_new (GTK_TYPE_CELL_RENDERER_TEXT, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "width-chars",
                    20, "max-width-chars", 50, NULL);
  g_autofree gchar *notify = g_strconcat ("notify::", option->name, NULL);

  gtk_cell_layout_pack_start (GTK_CELL_LAYOUT (combo), thumbnail, FALSE);
  gtk_cell_layout_pack_start (GTK_CELL_LAYOUT (combo), name, TRUE);
  gtk_cell_layout_set_attributes (GTK_CELL_LAYOUT (combo), thumbnail, "pixbuf", COLUMN_THUMBNAIL,
                                  NULL);
  gtk_cell_layout_set_attributes (GTK_CELL_LAYOUT (combo), name, "text", COLUMN_NAME, "xpad",
                                  COLUMN_INDENT, NULL);
  g_object_set_data_full (G_OBJECT (combo), "skinmap-binding",
                          g_memdup2 (&(Binding) { config, option }, sizeof (Binding)), g_free);

  show_current (GTK_COMBO_BOX (combo));
  g_signal_connect (combo, "changed", G_CALLBACK (on_picked), NULL);
  g_signal_connect_object (config, notify, G_CALLBACK (show_current), combo, G_CONNECT_SWAPPED);

  return combo;
}
