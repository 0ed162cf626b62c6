/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/material-list.h"

#include <glib/gi18n-lib.h>

/* In pixels. */
#define SHADE_WIDTH  16
#define SHADE_HEIGHT 18
#define ROW_MARGIN   2

#define NAME_CHARS 8

struct _SmMaterialList
{
  GtkListBox parent;

  GtkCssProvider *style;
  gchar          *shown; /* tells whether the rows have to be made again */
  gint            pointed;
};

G_DEFINE_FINAL_TYPE (SmMaterialList, sm_material_list, GTK_TYPE_LIST_BOX)

static guint pointed_signal, shade_chosen_signal;

static gint
get_number (gpointer widget, const gchar *key)
{
  return GPOINTER_TO_INT (g_object_get_data (widget, key));
}

static void
point_at (SmMaterialList *list, gint material)
{
  if (list->pointed != material)
    {
      list->pointed = material;
      g_signal_emit (list, pointed_signal, 0, material);
    }
}

static gboolean
on_entered (GtkWidget *row, GdkEventCrossing *event, SmMaterialList *list)
{
  point_at (list, get_number (row, "material"));

  return GDK_EVENT_PROPAGATE;
}

static gboolean
on_left (GtkWidget *row, GdkEventCrossing *event, SmMaterialList *list)
{
  if (event->detail != GDK_NOTIFY_INFERIOR)
    point_at (list, 0);

  return GDK_EVENT_PROPAGATE;
}

/* A row does not hear of the pointer while that is over one of its buttons. */
static void
watch_pointer (SmMaterialList *list, GtkWidget *widget, gint material)
{
  g_object_set_data (G_OBJECT (widget), "material", GINT_TO_POINTER (material));
  g_signal_connect (widget, "enter-notify-event", G_CALLBACK (on_entered), list);
  g_signal_connect (widget, "leave-notify-event", G_CALLBACK (on_left), list);
}

static gboolean
draw_shade (GtkWidget *area, cairo_t *cr, gpointer color)
{
  guint8 rgb[3];

  sm_rgb_write (GPOINTER_TO_UINT (color), rgb);
  cairo_set_source_rgb (cr, rgb[0] / 255.0, rgb[1] / 255.0, rgb[2] / 255.0);
  cairo_paint (cr);

  return GDK_EVENT_PROPAGATE;
}

static void
on_shade_clicked (GtkWidget *button, SmMaterialList *list)
{
  g_signal_emit (list, shade_chosen_signal, 0, get_number (button, "material"),
                 get_number (button, "slot"));
}

static GtkWidget *
new_shade (SmMaterialList *list, gint material, gint slot, SmRgb color)
{
  GtkWidget        *area = g_object_new (GTK_TYPE_DRAWING_AREA, "width-request",
                                         SHADE_WIDTH * (slot == SM_BASE_SLOT ? 3 : 2) / 2,
                                         "height-request", SHADE_HEIGHT, NULL);
  g_autofree gchar *tooltip = g_strdup_printf (
      slot == SM_INK_SLOT    ? _ ("Outline, #%06x. Click to change it")
      : slot == SM_LINE_SLOT ? _ ("Line between parts, #%06x. Click to change it")
      : slot == SM_BASE_SLOT ? _ ("Its own color, #%06x. Click to change the whole ramp")
                             : _ ("Shade, #%06x. Click to change it"),
      color);
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "child", area, "tooltip-text", tooltip,
                                    "focus-on-click", FALSE, NULL);

  gtk_style_context_add_provider (gtk_widget_get_style_context (button),
                                  GTK_STYLE_PROVIDER (list->style),
                                  GTK_STYLE_PROVIDER_PRIORITY_USER);
  watch_pointer (list, button, material);
  g_object_set_data (G_OBJECT (button), "slot", GINT_TO_POINTER (slot));
  g_signal_connect (area, "draw", G_CALLBACK (draw_shade), GUINT_TO_POINTER (color));
  g_signal_connect (button, "clicked", G_CALLBACK (on_shade_clicked), list);

  return button;
}

static GtkWidget *
add_row (SmMaterialList   *list,
         const SmColoring *coloring,
         gint              material,
         const gchar      *name,
         guint32           slots)
{
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "margin", ROW_MARGIN, NULL);
  GtkWidget *sensor =
      g_object_new (GTK_TYPE_EVENT_BOX, "child", box, "visible-window", FALSE, NULL);
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", sensor, NULL);

  gtk_container_add (GTK_CONTAINER (box),
                     g_object_new (GTK_TYPE_LABEL, "label", name, "xalign", 0.0, "hexpand", TRUE,
                                   "width-chars", NAME_CHARS, "max-width-chars", NAME_CHARS,
                                   "ellipsize", PANGO_ELLIPSIZE_END, NULL));
  for (gint slot = 0; slot < SM_N_SLOTS; slot++)
    if (slots >> slot & 1)
      gtk_container_add (GTK_CONTAINER (box),
                         new_shade (list, material, slot, coloring->colors[material][slot]));

  gtk_style_context_add_provider (gtk_widget_get_style_context (row),
                                  GTK_STYLE_PROVIDER (list->style),
                                  GTK_STYLE_PROVIDER_PRIORITY_USER);
  g_object_set_data_full (G_OBJECT (row), "name", g_strdup (name), g_free);
  watch_pointer (list, sensor, material);
  gtk_container_add (GTK_CONTAINER (list), row);
  gtk_widget_show_all (row);

  return row;
}

