/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/live/studio-widgets.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "ui/color-dialog.h"

typedef enum
{
  TOOL_POINTER,
  TOOL_PENCIL,
  TOOL_FILL_MATERIAL,
  TOOL_FILL_PART,
  TOOL_PICKER,
  TOOL_SPLIT,
  N_TOOLS,
} Tool;

/* The keys are GIMP's own, where it has such a tool. */
static const struct
{
  const gchar *icon;
  guint        key;
  const gchar *tooltip;
} tools[N_TOOLS] = {
  { GIMP_ICON_CURSOR, GDK_KEY_m, N_ ("Click to select a material, and drag to move the view (M)") },
  { GIMP_ICON_TOOL_PENCIL, GDK_KEY_n,
    N_ ("Pencil: paint the skin through the sprite, in the foreground color (N)") },
  { GIMP_ICON_TOOL_BUCKET_FILL, GDK_KEY_b,
    N_ ("Fill a material with the foreground color, all the way round (B)") },
  { GIMP_ICON_TOOL_FUZZY_SELECT, GDK_KEY_p,
    N_ ("Fill a part with the foreground color, all the way round (P)") },
  { GIMP_ICON_TOOL_COLOR_PICKER, GDK_KEY_o,
    N_ ("Pick the skin’s color as the foreground color (O)") },
  { GIMP_ICON_EDIT_CUT, GDK_KEY_x,
    N_ ("Split off what a material has on one part, or what is selected of it in the skin (X)") },
};

/* A stroke stays in the view and on the part where it first met the figure. */
typedef struct
{
  guint8 *pixels; /* a byte for each of the view's; NULL where no stroke is under way */
  guint8 *part;   /* the mask of that part */
  gint    texel;  /* where it began */
  gint    view;
  SmRect  place; /* of the view in the picture */
  gint    frame;
  gint    last[2];
  SmRgb   color;
} Stroke;

struct SmToolBar
{
  SmStudioHost    *host;
  SmStudio        *studio;
  SmMaterialPanel *panel;
  GtkWidget       *widget;
  GtkWidget       *buttons[N_TOOLS];
  GtkWidget       *mirror;
  Tool             tool;
  gboolean         pressed; /* with the pencil */
  Stroke           stroke;
};

static void
drop_stroke (SmToolBar *bar)
{
  g_clear_pointer (&bar->stroke.pixels, g_free);
  g_clear_pointer (&bar->stroke.part, g_free);
  bar->pressed = FALSE;
}

/* Shows what a tool has done, or tells of its @error. */
static void
finish (SmToolBar *bar, const GError *error)
{
  drop_stroke (bar);
  bar->host->show_sprites (bar->host->data);
  if (error)
    sm_dialog_tell (bar->host->dialog, GTK_MESSAGE_ERROR, _ ("Nothing was changed"),
                    error->message);
}

static gboolean
paint (SmToolBar *bar, guint8 *mask, SmRgb color, GError **error)
{
  gboolean mirrors = gtk_widget_is_sensitive (bar->mirror) &&
                     gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (bar->mirror));

  return mask && (! mirrors || sm_studio_mirror (bar->studio, mask, error)) &&
         sm_studio_paint (bar->studio, mask, color, error);
}

/* The texel at a pixel of the picture, or SM_NO_TEXEL. Sets the view that has it in @where. */
static gboolean
has_shade (const SmStudio *studio, gint texel, SmRgb color)
{
  const SmColoring *coloring = studio->dyed ? studio->dyed : studio->coloring;
  gint              material = texel == SM_NO_TEXEL ? 0 : sm_studio_get_material (studio, texel);

  for (gint slot = 0; material && slot < SM_N_SLOTS; slot++)
    if (coloring->colors[material][slot] == color)
      return TRUE;

  return FALSE;
}

/* The texel at a pixel of the picture, or SM_NO_TEXEL. Where materials meet, it is of the one that
 * the pixel shows. Sets the view that has it in @where. */
static gint
find_texel (const SmToolBar *bar, gint x, gint y, Stroke *where)
{
  SmLiveSprites       *live = bar->studio->live;
  g_autoptr (SmRaster) picture = NULL;
  SmTracedFrame        traced;
  gint                 middle;
  SmRgb                shown;

  where->frame = sm_transport_get_frame (bar->host->transport);
  where->view = sm_live_sprites_find_view (live, x, y);
  if (! sm_live_sprites_trace (live, where->frame, where->view, &traced, &where->place))
    return SM_NO_TEXEL;

  middle = sm_traced_frame_find_texel (&traced, x - where->place.x, y - where->place.y);
  if (middle != SM_NO_TEXEL)
    picture = sm_live_sprites_get_frame (live, MIN (where->frame, live->playlist.frame_count - 1),
                                         FALSE, NULL);
  if (! picture)
    return middle;

  shown = sm_rgb_read (sm_raster_at (picture, x, y));
  for (gint i = 0;
       i < traced.downscale * traced.downscale && ! has_shade (bar->studio, middle, shown); i++)
    {
      gint texel = sm_traced_frame_get_sample (&traced, x - where->place.x, y - where->place.y, i);

      if (has_shade (bar->studio, texel, shown))
        return texel;
    }

  return middle;
}

