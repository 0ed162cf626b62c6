/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/live/studio-widgets.h"

#include <glib/gi18n-lib.h>

#include "ui/color-dialog.h"
#include "ui/material-list.h"

/* A pixel counts as a material's where that has this share of it, so that an eye is found too. */
#define LEAST_SHARE 0.34f

/* The rest of the sprite keeps this much of its opacity. */
#define DIMMED 0.22f

struct SmMaterialPanel
{
  SmStudioHost   *host;
  SmStudio       *studio;
  GtkWidget      *widget;
  SmMaterialList *list;
  GtkWidget      *name, *sheen, *merge, *reset;
  GtkWidget      *variants, *variant_name, *add, *remove;

  gchar   *named;   /* the material that the name's field is for, or NULL */
  gchar   *listed;  /* the variants' names */
  guint8  *pointed; /* the mask of a material, or NULL */
  gboolean showing; /* widgets are being set, and not by the artist */
};

/* The first material that is selected, or 0. */
static gint
get_selected (const SmMaterialPanel *panel)
{
  return MAX (g_bit_nth_lsf (sm_material_list_get_selected (panel->list), -1), 0);
}

static const gchar *
get_variant (const SmMaterialPanel *panel)
{
  return panel->studio->dyed ? panel->studio->live->variant : NULL;
}

static JsonObject *
copy_recipe (const SmMaterialPanel *panel)
{
  return sm_recipe_copy (panel->studio->maker->blueprint->recipe);
}

static const SmSkinReading *
get_reading (const SmMaterialPanel *panel)
{
  return &panel->studio->coloring->found;
}

/* Stores a @recipe unless changing it has set @error, and tells what went wrong. */
static gboolean
commit (SmMaterialPanel *panel, JsonObject *recipe, gboolean redress, GError **error)
{
  if (! *error)
    sm_studio_change (panel->studio, recipe, redress, error);
  panel->host->show_sprites (panel->host->data);
  if (*error)
    sm_dialog_tell (panel->host->dialog, GTK_MESSAGE_ERROR, _ ("Nothing was changed"),
                    (*error)->message);

  return ! *error;
}

static void
show_selection (SmMaterialPanel *panel)
{
  gint                  material = panel->studio->coloring ? get_selected (panel) : 0;
  gboolean              several = sm_material_list_get_selected (panel->list) >> material > 1;
  const SmMaterialRule *rule = material ? get_reading (panel)->materials[material].rule : NULL;
  const gchar          *name = material && ! several ? panel->studio->names->pdata[material] : NULL;

  if (panel->showing)
    return;

  panel->showing = TRUE;
  if (g_set_str (&panel->named, name) || ! gtk_widget_has_focus (panel->name))
    gtk_entry_set_text (GTK_ENTRY (panel->name), name ? name : "");
  gtk_combo_box_set_active (GTK_COMBO_BOX (panel->sheen),
                            rule ? (gint) rule->sheen : SM_SHEEN_MATTE);
  gtk_widget_set_sensitive (panel->name, name != NULL);
  gtk_widget_set_sensitive (panel->sheen, name && panel->studio->live->pipeline->look.pixel_art);
  gtk_widget_set_sensitive (panel->merge, material && several);
  gtk_widget_set_sensitive (panel->reset, name && rule);
  panel->showing = FALSE;
}

static void
show_variants (SmMaterialPanel *panel)
{
  g_autoptr (GPtrArray) names =
      sm_recipe_list_members (sm_json_object (panel->studio->maker->blueprint->recipe, "variants"));
  GtkComboBoxText  *combo = GTK_COMBO_BOX_TEXT (panel->variants);
  const gchar      *variant = get_variant (panel);
  g_autofree gchar *listed = NULL;

  g_ptr_array_add (names, NULL);
  listed = g_strjoinv ("\n", (GStrv) names->pdata);
  if (g_set_str (&panel->listed, listed))
    {
      gtk_combo_box_text_remove_all (combo);
      gtk_combo_box_text_append (combo, "", _ ("None"));
      for (guint i = 0; names->pdata[i]; i++)
        gtk_combo_box_text_append (combo, names->pdata[i], names->pdata[i]);
    }

  gtk_combo_box_set_active_id (GTK_COMBO_BOX (combo), variant ? variant : "");
  if (! gtk_widget_has_focus (panel->variant_name))
    gtk_entry_set_text (GTK_ENTRY (panel->variant_name), variant ? variant : "");
  gtk_widget_set_visible (panel->variant_name, variant != NULL);
  gtk_widget_set_visible (panel->remove, variant != NULL);
}

