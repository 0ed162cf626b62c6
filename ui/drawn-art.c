/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/drawn-art.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "ui/view-bar.h"

#define TOOL_KEY "skinmap-tool"
#define DATA_KEY "skinmap-tool-data"

/* In screen pixels */
#define MIN_CANVAS_WIDTH  300
#define MIN_NUMBERED_SIDE 40 /* of a cell, so that three digits leave its figure to be seen */
#define CROSS_RADIUS      4
#define DASH              4
#define HINT_HEIGHT       52 /* three lines, so that the zoom stays from page to page */

static const GdkRGBA sure_color = { 0.3, 0.85, 1, 0.8 };
static const GdkRGBA unsure_color = { 0.9, 0.1, 0.1, 1 };
static const GdkRGBA picked_color = { 1, 0.75, 0.2, 1 };

struct _SmArtView
{
  GtkBox parent;

  SmEditor  *editor;
  SmCanvas  *canvas;
  GtkWidget *hint;
  SmRaster  *shown;

  const SmArtTool *tool; /* or NULL */
  gpointer         data;

  /* The drag under way, on the art */
  gboolean     is_pressed;
  SmCanvasMark from, to;
};

G_DEFINE_FINAL_TYPE (SmArtView, sm_art_view, GTK_TYPE_BOX)

static const SmFlipbook *
get_flipbook (const SmArtView *view)
{
  return sm_editor_get_outcome (view->editor)->flipbook;
}

static const SmRect *
get_place (const SmArtView *view, guint cell)
{
  return &g_array_index (get_flipbook (view)->cells, SmDrawnCell, cell).place;
}

static SmRect
to_screen (const SmArtView *view, const SmRect *place)
{
  GdkPoint corner = sm_canvas_get_corner (view->canvas);
  gdouble  zoom = sm_canvas_get_zoom (view->canvas);
  gint     x = lround (place->x * zoom), y = lround (place->y * zoom);

  return (SmRect) { corner.x + x, corner.y + y, lround ((place->x + place->width) * zoom) - x,
                    lround ((place->y + place->height) * zoom) - y };
}

static SmCanvasMark
to_art (const SmArtView *view, gdouble x, gdouble y)
{
  GdkPoint corner = sm_canvas_get_corner (view->canvas);
  gdouble  zoom = sm_canvas_get_zoom (view->canvas);

  return (SmCanvasMark) { (x - corner.x) / zoom, (y - corner.y) / zoom };
}

/* Whether any of a @cell is in sight, and where it is. */
static gboolean
locate (const SmArtView *view, guint cell, SmRect *rect)
{
  GtkWidget *canvas = GTK_WIDGET (view->canvas);
  SmRect     sight = { 0, 0, gtk_widget_get_allocated_width (canvas),
                       gtk_widget_get_allocated_height (canvas) };

  if (cell >= get_flipbook (view)->cells->len)
    return FALSE;

  *rect = to_screen (view, get_place (view, cell));

  return sm_rect_intersect (rect, &sight, &sight);
}

/* White on black, to show on any art. It hangs from the @top of a @cell, or ends at its bottom
 * right. */
static void
draw_text (SmArtView *view, cairo_t *cr, const SmRect *cell, gboolean top, const gchar *text)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (view), NULL);
  g_autofree gchar       *markup =
      g_markup_printf_escaped (top ? "<span size='x-small'>%s</span>" : "%s", text);
  gint width, height, x, y;

  pango_layout_set_markup (layout, markup, -1);
  pango_layout_get_pixel_size (layout, &width, &height);
  x = top ? cell->x + 1 : cell->x + cell->width - width - 2;
  y = top ? cell->y + 1 : cell->y + cell->height - height;

  cairo_set_source_rgba (cr, 0, 0, 0, 0.5);
  cairo_rectangle (cr, x, y, width + 2, height);
  cairo_fill (cr);
  cairo_set_source_rgb (cr, 1, 1, 1);
  cairo_move_to (cr, x + 1, y);
  pango_cairo_show_layout (cr, layout);
  cairo_new_path (cr);
}

void
sm_art_view_mark (SmArtView *view, cairo_t *cr, gint cell, gboolean is_current, const gchar *text)
{
  SmRect rect;

  if (! locate (view, cell, &rect))
    return;

  cairo_set_line_width (cr, is_current ? 3 : 1);
  cairo_rectangle (cr, rect.x + 2.5, rect.y + 2.5, rect.width - 4, rect.height - 4);
  gdk_cairo_set_source_rgba (cr, &picked_color);
  cairo_stroke (cr);
  if (text)
    draw_text (view, cr, &rect, FALSE, text);
}