static void
draw_line (SmToolBar *bar, gint x, gint y)
{
  Stroke       *stroke = &bar->stroke;
  gint          steps = MAX (ABS (x - stroke->last[0]), ABS (y - stroke->last[1]));
  SmTracedFrame traced;
  SmRect        place;

  if (! sm_live_sprites_trace (bar->studio->live, stroke->frame, stroke->view, &traced, &place))
    return;

  for (gint i = 0; i <= steps; i++)
    {
      gint column = x + lrint ((gdouble) (stroke->last[0] - x) * i / MAX (steps, 1)) - place.x;
      gint row = y + lrint ((gdouble) (stroke->last[1] - y) * i / MAX (steps, 1)) - place.y;

      if (column >= 0 && row >= 0 && column < place.width && row < place.height &&
          sm_traced_frame_measure (&traced, column, row, stroke->part) > 0)
        stroke->pixels[row * place.width + column] = TRUE;
    }

  stroke->last[0] = x;
  stroke->last[1] = y;
  bar->host->show_frame (bar->host->data);
}

static void
on_moved (SmToolBar *bar, gint x, gint y)
{
  Stroke            *stroke = &bar->stroke;
  g_autoptr (GError) error = NULL;

  if (bar->pressed && ! stroke->pixels)
    {
      stroke->texel = find_texel (bar, x, y, stroke);
      if (stroke->texel == SM_NO_TEXEL)
        return;

      stroke->part = sm_studio_mask_part (bar->studio, stroke->texel, &error);
      if (! stroke->part)
        {
          finish (bar, error);
          return;
        }

      stroke->pixels = g_malloc0 ((gsize) stroke->place.width * stroke->place.height);
      stroke->color = sm_get_foreground ();
      stroke->last[0] = x;
      stroke->last[1] = y;
    }
  if (stroke->pixels)
    draw_line (bar, x, y);
}

static void
on_released (SmToolBar *bar)
{
  Stroke            *stroke = &bar->stroke;
  g_autoptr (GError) error = NULL;
  g_autofree guint8 *mask = NULL;
  SmTracedFrame      traced;

  bar->pressed = FALSE;
  if (! stroke->pixels)
    return;

  if (sm_live_sprites_trace (bar->studio->live, stroke->frame, stroke->view, &traced,
                             &stroke->place))
    mask = sm_studio_mask_stroke (bar->studio, &traced, stroke->pixels, stroke->texel, &error);
  paint (bar, mask, stroke->color, &error);
  finish (bar, error);
}

static void
split (SmToolBar *bar, gint texel, GError **error)
{
  g_autoptr (JsonObject) recipe = sm_recipe_copy (bar->studio->maker->blueprint->recipe);
  g_autofree guint8     *mask = sm_studio_mask_selection (bar->studio);
  gint                   material = sm_studio_get_material (bar->studio, texel);

  if (! mask)
    mask = sm_studio_mask_part (bar->studio, texel, error);
  if (mask && material &&
      sm_material_split (recipe, &bar->studio->coloring->found, material, mask, error))
    sm_studio_change (bar->studio, recipe, FALSE, error);
}

static void
use_on_texel (SmToolBar *bar, gint texel)
{
  SmStudio          *studio = bar->studio;
  g_autoptr (GError) error = NULL;
  g_autofree guint8 *mask = NULL;

  if (bar->tool == TOOL_PICKER)
    sm_set_foreground (sm_rgb_read (studio->coloring->skin->data + 4 * (gsize) texel));
  if (bar->tool == TOOL_POINTER || bar->tool == TOOL_PICKER)
    {
      sm_material_panel_select (bar->panel, sm_studio_get_material (studio, texel));
      return;
    }

  if (bar->tool == TOOL_SPLIT)
    split (bar, texel, &error);
  else
    mask = bar->tool == TOOL_FILL_PART
               ? sm_studio_mask_part (studio, texel, &error)
               : sm_studio_mask_material (studio, sm_studio_get_material (studio, texel));
  paint (bar, mask, sm_get_foreground (), &error);
  finish (bar, error);
}

static void
on_pressed (SmToolBar *bar, gint x, gint y)
{
  Stroke where;
  gint   texel;

  if (! bar->studio->coloring)
    return;

  if (bar->tool == TOOL_PENCIL)
    {
      sm_transport_set_playing (bar->host->transport, FALSE);
      drop_stroke (bar);
      bar->pressed = TRUE;
      on_moved (bar, x, y);
      return;
    }

  texel = find_texel (bar, x, y, &where);
  if (texel != SM_NO_TEXEL)
    use_on_texel (bar, texel);
}