void
sm_material_panel_show (SmMaterialPanel *panel)
{
  const SmStudio *studio = panel->studio;

  g_clear_pointer (&panel->pointed, g_free);
  gtk_widget_set_sensitive (panel->widget, studio->coloring != NULL);
  if (! studio->coloring)
    return;

  panel->showing = TRUE;
  sm_material_list_show (panel->list, studio->dyed ? studio->dyed : studio->coloring, studio->names,
                         studio->live->pipeline->look.pixel_art);
  show_variants (panel);
  panel->showing = FALSE;
  show_selection (panel);
}

void
sm_material_panel_select (SmMaterialPanel *panel, gint material)
{
  sm_material_list_select (panel->list, panel->studio->names->pdata[material]);
}

static void
on_pointed (SmMaterialPanel *panel, gint material)
{
  g_clear_pointer (&panel->pointed, g_free);
  if (material && panel->studio->coloring)
    panel->pointed = sm_studio_mask_material (panel->studio, material);
  if (! panel->showing)
    panel->host->show_frame (panel->host->data);
}

void
sm_material_panel_mark (SmMaterialPanel *panel, gint frame, SmRaster *picture)
{
  SmTracedFrame traced;
  SmRect        place;

  for (gint view = 0;
       panel->pointed && sm_live_sprites_trace (panel->studio->live, frame, view, &traced, &place);
       view++)
    for (gint y = 0; y < place.height; y++)
      for (gint x = 0; x < place.width; x++)
        if (sm_traced_frame_measure (&traced, x, y, panel->pointed) < LEAST_SHARE)
          ((guint8 *) sm_raster_at (picture, place.x + x, place.y + y))[3] *= DIMMED;
}

/* The preview lives on while a color is chosen, so the material is found again. Returns it, or 0.
 */
static gint
ask_for_shade (SmMaterialPanel *panel, gint material, gint slot, SmRgb *color)
{
  const SmStudio   *studio = panel->studio;
  g_autofree gchar *name = g_strdup (studio->names->pdata[material]);
  g_autofree gchar *title = g_strdup_printf (_ ("Color of “%s”"), name);

  *color = (studio->dyed ? studio->dyed : studio->coloring)->colors[material][slot];
  sm_material_list_select (panel->list, name);

  return sm_ask_for_color (GTK_WINDOW (panel->host->dialog->window), title, color)
             ? sm_studio_find_material (studio, name)
             : 0;
}

/* With no @variant, a new one is made. */
static void
dye (SmMaterialPanel *panel, const gchar *variant, gint material)
{
  g_autoptr (JsonObject) recipe = NULL;
  g_autoptr (GError)     error = NULL;
  g_autofree gchar      *name = NULL;
  SmRgb                  color;

  material = ask_for_shade (panel, material, SM_BASE_SLOT, &color);
  if (! material)
    return;

  recipe = copy_recipe (panel);
  name = variant ? g_strdup (variant) : sm_variant_suggest_name (recipe, color);
  sm_variant_set_dye (recipe, get_reading (panel), name, material, color, &error);
  panel->studio->live->variant = g_intern_string (name);
  commit (panel, recipe, FALSE, &error);
}

/* The plain style has no shades, so a new color there is a new variant. */
static void
on_shade_chosen (SmMaterialPanel *panel, gint material, gint slot)
{
  g_autoptr (JsonObject) recipe = NULL;
  g_autoptr (GError)     error = NULL;
  SmRgb                  color;

  if (get_variant (panel) || ! panel->studio->live->pipeline->look.pixel_art)
    {
      dye (panel, get_variant (panel), material);
      return;
    }

  material = ask_for_shade (panel, material, slot, &color);
  if (! material)
    return;

  recipe = copy_recipe (panel);
  sm_material_set_shade (recipe, get_reading (panel), material, slot, color, &error);
  commit (panel, recipe, TRUE, &error);
}

static void
on_renamed (SmMaterialPanel *panel)
{
  g_autofree gchar *name = g_strstrip (g_strdup (gtk_entry_get_text (GTK_ENTRY (panel->name))));
  gint material = panel->named ? sm_studio_find_material (panel->studio, panel->named) : 0;
  g_autoptr (JsonObject) recipe = NULL;
  g_autoptr (GError)     error = NULL;

  if (! material || panel->showing || g_str_equal (name, panel->named))
    return;

  gtk_entry_set_text (GTK_ENTRY (panel->name), panel->named);
  recipe = copy_recipe (panel);
  sm_material_rename (recipe, get_reading (panel), material, name, &error);
  if (commit (panel, recipe, FALSE, &error))
    sm_material_list_select (panel->list, name);
}