void
sm_art_view_cross (SmArtView *view, cairo_t *cr, gint x, gint y)
{
  SmRect point = to_screen (view, &(SmRect) { x, y, 0, 0 });

  cairo_set_line_width (cr, 2);
  cairo_rectangle (cr, point.x - CROSS_RADIUS, point.y - 1, 2 * CROSS_RADIUS, 2);
  cairo_rectangle (cr, point.x - 1, point.y - CROSS_RADIUS, 2, 2 * CROSS_RADIUS);
  cairo_set_source_rgb (cr, 0, 0, 0);
  cairo_stroke_preserve (cr);
  cairo_set_source_rgb (cr, 1, 1, 1);
  cairo_fill (cr);
}

static void
draw_lines (SmArtView *view, cairo_t *cr, const GdkRGBA *color, gboolean dashed)
{
  SmRect rect;

  cairo_save (cr);
  cairo_set_line_width (cr, 1);
  cairo_set_dash (cr, &(gdouble) { DASH }, dashed, 0);
  gdk_cairo_set_source_rgba (cr, color);
  for (guint cell = 0; cell < get_flipbook (view)->cells->len; cell++)
    if (locate (view, cell, &rect))
      for (gint end = 0; end < 2; end++)
        {
          /* Neighbors draw their common edge the same way round, so that its dashes agree. */
          cairo_move_to (cr, rect.x, rect.y + end * rect.height + 0.5);
          cairo_rel_line_to (cr, rect.width, 0);
          cairo_move_to (cr, rect.x + end * rect.width + 0.5, rect.y);
          cairo_rel_line_to (cr, 0, rect.height);
          cairo_stroke (cr);
        }
  cairo_restore (cr);
}

/* A grid that may be wrong is red and white, to show on any art. */
static void
draw_grid (SmArtView *view, cairo_t *cr)
{
  gboolean is_unsure = get_flipbook (view)->is_unsure;

  draw_lines (view, cr, is_unsure ? &(GdkRGBA) { 1, 1, 1, 1 } : &sure_color, FALSE);
  if (is_unsure)
    draw_lines (view, cr, &unsure_color, TRUE);
}

static void
draw_numbers (SmArtView *view, cairo_t *cr)
{
  SmRect rect;

  for (guint cell = 0; cell < get_flipbook (view)->cells->len; cell++)
    if (locate (view, cell, &rect) && MIN (rect.width, rect.height) >= MIN_NUMBERED_SIDE)
      {
        g_autofree gchar *number = g_strdup_printf ("%u", cell);

        draw_text (view, cr, &rect, TRUE, number);
      }
}

static GArray *
list_swept (const SmArtView *view)
{
  GArray *cells = g_array_new (FALSE, FALSE, sizeof (gint));
  gint left = floor (MIN (view->from.x, view->to.x)), top = floor (MIN (view->from.y, view->to.y));
  SmRect swept = { left, top, floor (MAX (view->from.x, view->to.x)) + 1 - left,
                   floor (MAX (view->from.y, view->to.y)) + 1 - top },
         shared;

  for (gint cell = 0; cell < (gint) get_flipbook (view)->cells->len; cell++)
    if (sm_rect_intersect (get_place (view, cell), &swept, &shared))
      g_array_append_val (cells, cell);

  return cells;
}

static void
draw_swept (SmArtView *view, cairo_t *cr)
{
  g_autoptr (GArray) cells = list_swept (view);
  SmRect             rect;

  for (guint i = 0; i < cells->len; i++)
    if (locate (view, g_array_index (cells, gint, i), &rect))
      cairo_rectangle (cr, rect.x, rect.y, rect.width, rect.height);
  cairo_set_source_rgba (cr, picked_color.red, picked_color.green, picked_color.blue, 0.3);
  cairo_fill (cr);
}

static gboolean
draw_over (SmArtView *view, cairo_t *cr)
{
  if (! get_flipbook (view))
    return GDK_EVENT_PROPAGATE;

  draw_grid (view, cr);
  if (view->tool)
    view->tool->draw (view->data, cr);
  draw_numbers (view, cr);
  if (view->is_pressed)
    draw_swept (view, cr);

  return GDK_EVENT_PROPAGATE;
}

/* The middle button is left to the canvas, which pans. */
static gboolean
on_press (SmArtView *view, GdkEventButton *event)
{
  if (! view->tool || event->button == GDK_BUTTON_MIDDLE)
    return GDK_EVENT_PROPAGATE;

  gtk_widget_grab_focus (GTK_WIDGET (view->canvas));
  view->is_pressed = TRUE;
  view->from = view->to = to_art (view, event->x, event->y);
  gtk_widget_queue_draw (GTK_WIDGET (view->canvas));

  return GDK_EVENT_STOP;
}