void
sm_tool_bar_mark (const SmToolBar *bar, SmRaster *picture)
{
  const Stroke *stroke = &bar->stroke;

  for (gint i = 0; stroke->pixels && i < stroke->place.width * stroke->place.height; i++)
    if (stroke->pixels[i])
      {
        guint8 *pixel = sm_raster_at (picture, stroke->place.x + i % stroke->place.width,
                                      stroke->place.y + i / stroke->place.width);

        sm_rgb_write (stroke->color, pixel);
        pixel[3] = G_MAXUINT8;
      }
}

static void
on_tool_chosen (SmToolBar *bar)
{
  for (Tool tool = 0; tool < N_TOOLS; tool++)
    if (gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (bar->buttons[tool])))
      bar->tool = tool;

  sm_canvas_set_tool (bar->host->canvas, bar->tool != TOOL_POINTER);
  if (bar->tool != TOOL_POINTER)
    sm_transport_set_playing (bar->host->transport, FALSE);
}

static gboolean
on_key (SmToolBar *bar, const GdkEventKey *event)
{
  guint key =
      event->state & (GDK_CONTROL_MASK | GDK_MOD1_MASK) ? 0 : gdk_keyval_to_lower (event->keyval);

  for (Tool tool = 0; tool <= N_TOOLS; tool++)
    if (key == (tool < N_TOOLS ? tools[tool].key : GDK_KEY_f))
      {
        gtk_button_clicked (GTK_BUTTON (tool < N_TOOLS ? bar->buttons[tool] : bar->mirror));
        return GDK_EVENT_STOP;
      }

  return GDK_EVENT_PROPAGATE;
}

/* A stroke does not outlast the sprites that it was begun on. */
void
sm_tool_bar_show (SmToolBar *bar)
{
  const SmMaker *maker = bar->studio->maker;

  drop_stroke (bar);
  gtk_widget_set_sensitive (bar->widget, maker != NULL);
  gtk_widget_set_sensitive (
      bar->mirror,
      maker && maker->find_mirrors &&
          g_str_equal (sm_json_string (maker->blueprint->recipe, "skin-layout"), "paintable"));
}

static GtkWidget *
add_button (SmToolBar *bar, GtkWidget *button, const gchar *icon, const gchar *tooltip)
{
  g_object_set (button, "image", gtk_image_new_from_icon_name (icon, GTK_ICON_SIZE_BUTTON),
                "draw-indicator", FALSE, "relief", GTK_RELIEF_NONE, "focus-on-click", FALSE,
                "tooltip-text", tooltip, NULL);
  gtk_container_add (GTK_CONTAINER (bar->widget), button);

  return button;
}

SmToolBar *
sm_tool_bar_new (SmStudioHost *host, SmMaterialPanel *panel, GtkContainer *parent)
{
  SmToolBar *bar = g_new0 (SmToolBar, 1);

  *bar = (SmToolBar) { host, &host->studio, panel, gtk_box_new (GTK_ORIENTATION_VERTICAL, 0) };
  for (Tool tool = 0; tool < N_TOOLS; tool++)
    bar->buttons[tool] =
        add_button (bar, gtk_radio_button_new_from_widget (GTK_RADIO_BUTTON (bar->buttons[0])),
                    tools[tool].icon, _ (tools[tool].tooltip));
  for (Tool tool = 0; tool < N_TOOLS; tool++)
    g_signal_connect_swapped (bar->buttons[tool], "toggled", G_CALLBACK (on_tool_chosen), bar);
  gtk_box_pack_start (GTK_BOX (bar->widget), gtk_separator_new (GTK_ORIENTATION_HORIZONTAL), FALSE,
                      FALSE, SM_DIALOG_SPACING);
  bar->mirror =
      add_button (bar, gtk_toggle_button_new (), GIMP_ICON_OBJECT_FLIP_HORIZONTAL,
                  _ ("Paint the figure’s left and right alike; needs the paintable layout (F)"));

  g_signal_connect_swapped (host->canvas, "pressed", G_CALLBACK (on_pressed), bar);
  g_signal_connect_swapped (host->canvas, "stroked", G_CALLBACK (on_moved), bar);
  g_signal_connect_swapped (host->canvas, "released", G_CALLBACK (on_released), bar);
  g_signal_connect_swapped (host->canvas, "key-press-event", G_CALLBACK (on_key), bar);
  gtk_container_add (parent, bar->widget);
  gtk_widget_show_all (bar->widget);

  return bar;
}

void
sm_tool_bar_free (SmToolBar *bar)
{
  drop_stroke (bar);
  g_signal_handlers_disconnect_by_data (bar->host->canvas, bar);
  sm_canvas_set_tool (bar->host->canvas, FALSE);
  gtk_widget_destroy (bar->widget);
  g_free (bar);
}
