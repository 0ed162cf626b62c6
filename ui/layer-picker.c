/* SPDX-License-Identifier: GPL-3.0-or-later */

/* GIMP's own layer list shows internal IDs in its names and, in 3.0, no thumbnails. */

#include "ui/dialog-private.h"

#include <glib/gi18n-lib.h>

#define THUMBNAIL_SIDE 24
#define CHECK_SIDE     4
#define INDENT         12

enum
{
  COLUMN_ID, /* a layer's ID, negated for all that its image shows */
  COLUMN_THUMBNAIL,
  COLUMN_NAME,
  COLUMN_INDENT,
  N_COLUMNS
};

typedef struct
{
  GObject        *config;
  const SmOption *option;
  SmLayerFilter   filter;
} Binding;

static Binding *
binding_of (gpointer combo)
{
  return g_object_get_data (combo, "skinmap-binding");
}

/* libgimp owns its drawables. */
static GimpItem *
get_layer (GObject *config, const gchar *name)
{
  g_autoptr (GObject) layer = NULL;

  g_object_get (config, name, &layer, NULL);

  return (GimpItem *) layer;
}

static gboolean
takes_images (const Binding *binding)
{
  return g_str_equal (binding->option->name, "skin") &&
         g_object_class_find_property (G_OBJECT_GET_CLASS (binding->config), "follow");
}

static gboolean
means_image (const Binding *binding, GimpItem *layer)
{
  GimpItem         *map;
  g_autofree gchar *follow = NULL;

  if (! layer || ! takes_images (binding))
    return FALSE;

  map = get_layer (binding->config, "map");
  g_object_get (binding->config, "follow", &follow, NULL);

  return g_str_equal (follow, "image") ||
         (g_str_equal (follow, "auto") &&
          ! (map && gimp_item_get_image (map) == gimp_item_get_image (layer)));
}

/* gimp_drawable_get_thumbnail() fails on more than 8 bits, which come in the layer's own format. */
static GdkPixbuf *
thumbnail_of (GimpDrawable *layer)
{
  gint               width = 0, height = 0, pixel_size = 0;
  g_autoptr (GBytes) bytes = gimp_drawable_get_thumbnail_data (
      layer, THUMBNAIL_SIDE, THUMBNAIL_SIDE, &width, &height, &pixel_size);
  const Babl           *format = gimp_drawable_get_format (layer);
  g_autoptr (GdkPixbuf) thumbnail = NULL;

  if (gimp_drawable_is_indexed (layer) || babl_format_get_bytes_per_pixel (format) != pixel_size)
    format = gimp_drawable_get_thumbnail_format (layer);
  if (! bytes || babl_format_get_bytes_per_pixel (format) != pixel_size)
    return NULL;

  thumbnail = gdk_pixbuf_new (GDK_COLORSPACE_RGB, TRUE, 8, width, height);
  babl_process (babl_fish (format, "R'G'B'A u8"), g_bytes_get_data (bytes, NULL),
                gdk_pixbuf_get_pixels (thumbnail), width * height);

  /* On checks, or a dark or sparse layer would not show on a dark theme. */
  return gdk_pixbuf_composite_color_simple (thumbnail, width, height, GDK_INTERP_NEAREST, 255,
                                            CHECK_SIDE, 0x666666, 0x999999);
}

static void
add_row (GtkListStore *store, gint id, const gchar *image_name, const gchar *part, gint depth)
{
  g_autofree gchar     *key = g_strdup_printf ("%d", id);
  g_autofree gchar     *name = g_strconcat (image_name, " / ", part, NULL);
  g_autoptr (GdkPixbuf) thumbnail = thumbnail_of (gimp_drawable_get_by_id (ABS (id)));

  gtk_list_store_insert_with_values (store, NULL, -1, COLUMN_ID, key, COLUMN_THUMBNAIL, thumbnail,
                                     COLUMN_NAME, name, COLUMN_INDENT, INDENT * depth + 4, -1);
}

/* Those of @taken, which it frees, that the picker lists. */
static GPtrArray *
filter_layers (const Binding *binding, GimpItem **taken)
{
  g_autofree GimpItem **layers = taken;
  GimpItem             *current = get_layer (binding->config, binding->option->name);
  GPtrArray            *listed = g_ptr_array_new ();

  for (gint i = 0; layers && layers[i]; i++)
    if (layers[i] == current || GIMP_IS_GROUP_LAYER (layers[i]) ||
        binding->filter (GIMP_DRAWABLE (layers[i]), binding->option->name))
      g_ptr_array_add (listed, layers[i]);

  return listed;
}

static void
add_layers (GtkListStore    *store,
            const Binding   *binding,
            const gchar     *image_name,
            const GPtrArray *layers,
            gint             depth)
{
  for (guint i = 0; i < layers->len; i++)
    {
      GimpItem             *layer = layers->pdata[i];
      g_autofree gchar     *name = gimp_item_get_name (layer);
      g_autoptr (GPtrArray) children = GIMP_IS_GROUP_LAYER (layer)
                                           ? filter_layers (binding, gimp_item_get_children (layer))
                                           : NULL;

      if (! children || layer == get_layer (binding->config, binding->option->name) ||
          binding->filter (GIMP_DRAWABLE (layer), binding->option->name))
        add_row (store, gimp_item_get_id (layer), image_name, name, depth);
      if (children)
        add_layers (store, binding, image_name, children, depth + 1);
    }
}