static void
on_sheen_chosen (SmMaterialPanel *panel)
{
  g_autoptr (JsonObject) recipe = NULL;
  g_autoptr (GError)     error = NULL;

  if (panel->showing)
    return;

  recipe = copy_recipe (panel);
  sm_material_set_sheen (recipe, get_reading (panel), get_selected (panel),
                         gtk_combo_box_get_active (GTK_COMBO_BOX (panel->sheen)), &error);
  commit (panel, recipe, TRUE, &error);
}

static void
on_merge (SmMaterialPanel *panel)
{
  g_autoptr (JsonObject) recipe = copy_recipe (panel);
  g_autoptr (GError)     error = NULL;

  sm_material_merge (recipe, get_reading (panel), get_selected (panel),
                     sm_material_list_get_selected (panel->list), &error);
  commit (panel, recipe, TRUE, &error);
}

static void
on_reset (SmMaterialPanel *panel)
{
  g_autoptr (JsonObject) recipe = copy_recipe (panel);
  g_autoptr (GError)     error = NULL;

  if (get_variant (panel))
    sm_variant_drop_dye (recipe, get_reading (panel), get_variant (panel), get_selected (panel));
  else
    sm_material_reset (recipe, get_reading (panel), get_selected (panel));
  commit (panel, recipe, ! get_variant (panel), &error);
}

static void
on_variant_chosen (SmMaterialPanel *panel)
{
  if (panel->showing)
    return;

  panel->studio->live->variant =
      g_intern_string (gtk_combo_box_get_active_id (GTK_COMBO_BOX (panel->variants)));
  sm_live_sprites_catch_up (panel->studio->live, FALSE);
  panel->host->show_sprites (panel->host->data);
}

static void
on_add (SmMaterialPanel *panel)
{
  if (get_selected (panel))
    dye (panel, NULL, get_selected (panel));
  else
    sm_dialog_tell (panel->host->dialog, GTK_MESSAGE_INFO, _ ("Choose a material first"),
                    _ ("A variant gives a material another color. Click the material in the list, "
                       "or on the sprite."));
}

static void
on_remove (SmMaterialPanel *panel)
{
  g_autoptr (JsonObject) recipe = copy_recipe (panel);
  g_autoptr (GError)     error = NULL;

  json_object_remove_member (sm_json_object (recipe, "variants"), get_variant (panel));
  commit (panel, recipe, FALSE, &error);
}

static void
on_variant_renamed (SmMaterialPanel *panel)
{
  g_autofree gchar *name =
      g_strstrip (g_strdup (gtk_entry_get_text (GTK_ENTRY (panel->variant_name))));
  const gchar           *old = get_variant (panel);
  g_autoptr (JsonObject) recipe = NULL;
  g_autoptr (GError)     error = NULL;

  if (! old || panel->showing || g_str_equal (name, old))
    return;

  recipe = copy_recipe (panel);
  if (sm_variant_rename (recipe, old, name, &error))
    panel->studio->live->variant = g_intern_string (name);
  else
    gtk_entry_set_text (GTK_ENTRY (panel->variant_name), old);
  commit (panel, recipe, FALSE, &error);
}

static GtkWidget *
new_entry (SmMaterialPanel *panel, const gchar *tooltip, GCallback entered)
{
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "width-chars", 6, "hexpand", TRUE,
                                   "tooltip-text", tooltip, NULL);

  g_signal_connect_swapped (entry, "activate", entered, panel);

  return entry;
}

static GtkWidget *
new_button (SmMaterialPanel *panel, const gchar *text, const gchar *tooltip, GCallback clicked)
{
  GtkWidget *button = sm_button_new (text, clicked, panel);

  gtk_widget_set_tooltip_text (button, tooltip);

  return button;
}

