/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The page on which drawings are cut into frames, and given their background and their pivot. */

#include <glib/gi18n-lib.h>
#include <math.h>

#include "ui/drawn-art.h"

#define MAX_CROSSES       4096 /* more would take long to draw, and hide the art */
#define MIN_VERDICT_WIDTH 280

static const SmField cut_fields[] = {
  { "frame", N_ ("_Frame"), N_ ("The width and the height of one cell, in pixels") },
  { "margin", N_ ("M_argin"), N_ ("Pixels between the sheet’s edge and its first cells") },
  { "spacing", N_ ("S_pacing"), N_ ("Pixels from one cell to the next, grid lines included") },
  { NULL },
};

static const SmField pivot_fields[] = {
  { "pivot", N_ ("P_ivot"),
    N_ ("The point that the game places, in pixels from the frame’s top left") },
  { NULL },
};

static const gchar *const guessed_keys[] = { "frame", "margin", "spacing", "background", "pivot" };

typedef struct
{
  SmEditor  *editor;
  SmArtView *view;
  GtkWidget *form;
  GtkWidget *has_background;
  GtkWidget *color;
  GtkWidget *layers;
  GtkWidget *verdict;
  gboolean   was_unsure;
  gboolean   showing; /* the controls are being set, and their signals mean nothing */
} Page;

static const SmFlipbook *
get_flipbook (const Page *page)
{
  return sm_editor_get_outcome (page->editor)->flipbook;
}

/* With its background, unlike the outcome's skin. */
static const SmRaster *
get_art (const Page *page)
{
  const SmRaster *read = get_flipbook (page)->drawings->art;

  return read ? read : sm_editor_get_start (page->editor)->skin;
}

static void
set_background (const Page *page, const guint8 *rgba)
{
  g_autofree gchar *text = rgba && rgba[3] > 0
                               ? g_strdup_printf ("#%02x%02x%02x", rgba[0], rgba[1], rgba[2])
                               : g_strdup ("none");

  sm_editor_set (page->editor, NULL, "background", sm_json_new_string (text));
}

static void
store_background (Page *page)
{
  GdkRGBA color;

  if (page->showing)
    return;

  gtk_color_chooser_get_rgba (GTK_COLOR_CHOOSER (page->color), &color);
  set_background (page,
                  gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (page->has_background))
                      ? (const guint8[]) { lround (255 * color.red), lround (255 * color.green),
                                           lround (255 * color.blue), 255 }
                      : NULL);
}

/* The color that is offered for art without one is that of its first cell's corner. */
static void
show_background (const Page *page)
{
  gint32 rgb = sm_recipe_get_background (sm_editor_get_recipe (page->editor));

  gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (page->has_background), rgb != SM_NO_BACKGROUND);
  gtk_widget_set_sensitive (page->color, rgb != SM_NO_BACKGROUND);
  if (rgb == SM_NO_BACKGROUND && get_flipbook (page))
    {
      const SmRect *first = &g_array_index (get_flipbook (page)->cells, SmDrawnCell, 0).place;
      const guint8 *corner = sm_raster_at (get_art (page), first->x, first->y);

      rgb = corner[3] > 0 ? corner[0] << 16 | corner[1] << 8 | corner[2] : 0xff00ff;
    }

  gtk_color_chooser_set_rgba (
      GTK_COLOR_CHOOSER (page->color),
      &(GdkRGBA) { (rgb >> 16 & 255) / 255.0, (rgb >> 8 & 255) / 255.0, (rgb & 255) / 255.0, 1 });
}

static JsonObject *
forget_guesses (void)
{
  JsonObject *patch = json_object_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (guessed_keys); i++)
    json_object_set_null_member (patch, guessed_keys[i]);

  return patch;
}

static void
guess_again (SmEditor *editor)
{
  sm_editor_patch (editor, forget_guesses ());
}

/* The drawings are read again, and then have other cells. */
static void
store_layers (Page *page)
{
  JsonObject *patch;

  if (page->showing)
    return;

  patch = forget_guesses ();
  json_object_set_null_member (patch, "clips");
  json_object_set_null_member (patch, "order");
  json_object_set_boolean_member (patch, "layers-as-frames",
                                  gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (page->layers)));
  sm_editor_patch (page->editor, patch);
}

static gboolean
has_sheet (const SmDrawings *drawings)
{
  for (guint i = 0; i < drawings->pictures->len; i++)
    if (! sm_drawings_picture (drawings, i)->is_frame)
      return TRUE;

  return FALSE;
}