/* With its number, as in GIMP's title bar, where the name alone would not tell which it is. */
static gchar *
name_image (GimpImage *const *images, GimpImage *image)
{
  g_autofree gchar *name = gimp_image_get_name (image);

  for (gint i = 0; images[i]; i++)
    {
      g_autofree gchar *other = gimp_image_get_name (images[i]);

      if (images[i] != image && g_strcmp0 (name, other) == 0)
        return g_strdup_printf ("%s-%d", name, gimp_image_get_id (image));
    }

  return g_steal_pointer (&name);
}

static GtkTreeModel *
list_layers (const Binding *binding)
{
  GtkListStore *store =
      gtk_list_store_new (N_COLUMNS, G_TYPE_STRING, GDK_TYPE_PIXBUF, G_TYPE_STRING, G_TYPE_UINT);
  g_autofree GimpImage **images = gimp_get_images ();

  if (binding->option->optional)
    gtk_list_store_insert_with_values (store, NULL, -1, COLUMN_ID, "0", COLUMN_NAME, _ ("None"),
                                       -1);

  for (gint i = 0; images[i]; i++)
    {
      g_autofree gchar     *name = name_image (images, images[i]);
      g_autoptr (GPtrArray) layers =
          filter_layers (binding, (GimpItem **) gimp_image_get_layers (images[i]));
      gboolean whole = takes_images (binding) && layers->len > 1;

      if (whole)
        add_row (store, -gimp_item_get_id (layers->pdata[layers->len - 1]), name,
                 _ ("All visible layers"), 0);
      add_layers (store, binding, name, layers, whole);
    }

  return GTK_TREE_MODEL (store);
}

static gint
id_at (GtkTreeModel *rows, GtkTreeIter *row)
{
  g_autofree gchar *id = NULL;

  gtk_tree_model_get (rows, row, COLUMN_ID, &id, -1);

  return g_ascii_strtoll (id, NULL, 10);
}

/* The row for all that @layer's image shows, which an image of one layer does not have. */
static gboolean
find_image_row (GtkTreeModel *rows, GimpItem *layer, GtkTreeIter *row)
{
  for (gboolean more = gtk_tree_model_get_iter_first (rows, row); more;
       more = gtk_tree_model_iter_next (rows, row))
    if (id_at (rows, row) < 0 && gimp_item_id_is_valid (-id_at (rows, row)) &&
        gimp_item_get_image (gimp_item_get_by_id (-id_at (rows, row))) ==
            gimp_item_get_image (layer))
      return TRUE;

  return FALSE;
}

static void
on_picked (GtkComboBox *combo)
{
  const Binding *binding = binding_of (combo);
  GtkTreeModel  *rows = gtk_combo_box_get_model (combo);
  GtkTreeIter    row;
  GimpItem      *picked;
  gint           id;

  if (! gtk_combo_box_get_active_iter (combo, &row))
    return;

  id = id_at (rows, &row);
  picked = id ? gimp_item_get_by_id (ABS (id)) : NULL;

  /* An image's only layer stands for the image, so that layers added later count too. */
  if (picked && takes_images (binding))
    g_object_set (binding->config, binding->option->name, picked, "follow",
                  id < 0 ? "image"
                  : find_image_row (rows, picked, &row) || gimp_item_get_parent (picked) ||
                          ! gimp_item_get_visible (picked)
                      ? "layer"
                      : "auto",
                  NULL);
  else
    g_object_set (binding->config, binding->option->name, picked, NULL);
}

static void
show_current (GtkComboBox *combo)
{
  const Binding    *binding = binding_of (combo);
  GimpItem         *current = get_layer (binding->config, binding->option->name);
  g_autofree gchar *id = g_strdup_printf ("%d", current ? gimp_item_get_id (current) : 0);
  gboolean          listed = TRUE;
  GtkTreeIter       row;

  g_signal_handlers_block_by_func (combo, on_picked, NULL);
  if (means_image (binding, current) &&
      find_image_row (gtk_combo_box_get_model (combo), current, &row))
    gtk_combo_box_set_active_iter (combo, &row);
  else
    listed = gtk_combo_box_set_active_id (combo, id);
  g_signal_handlers_unblock_by_func (combo, on_picked, NULL);

  /* Reset and Load Saved Settings clear layer arguments; a required one keeps its layer. */
  if (! listed && ! current)
    on_picked (combo);
}

GtkWidget *
sm_layer_picker_new (GObject *config, const SmOption *option, SmLayerFilter filter)
{
  Binding                  binding = { .config = config, .option = option, .filter = filter };
  g_autoptr (GtkTreeModel) layers = list_layers (&binding);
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
  g_object_set_data_full (G_OBJECT (combo), "skinmap-binding", g_memdup2 (&binding, sizeof binding),
                          g_free);

  g_signal_connect (combo, "changed", G_CALLBACK (on_picked), NULL);
  show_current (GTK_COMBO_BOX (combo));
  if (takes_images (&binding))
    g_signal_connect_object (config, "notify::follow", G_CALLBACK (show_current), combo,
                             G_CONNECT_SWAPPED);
  g_signal_connect_object (config, notify, G_CALLBACK (show_current), combo, G_CONNECT_SWAPPED);

  return combo;
}