static GtkWidget *
new_combo (SmMaterialPanel *panel, const gchar *tooltip, GCallback changed)
{
  GtkWidget        *combo = gtk_combo_box_text_new ();
  g_autoptr (GList) cells = gtk_cell_layout_get_cells (GTK_CELL_LAYOUT (combo));

  g_object_set (cells->data, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  g_object_set (combo, "tooltip-text", tooltip, "hexpand", TRUE, "popup-fixed-width", FALSE, NULL);
  g_signal_connect_swapped (combo, "changed", changed, panel);

  return combo;
}

static void
create_controls (SmMaterialPanel *panel)
{
  const gchar *const sheens[] = { _ ("Matte"), _ ("Flat"), _ ("Shiny"), _ ("Glowing") };

  panel->name = new_entry (panel, _ ("The material’s name. Press Enter to change it"),
                           G_CALLBACK (on_renamed));
  panel->sheen =
      new_combo (panel, _ ("How the material takes the light"), G_CALLBACK (on_sheen_chosen));
  panel->merge = new_button (
      panel, _ ("Me_rge"),
      _ ("Give the selected materials the ramp of the first. Ctrl-click selects several"),
      G_CALLBACK (on_merge));
  panel->reset = new_button (
      panel, _ ("Reset"), _ ("Take back the changes to this material, or its color in the variant"),
      G_CALLBACK (on_reset));
  panel->variants = new_combo (
      panel,
      _ ("While a variant is shown, clicking a ramp changes its color in that variant alone"),
      G_CALLBACK (on_variant_chosen));
  panel->variant_name =
      new_entry (panel, _ ("The variant’s name, which its files take. Press Enter to change it"),
                 G_CALLBACK (on_variant_renamed));
  panel->add =
      new_button (panel, _ ("Rec_olor…"),
                  _ ("Make a new variant, in which the selected material has another color"),
                  G_CALLBACK (on_add));
  panel->remove =
      new_button (panel, _ ("Delete"), _ ("Delete the variant"), G_CALLBACK (on_remove));
  for (gsize i = 0; i < G_N_ELEMENTS (sheens); i++)
    gtk_combo_box_text_append_text (GTK_COMBO_BOX_TEXT (panel->sheen), sheens[i]);
}

SmMaterialPanel *
sm_material_panel_new (SmStudioHost *host, GtkContainer *parent)
{
  SmMaterialPanel *panel = g_new0 (SmMaterialPanel, 1);
  GtkGrid         *grid = g_object_new (GTK_TYPE_GRID, "row-spacing", SM_DIALOG_SPACING / 2,
                                        "column-spacing", SM_DIALOG_SPACING, "hexpand", FALSE, NULL);
  GtkWidget       *scroller =
      g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER, "shadow-type",
                    GTK_SHADOW_IN, "overlay-scrolling", FALSE, "vexpand", TRUE, NULL);

  *panel = (SmMaterialPanel) { host, &host->studio, GTK_WIDGET (grid),
                               g_object_new (SM_TYPE_MATERIAL_LIST, NULL) };
  create_controls (panel);
  gtk_container_add (GTK_CONTAINER (scroller), GTK_WIDGET (panel->list));
  gtk_grid_attach (grid, scroller, 0, 0, 3, 1);
  gtk_grid_attach (grid, sm_label_new (_ ("Materia_l"), panel->name), 0, 1, 1, 1);
  gtk_grid_attach (grid, panel->name, 1, 1, 1, 1);
  gtk_grid_attach (grid, panel->merge, 2, 1, 1, 1);
  gtk_grid_attach (grid, sm_label_new (_ ("Finish"), panel->sheen), 0, 2, 1, 1);
  gtk_grid_attach (grid, panel->sheen, 1, 2, 1, 1);
  gtk_grid_attach (grid, panel->reset, 2, 2, 1, 1);
  gtk_grid_attach (grid, gtk_separator_new (GTK_ORIENTATION_HORIZONTAL), 0, 3, 3, 1);
  gtk_grid_attach (grid, sm_label_new (_ ("_Variant"), panel->variants), 0, 4, 1, 1);
  gtk_grid_attach (grid, panel->variants, 1, 4, 1, 1);
  gtk_grid_attach (grid, panel->add, 2, 4, 1, 1);
  gtk_grid_attach (grid, panel->variant_name, 1, 5, 1, 1);
  gtk_grid_attach (grid, panel->remove, 2, 5, 1, 1);

  g_signal_connect_swapped (panel->list, "pointed", G_CALLBACK (on_pointed), panel);
  g_signal_connect_swapped (panel->list, "shade-chosen", G_CALLBACK (on_shade_chosen), panel);
  g_signal_connect_swapped (panel->list, "selected-rows-changed", G_CALLBACK (show_selection),
                            panel);
  gtk_container_add (parent, panel->widget);
  gtk_widget_show_all (panel->widget);
  gtk_widget_set_no_show_all (panel->widget, TRUE);

  return panel;
}

void
sm_material_panel_free (SmMaterialPanel *panel)
{
  panel->showing = TRUE;
  g_signal_handlers_disconnect_by_data (panel->list, panel);
  gtk_widget_destroy (panel->widget);
  g_free (panel->named);
  g_free (panel->listed);
  g_free (panel->pointed);
  g_free (panel);
}