static gboolean
on_motion (SmArtView *view, GdkEventMotion *event)
{
  if (! view->is_pressed)
    return GDK_EVENT_PROPAGATE;

  view->to = to_art (view, event->x, event->y);
  gtk_widget_queue_draw (GTK_WIDGET (view->canvas));

  return GDK_EVENT_STOP;
}

static gboolean
on_release (SmArtView *view, GdkEventButton *event)
{
  g_autoptr (GArray) cells = NULL;

  if (! view->is_pressed)
    return GDK_EVENT_PROPAGATE;

  view->is_pressed = FALSE;
  view->to = to_art (view, event->x, event->y);
  gtk_widget_queue_draw (GTK_WIDGET (view->canvas));
  cells = view->tool && get_flipbook (view) ? list_swept (view) : NULL;
  if (cells && cells->len > 0)
    view->tool->act (view->data,
                     &(SmGesture) { cells, view->to.x, view->to.y,
                                    event->button == GDK_BUTTON_SECONDARY,
                                    (event->state & (GDK_CONTROL_MASK | GDK_SHIFT_MASK)) != 0 });

  return GDK_EVENT_STOP;
}

static void
follow_editor (SmArtView *view)
{
  const SmOutcome *outcome = sm_editor_get_outcome (view->editor);
  SmRaster        *skin = outcome->flipbook ? outcome->skin : NULL;

  if (! skin)
    sm_canvas_set_message (view->canvas, "");
  else if (skin != view->shown)
    sm_canvas_set_raster (view->canvas, skin);

  g_clear_pointer (&view->shown, sm_raster_unref);
  view->shown = skin ? sm_raster_ref (skin) : NULL;
  gtk_widget_queue_draw (GTK_WIDGET (view->canvas));
}

static void
use_tool (SmArtView *view, const SmArtTool *tool, gpointer data)
{
  view->tool = tool;
  view->data = data;
  gtk_label_set_text (GTK_LABEL (view->hint), tool ? _ (tool->hint) : "");
  gtk_widget_queue_draw (GTK_WIDGET (view->canvas));
}

static void
take_up_tool (GObject *page, SmArtView *view)
{
  use_tool (view, g_object_get_data (page, TOOL_KEY), g_object_get_data (page, DATA_KEY));
}

static void
put_down_tool (GObject *page, SmArtView *view)
{
  if (view->tool == g_object_get_data (page, TOOL_KEY))
    use_tool (view, NULL, NULL);
}

void
sm_art_view_add_tool (SmArtView *view, GtkWidget *page, const SmArtTool *tool, gpointer data)
{
  g_object_set_data (G_OBJECT (page), TOOL_KEY, (gpointer) tool);
  g_object_set_data (G_OBJECT (page), DATA_KEY, data);
  g_signal_connect_object (page, "map", G_CALLBACK (take_up_tool), view, 0);
  g_signal_connect_object (page, "unmap", G_CALLBACK (put_down_tool), view, 0);
}

static void
finalize (GObject *object)
{
  g_clear_pointer (&SM_ART_VIEW (object)->shown, sm_raster_unref);
  G_OBJECT_CLASS (sm_art_view_parent_class)->finalize (object);
}

static void
sm_art_view_class_init (SmArtViewClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = finalize;
}

static void
sm_art_view_init (SmArtView *view)
{
  view->canvas = g_object_new (SM_TYPE_CANVAS, "width-request", MIN_CANVAS_WIDTH, NULL);
  view->hint =
      g_object_new (GTK_TYPE_LABEL, "wrap", TRUE, "xalign", 0.0, "max-width-chars", 1,
                    "width-request", MIN_CANVAS_WIDTH, "height-request", HINT_HEIGHT, NULL);

  gtk_container_add (GTK_CONTAINER (view), sm_view_bar_new (view->canvas));
  gtk_container_add (GTK_CONTAINER (view), GTK_WIDGET (view->canvas));
  gtk_container_add (GTK_CONTAINER (view), view->hint);

  g_signal_connect_data (view->canvas, "draw", G_CALLBACK (draw_over), view, NULL,
                         G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect_swapped (view->canvas, "button-press-event", G_CALLBACK (on_press), view);
  g_signal_connect_swapped (view->canvas, "motion-notify-event", G_CALLBACK (on_motion), view);
  g_signal_connect_swapped (view->canvas, "button-release-event", G_CALLBACK (on_release), view);
}

GtkWidget *
sm_art_view_new (SmEditor *editor)
{
  SmArtView *view = g_object_new (SM_TYPE_ART_VIEW, "orientation", GTK_ORIENTATION_VERTICAL,
                                  "spacing", SM_DIALOG_SPACING, NULL);

  view->editor = editor;
  sm_editor_watch (editor, view, G_CALLBACK (follow_editor), view);

  return GTK_WIDGET (view);
}