static gchar *
summarize (const SmColoring *coloring, const GPtrArray *names, gboolean ramps)
{
  GString *text = g_string_new (NULL);

  for (gint i = 1; i < coloring->found.count; i++)
    {
      g_string_append_printf (text, "\n%s\n%x", (const gchar *) names->pdata[i],
                              ramps ? coloring->slots[i] : 0);
      for (gint slot = 0; slot < SM_N_SLOTS; slot++)
        g_string_append_printf (text, " %x", coloring->colors[i][slot]);
    }

  return g_string_free (text, FALSE);
}

void
sm_material_list_show (SmMaterialList   *list,
                       const SmColoring *coloring,
                       const GPtrArray  *names,
                       gboolean          ramps)
{
  g_autofree gchar      *before = g_steal_pointer (&list->shown);
  g_autoptr (GHashTable) selected = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GtkListBoxRow         *row;

  list->shown = summarize (coloring, names, ramps);
  if (g_strcmp0 (before, list->shown) == 0)
    return;

  point_at (list, 0);
  while ((row = gtk_list_box_get_row_at_index (GTK_LIST_BOX (list), 0)))
    {
      if (gtk_list_box_row_is_selected (row))
        g_hash_table_add (selected, g_strdup (g_object_get_data (G_OBJECT (row), "name")));
      gtk_widget_destroy (GTK_WIDGET (row));
    }

  for (gint i = 1; i < coloring->found.count; i++)
    {
      row = GTK_LIST_BOX_ROW (add_row (list, coloring, i, names->pdata[i],
                                       (ramps ? coloring->slots[i] : 0) | 1u << SM_BASE_SLOT));
      if (g_hash_table_contains (selected, names->pdata[i]))
        gtk_list_box_select_row (GTK_LIST_BOX (list), row);
    }
}

guint32
sm_material_list_get_selected (SmMaterialList *list)
{
  GtkListBoxRow *row;
  guint32        selected = 0;

  for (gint i = 0; (row = gtk_list_box_get_row_at_index (GTK_LIST_BOX (list), i)); i++)
    selected |= (guint32) gtk_list_box_row_is_selected (row) << (i + 1);

  return selected;
}

void
sm_material_list_select (SmMaterialList *list, const gchar *name)
{
  GtkAdjustment *scroll = gtk_list_box_get_adjustment (GTK_LIST_BOX (list));
  GtkListBoxRow *row;
  GtkAllocation  place;

  gtk_list_box_unselect_all (GTK_LIST_BOX (list));
  for (gint i = 0; (row = gtk_list_box_get_row_at_index (GTK_LIST_BOX (list), i)); i++)
    if (g_str_equal (name, g_object_get_data (G_OBJECT (row), "name")))
      {
        gtk_list_box_select_row (GTK_LIST_BOX (list), row);
        gtk_widget_get_allocation (GTK_WIDGET (row), &place);
        if (scroll && place.y >= 0)
          gtk_adjustment_clamp_page (scroll, place.y, place.y + place.height);
      }
}

static void
sm_material_list_finalize (GObject *object)
{
  g_object_unref (SM_MATERIAL_LIST (object)->style);
  g_free (SM_MATERIAL_LIST (object)->shown);

  G_OBJECT_CLASS (sm_material_list_parent_class)->finalize (object);
}

static void
sm_material_list_class_init (SmMaterialListClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sm_material_list_finalize;
  pointed_signal = g_signal_new ("pointed", SM_TYPE_MATERIAL_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 1, G_TYPE_INT);
  shade_chosen_signal = g_signal_new ("shade-chosen", SM_TYPE_MATERIAL_LIST, G_SIGNAL_RUN_LAST, 0,
                                      NULL, NULL, NULL, G_TYPE_NONE, 2, G_TYPE_INT, G_TYPE_INT);
}

static void
sm_material_list_init (SmMaterialList *list)
{
  list->style = gtk_css_provider_new ();
  gtk_css_provider_load_from_data (
      list->style,
      "row { padding: 0 2px; } button { padding: 0; margin: 0; border-width: 1px 0; "
      "border-radius: 0; min-width: 0; min-height: 0; }",
      -1, NULL);
  g_object_set (list, "selection-mode", GTK_SELECTION_MULTIPLE, "activate-on-single-click", FALSE,
                NULL);
}
