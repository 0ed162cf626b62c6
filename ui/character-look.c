/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The page of the look, and that of what few people need. */

#include <glib/gi18n-lib.h>

#include "ui/character-widgets.h"

/* The rows of the list of palettes. GIMP's follow, by their numbers. */
#define NO_PALETTE  "none"
#define OWN_PALETTE "own"

static const SmChoice styles[] = { { "pixel-art", N_ ("Pixel art") },
                                   { "plain", N_ ("Plain") },
                                   { NULL } };

static const SmChoice outlines[] = {
  { "none", N_ ("None") },
  { "outer", N_ ("Around the sprite") },
  { "full", N_ ("Around and between parts") },
  { NULL },
};

static const SmChoice shadows[] = { { "none", N_ ("None") },
                                    { "oval", N_ ("Oval") },
                                    { "cast", N_ ("The body’s shape") },
                                    { NULL } };

static const SmChoice skin_layouts[] = { { "paintable", N_ ("Paintable") },
                                         { "model", N_ ("The model’s own") },
                                         { NULL } };

static const SmField style_fields[] = {
  { "style", N_ ("S_tyle"),
    N_ ("Pixel art has hard edges, banded light, an outline and few colors"), styles },
  { "outline", N_ ("Outline"), N_ ("A line that is one pixel wide"), outlines },
  { NULL },
};

static const SmField shadow_fields[] = {
  { "shadow", N_ ("Shado_w"), N_ ("A shadow on the ground, on a layer of its own"), shadows },
  { NULL },
};

static const SmField color_fields[] = {
  { "colors", N_ ("Colors"), N_ ("At most this many colors in all frames, outline included"),
    .unset = N_ ("Automatic") },
  { NULL },
};

static const SmField light_fields[] = {
  { "bands", N_ ("_Bands of light"),
    N_ ("Steps of light. 1 is unlit, for games that light the normals themselves"),
    .unset = N_ ("Automatic") },
  { "light-angle", N_ ("Light _angle"), N_ ("Degrees counterclockwise from the screen’s right"),
    .step = 15, .unset = N_ ("Automatic") },
  { "light-height", N_ ("Li_ght height"), N_ ("Degrees up from the screen toward the viewer"),
    .step = 5, .unset = N_ ("Automatic") },
  { "steady", N_ ("Hold r_igid parts steady"),
    N_ ("The head and other parts that nearly rest keep their pixels from frame to frame") },
  { NULL },
};

static const SmField rare_fields[] = {
  { "yaw", N_ ("Ya_w"), N_ ("Degrees around the model for the first direction; 0 is its front"),
    .step = 0.5 },
  { "pitch", N_ ("_Pitch"), N_ ("Degrees above the horizon; 90 looks straight down"), .step = 0.5 },
  { "pixels-per-unit", N_ ("Pixels per unit"),
    N_ ("Gives a cast of characters the same scale. It overrules the height"), .step = 0.5,
    .unset = N_ ("From the height") },
  { "skin-layout", N_ ("Skin l_ayout"),
    N_ ("Paintable shows the character from the front, the sides and the back, so that every "
        "surface can be painted on its own"),
    skin_layouts },
  { "skin-size", N_ ("Skin si_ze"), N_ ("The side of a paintable skin, in pixels"), .step = 64,
    .unset = N_ ("Automatic") },
  { "in-place", N_ ("Play clips on _the spot"),
    N_ ("Take out each clip’s travel over the ground, and keep its bob and sway") },
  { NULL },
};

typedef struct
{
  SmEditor    *editor;
  GtkComboBox *list;
  JsonNode    *own; /* the colors that the dialog started with, or NULL */
} Palettes;

static JsonNode *
read_palette (GimpPalette *palette)
{
  g_autoptr (JsonArray) colors = json_array_new ();
  g_autofree guint8    *rgb = NULL;
  gint                  count = 0;
  gsize                 size = 0;

  if (gimp_palette_get_color_count (palette) > 0)
    rgb = gimp_palette_get_colormap (palette, babl_format ("R'G'B' u8"), &count, &size);

  for (gint i = 0; rgb && i < count; i++)
    {
      g_autofree gchar *color =
          g_strdup_printf ("#%02x%02x%02x", rgb[3 * i], rgb[3 * i + 1], rgb[3 * i + 2]);

      json_array_add_string_element (colors, color);
    }

  return json_node_init_array (json_node_alloc (), colors);
}

static void
store_palette (Palettes *palettes)
{
  const gchar *id = gtk_combo_box_get_active_id (palettes->list);
  JsonNode    *colors = NULL;

  if (g_str_equal (id, OWN_PALETTE))
    colors = json_node_copy (palettes->own);
  else if (! g_str_equal (id, NO_PALETTE))
    colors = read_palette (GIMP_PALETTE (gimp_resource_get_by_id (g_ascii_strtoll (id, NULL, 10))));

  sm_editor_set (palettes->editor, NULL, "palette", colors);
}

static GtkWidget *
build_palettes (SmEditor *editor)
{
  g_autofree GimpPalette **all = gimp_palettes_get_list (NULL);
  GtkComboBoxText         *list = GTK_COMBO_BOX_TEXT (sm_name_list_new ());
  Palettes                *palettes = g_new (Palettes, 1);

  *palettes = (Palettes) { editor, GTK_COMBO_BOX (list),
                           sm_json_member (sm_editor_get_start (editor)->recipe, "palette") };
  g_object_set_data_full (G_OBJECT (list), "skinmap-palettes", palettes, g_free);
  g_object_set (
      list, "tooltip-text",
      _ ("The sprites have only this palette’s colors. The character keeps a copy of them"), NULL);

  gtk_combo_box_text_append (list, NO_PALETTE, _ ("From the skin"));
  if (palettes->own)
    gtk_combo_box_text_append (list, OWN_PALETTE, _ ("The character’s own"));
  for (gint i = 0; all && all[i]; i++)
    {
      g_autofree gchar *id = g_strdup_printf ("%d", gimp_resource_get_id (GIMP_RESOURCE (all[i])));
      g_autofree gchar *label = gimp_resource_get_name (GIMP_RESOURCE (all[i]));

      gtk_combo_box_text_append (list, id, label);
    }

  gtk_combo_box_set_active_id (palettes->list, palettes->own ? OWN_PALETTE : NO_PALETTE);
  g_signal_connect_swapped (list, "changed", G_CALLBACK (store_palette), palettes);

  return GTK_WIDGET (list);
}

GtkWidget *
sm_character_look_new (SmEditor *editor)
{
  GtkWidget *form = sm_form_add_fields (sm_form_new (), editor, NULL, style_fields);

  if (! sm_editor_is_drawn (editor))
    sm_form_add_fields (form, editor, NULL, shadow_fields);
  sm_form_add (form, _ ("_Palette"), build_palettes (editor));
  sm_form_add_fields (form, editor, NULL, color_fields);

  return sm_editor_is_drawn (editor) ? form : sm_form_add_fields (form, editor, NULL, light_fields);
}

GtkWidget *
sm_character_rare_settings_new (SmEditor *editor)
{
  return sm_form_add_fields (sm_form_new (), editor, NULL, rare_fields);
}