static void
follow_editor (Page *page)
{
  const SmFlipbook *flipbook = get_flipbook (page);
  gboolean          is_cut = ! flipbook || has_sheet (flipbook->drawings);
  gboolean          is_unsure = flipbook && flipbook->is_unsure;
  GtkWidget        *notebook = gtk_widget_get_parent (page->form);

  page->showing = TRUE;
  show_background (page);
  gtk_widget_set_sensitive (page->layers, flipbook && flipbook->drawings->art);
  gtk_toggle_button_set_active (
      GTK_TOGGLE_BUTTON (page->layers),
      sm_json_boolean (sm_editor_get_recipe (page->editor), "layers-as-frames", ! is_cut));
  page->showing = FALSE;

  for (gint row = 0; cut_fields[row].key; row++)
    gtk_widget_set_sensitive (gtk_grid_get_child_at (GTK_GRID (page->form), 1, row), is_cut);
  gtk_label_set_text (GTK_LABEL (page->verdict),
                      is_unsure
                          ? _ ("This grid is an unsure guess. If its lines cut through the "
                               "figures, correct the frame, and then the margin and the spacing.")
                      : is_cut ? ""
                               : _ ("These drawings come as single frames, and need no grid."));

  if (is_unsure && ! page->was_unsure && notebook)
    gtk_notebook_set_current_page (GTK_NOTEBOOK (notebook),
                                   gtk_notebook_page_num (GTK_NOTEBOOK (notebook), page->form));
  page->was_unsure = is_unsure && notebook;
}

/* The top left of the frame that a @cell shows in, which may be larger than that. */
static GdkPoint
find_origin (const SmFlipbook *flipbook, const SmRect *frame, guint cell)
{
  const SmRect *place = &g_array_index (flipbook->cells, SmDrawnCell, cell).place;

  return (GdkPoint) { place->x - (frame->width - place->width) / 2,
                      place->y - (frame->height - place->height) };
}

static void
act (gpointer data, const SmGesture *gesture)
{
  const Page     *page = data;
  const SmRaster *art = get_art (page);
  SmRect          frame = sm_flipbook_measure_frame (get_flipbook (page));
  GdkPoint        origin =
      find_origin (get_flipbook (page), &frame, g_array_index (gesture->cells, gint, 0));
  JsonObject *patch;

  if (gesture->is_secondary)
    {
      set_background (page, sm_raster_at (art, CLAMP ((gint) gesture->x, 0, art->width - 1),
                                          CLAMP ((gint) gesture->y, 0, art->height - 1)));
      return;
    }

  patch = json_object_new ();
  sm_json_set_numbers (patch, "pivot",
                       (const gdouble[]) { CLAMP (round (gesture->x - origin.x), 0, frame.width),
                                           CLAMP (round (gesture->y - origin.y), 0, frame.height) },
                       2);
  sm_editor_patch (page->editor, patch);
}

static void
draw (gpointer data, cairo_t *cr)
{
  const Page       *page = data;
  const SmFlipbook *flipbook = get_flipbook (page);
  SmRect            frame = sm_flipbook_measure_frame (flipbook);
  JsonArray        *pivot = sm_json_array (flipbook->maker.blueprint->recipe, "pivot");

  for (guint cell = 0; cell < MIN (flipbook->cells->len, MAX_CROSSES); cell++)
    {
      GdkPoint origin = find_origin (flipbook, &frame, cell);

      sm_art_view_cross (page->view, cr, origin.x + MIN (sm_json_int_at (pivot, 0, 0), frame.width),
                         origin.y + MIN (sm_json_int_at (pivot, 1, 0), frame.height));
    }
}

static const SmArtTool tool = {
  N_ ("Click in a frame to put the pivot there. Right-click a color to make it the background."),
  act, draw
};

static GtkWidget *
build_background (Page *page)
{
  page->has_background = gtk_check_button_new_with_mnemonic (_ ("Solid _background"));
  page->color = gtk_color_button_new ();
  gtk_widget_set_tooltip_text (
      page->has_background, _ ("This color stands for nothing, and is left clear in the sprites"));
  g_signal_connect_swapped (page->has_background, "toggled", G_CALLBACK (store_background), page);
  g_signal_connect_swapped (page->color, "color-set", G_CALLBACK (store_background), page);

  return sm_box_new (GTK_ORIENTATION_HORIZONTAL, SM_DIALOG_SPACING, page->has_background,
                     page->color, NULL);
}

GtkWidget *
sm_drawn_grid_new (SmEditor *editor, SmArtView *view)
{
  Page      *page = g_new (Page, 1);
  GtkWidget *form = sm_form_add_fields (sm_form_new (), editor, NULL, cut_fields);

  *page = (Page) {
    .editor = editor,
    .view = view,
    .form = form,
    .layers = gtk_check_button_new_with_mnemonic (_ ("Each _layer is a frame")),
    .verdict = g_object_new (GTK_TYPE_LABEL, "wrap", TRUE, "xalign", 0.0, "max-width-chars", 1,
                             "width-request", MIN_VERDICT_WIDTH, NULL),
  };
  g_object_set_data_full (G_OBJECT (form), "skinmap-page", page, g_free);

  sm_form_add_fields (form, editor, NULL, pivot_fields);
  sm_form_add (form, NULL, build_background (page));
  sm_form_add (form, NULL, page->layers);
  sm_form_add (form, NULL, sm_button_new (_ ("_Guess Again"), G_CALLBACK (guess_again), editor));
  sm_form_add (form, NULL, page->verdict);

  gtk_widget_set_tooltip_text (page->layers,
                               _ ("Read the layers as frames, from the bottom up, and not as one "
                                  "sheet. This starts the clips afresh"));
  g_signal_connect_swapped (page->layers, "toggled", G_CALLBACK (store_layers), page);
  sm_art_view_add_tool (view, form, &tool, page);
  sm_editor_watch (editor, form, G_CALLBACK (follow_editor), page);

  return form;
}
