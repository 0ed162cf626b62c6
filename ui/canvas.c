/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/canvas.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define MIN_SIZE       192
#define CHECK_SIZE     8
#define MARK_RADIUS    6
#define MESSAGE_MARGIN 18

struct _SmCanvas
{
  GtkDrawingArea parent;

  cairo_surface_t *picture;
  cairo_surface_t *backdrop;
  cairo_pattern_t *background;
  SmCanvasMark    *marks;
  gint             n_marks;
  gchar           *message;
  gint             width; /* of the picture, or of the last one */
  gint             height;

  gdouble zoom;     /* 0: fitted */
  gdouble center_x; /* the point of the picture that is in the middle */
  gdouble center_y;

  gboolean has_tool;
  gboolean pointer_inside;
  gdouble  pointer_x;
  gdouble  pointer_y;
  gdouble  scrolled; /* the part of a step that a touchpad has gathered */
};

G_DEFINE_FINAL_TYPE (SmCanvas, sm_canvas, GTK_TYPE_DRAWING_AREA)

static guint hovered_signal, dragged_signal, zoom_changed_signal;
static guint pressed_signal, stroked_signal, released_signal;

/* Whole numbers above 1, so that all pixels of a sprite have one size. */
static const gdouble zooms[] = { 1 / 32., 1 / 16., 1 / 8., 1 / 4., 1 / 2., 1,  2,  3,
                                 4,       6,       8,      12,     16,     24, 32, 64 };

gdouble
sm_canvas_get_zoom (SmCanvas *canvas)
{
  GtkWidget *widget = GTK_WIDGET (canvas);
  gdouble    fit = MIN ((gdouble) gtk_widget_get_allocated_width (widget) / canvas->width,
                        (gdouble) gtk_widget_get_allocated_height (widget) / canvas->height);

  if (canvas->zoom > 0)
    return canvas->zoom;

  if (! canvas->picture)
    return 1;

  return fit > 1 ? floor (fit) : fit;
}

GdkPoint
sm_canvas_get_corner (SmCanvas *canvas)
{
  GtkWidget *widget = GTK_WIDGET (canvas);
  gdouble    zoom = sm_canvas_get_zoom (canvas);

  return (GdkPoint) {
    lround (gtk_widget_get_allocated_width (widget) / 2.0 - canvas->center_x * zoom),
    lround (gtk_widget_get_allocated_height (widget) / 2.0 - canvas->center_y * zoom),
  };
}

gboolean
sm_canvas_find_corner (SmCanvas *canvas, GdkPoint *corner)
{
  *corner = sm_canvas_get_corner (canvas);

  return canvas->picture && ! canvas->message;
}

/* The pixel under the pointer, which may lie off the picture. */
static GdkPoint
get_pixel (SmCanvas *canvas)
{
  GdkPoint corner = sm_canvas_get_corner (canvas);
  gdouble  zoom = sm_canvas_get_zoom (canvas);

  return (GdkPoint) { floor ((canvas->pointer_x - corner.x) / zoom),
                      floor ((canvas->pointer_y - corner.y) / zoom) };
}

static void
emit_hovered (SmCanvas *canvas)
{
  gint x = get_pixel (canvas).x, y = get_pixel (canvas).y;

  if (! canvas->pointer_inside || ! canvas->picture || canvas->message || x < 0 || y < 0 ||
      x >= canvas->width || y >= canvas->height)
    x = y = -1;
  g_signal_emit (canvas, hovered_signal, 0, x, y);
}

static void
set_view (SmCanvas *canvas, gdouble zoom, gdouble center_x, gdouble center_y)
{
  canvas->zoom = zoom;
  canvas->center_x = CLAMP (center_x, 0, canvas->width);
  canvas->center_y = CLAMP (center_y, 0, canvas->height);
  gtk_widget_queue_draw (GTK_WIDGET (canvas));
  g_signal_emit (canvas, zoom_changed_signal, 0);
  emit_hovered (canvas);
}

/* Keeps still the point that is @dx, @dy from the widget's middle. */
static void
zoom_about (SmCanvas *canvas, gint steps, gdouble dx, gdouble dy)
{
  gdouble old = sm_canvas_get_zoom (canvas);
  gdouble zoom = old;
  gint    count = G_N_ELEMENTS (zooms);

  for (gint i = 0; i < count && steps > 0; i++)
    if (zooms[i] > zoom)
      {
        zoom = zooms[i];
        steps--;
      }
  for (gint i = count - 1; i >= 0 && steps < 0; i--)
    if (zooms[i] < zoom)
      {
        zoom = zooms[i];
        steps++;
      }
  set_view (canvas, zoom, canvas->center_x + dx / old - dx / zoom,
            canvas->center_y + dy / old - dy / zoom);
}

void
sm_canvas_zoom (SmCanvas *canvas, gint steps)
{
  zoom_about (canvas, steps, 0, 0);
}

void
sm_canvas_fit (SmCanvas *canvas)
{
  set_view (canvas, 0, canvas->width / 2.0, canvas->height / 2.0);
}

void
sm_canvas_show_corner (SmCanvas *canvas)
{
  gint width = gtk_widget_get_allocated_width (GTK_WIDGET (canvas));
  gint height = gtk_widget_get_allocated_height (GTK_WIDGET (canvas));

  set_view (canvas, 1, MIN (width, canvas->width) / 2.0, MIN (height, canvas->height) / 2.0);
}

static void
draw_message (SmCanvas *canvas, cairo_t *cr)
{
  GtkWidget              *widget = GTK_WIDGET (canvas);
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (widget, canvas->message);
  gint                    width = gtk_widget_get_allocated_width (widget) - 2 * MESSAGE_MARGIN;
  gint                    height;

  pango_layout_set_width (layout, width * PANGO_SCALE);
  pango_layout_set_wrap (layout, PANGO_WRAP_WORD_CHAR);
  pango_layout_set_alignment (layout, PANGO_ALIGN_CENTER);
  pango_layout_get_pixel_size (layout, NULL, &height);
  gtk_render_layout (gtk_widget_get_style_context (widget), cr, MESSAGE_MARGIN,
                     MAX (gtk_widget_get_allocated_height (widget) - height, 0) / 2.0, layout);
}

/* White on black, to show on any picture. */
static void
draw_marks (SmCanvas *canvas, cairo_t *cr)
{
  GdkPoint corner = sm_canvas_get_corner (canvas);
  gdouble  zoom = sm_canvas_get_zoom (canvas);

  for (gint i = 0; i < canvas->n_marks; i++)
    {
      gdouble x = corner.x + round (canvas->marks[i].x * zoom);
      gdouble y = corner.y + round (canvas->marks[i].y * zoom);

      cairo_rectangle (cr, x - MARK_RADIUS, y - 1, 2 * MARK_RADIUS, 2);
      cairo_rectangle (cr, x - 1, y - MARK_RADIUS, 2, 2 * MARK_RADIUS);
    }

  cairo_set_source_rgb (cr, 0, 0, 0);
  cairo_stroke_preserve (cr);
  cairo_set_source_rgb (cr, 1, 1, 1);
  cairo_fill (cr);
}

void
sm_canvas_set_marks (SmCanvas *canvas, const SmCanvasMark *marks, gint count)
{
  g_free (canvas->marks);
  canvas->marks = g_memdup2 (marks, count * sizeof *marks);
  canvas->n_marks = count;
  gtk_widget_queue_draw (GTK_WIDGET (canvas));
}

static void
paint_surface (cairo_t *cr, cairo_surface_t *surface, gdouble zoom)
{
  cairo_set_source_surface (cr, surface, 0, 0);
  cairo_pattern_set_filter (cairo_get_source (cr),
                            zoom >= 1 ? CAIRO_FILTER_NEAREST : CAIRO_FILTER_BILINEAR);
  cairo_paint (cr);
}

static void
draw_picture (SmCanvas *canvas, cairo_t *cr)
{
  GdkPoint corner = sm_canvas_get_corner (canvas);
  gdouble  zoom = sm_canvas_get_zoom (canvas);

  cairo_save (cr);
  cairo_translate (cr, corner.x, corner.y);
  cairo_rectangle (cr, 0, 0, ceil (canvas->width * zoom), ceil (canvas->height * zoom));
  cairo_clip (cr);
  cairo_set_source (cr, canvas->background);
  cairo_paint (cr);

  cairo_scale (cr, zoom, zoom);
  if (canvas->backdrop)
    paint_surface (cr, canvas->backdrop, zoom);
  paint_surface (cr, canvas->picture, zoom);
  cairo_restore (cr);

  draw_marks (canvas, cr);
}

static gboolean
sm_canvas_draw (GtkWidget *widget, cairo_t *cr)
{
  SmCanvas *canvas = SM_CANVAS (widget);

  /* A shade of whatever the theme puts behind the widget. */
  cairo_set_source_rgba (cr, 0, 0, 0, 0.15);
  cairo_paint (cr);

  if (canvas->message)
    draw_message (canvas, cr);
  else if (canvas->picture)
    draw_picture (canvas, cr);

  return GDK_EVENT_PROPAGATE;
}

static gboolean
sm_canvas_button_press (GtkWidget *widget, GdkEventButton *event)
{
  SmCanvas *canvas = SM_CANVAS (widget);

  canvas->pointer_x = event->x;
  canvas->pointer_y = event->y;
  if (gtk_widget_get_can_focus (widget))
    gtk_widget_grab_focus (widget);
  if (event->type == GDK_2BUTTON_PRESS &&
      ! (canvas->has_tool && event->button == GDK_BUTTON_PRIMARY))
    sm_canvas_fit (canvas);
  if (event->type == GDK_BUTTON_PRESS && event->button == GDK_BUTTON_PRIMARY)
    g_signal_emit (canvas, pressed_signal, 0, get_pixel (canvas).x, get_pixel (canvas).y);

  return GDK_EVENT_STOP;
}

static gboolean
sm_canvas_button_release (GtkWidget *widget, GdkEventButton *event)
{
  if (event->button == GDK_BUTTON_PRIMARY)
    g_signal_emit (widget, released_signal, 0);

  return GDK_EVENT_PROPAGATE;
}

void
sm_canvas_set_tool (SmCanvas *canvas, gboolean has_tool)
{
  GdkWindow            *window = gtk_widget_get_window (GTK_WIDGET (canvas));
  g_autoptr (GdkCursor) cursor =
      window && has_tool ? gdk_cursor_new_from_name (gdk_window_get_display (window), "crosshair")
                         : NULL;

  canvas->has_tool = has_tool;
  if (window)
    gdk_window_set_cursor (window, cursor);
}

static gboolean
sm_canvas_motion (GtkWidget *widget, GdkEventMotion *event)
{
  SmCanvas *canvas = SM_CANVAS (widget);
  gdouble   zoom = sm_canvas_get_zoom (canvas);
  gdouble   dx = event->x - canvas->pointer_x;
  gdouble   dy = event->y - canvas->pointer_y;

  canvas->pointer_inside = TRUE;
  canvas->pointer_x = event->x;
  canvas->pointer_y = event->y;

  if ((event->state & GDK_BUTTON1_MASK) && canvas->has_tool)
    g_signal_emit (canvas, stroked_signal, 0, get_pixel (canvas).x, get_pixel (canvas).y);
  else if ((event->state & GDK_BUTTON1_MASK) &&
           g_signal_has_handler_pending (canvas, dragged_signal, 0, FALSE))
    g_signal_emit (canvas, dragged_signal, 0, dx, dy);
  else if (event->state & (GDK_BUTTON1_MASK | GDK_BUTTON2_MASK))
    set_view (canvas, canvas->zoom, canvas->center_x - dx / zoom, canvas->center_y - dy / zoom);
  else
    emit_hovered (canvas);

  return GDK_EVENT_STOP;
}

static gboolean
sm_canvas_leave (GtkWidget *widget, GdkEventCrossing *event)
{
  SM_CANVAS (widget)->pointer_inside = FALSE;
  emit_hovered (SM_CANVAS (widget));

  return GDK_EVENT_PROPAGATE;
}

static gboolean
sm_canvas_scroll (GtkWidget *widget, GdkEventScroll *event)
{
  SmCanvas *canvas = SM_CANVAS (widget);
  gint      steps;

  if (event->direction == GDK_SCROLL_SMOOTH)
    canvas->scrolled -= event->delta_y;
  else
    canvas->scrolled += (event->direction == GDK_SCROLL_UP) - (event->direction == GDK_SCROLL_DOWN);

  steps = (gint) canvas->scrolled;
  canvas->scrolled -= steps;
  if (steps != 0)
    zoom_about (canvas, steps, event->x - gtk_widget_get_allocated_width (widget) / 2.0,
                event->y - gtk_widget_get_allocated_height (widget) / 2.0);

  return GDK_EVENT_STOP;
}

static void
sm_canvas_size_allocate (GtkWidget *widget, GtkAllocation *allocation)
{
  GTK_WIDGET_CLASS (sm_canvas_parent_class)->size_allocate (widget, allocation);
  g_signal_emit (widget, zoom_changed_signal, 0);
}

static void
sm_canvas_finalize (GObject *object)
{
  SmCanvas *canvas = SM_CANVAS (object);

  cairo_surface_destroy (canvas->picture);
  cairo_surface_destroy (canvas->backdrop);
  cairo_pattern_destroy (canvas->background);
  g_free (canvas->message);
  g_free (canvas->marks);

  G_OBJECT_CLASS (sm_canvas_parent_class)->finalize (object);
}

static void
sm_canvas_class_init (SmCanvasClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = sm_canvas_finalize;
  widget_class->draw = sm_canvas_draw;
  widget_class->size_allocate = sm_canvas_size_allocate;
  widget_class->button_press_event = sm_canvas_button_press;
  widget_class->button_release_event = sm_canvas_button_release;
  widget_class->motion_notify_event = sm_canvas_motion;
  widget_class->leave_notify_event = sm_canvas_leave;
  widget_class->scroll_event = sm_canvas_scroll;

  hovered_signal = g_signal_new ("hovered", SM_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 2, G_TYPE_INT, G_TYPE_INT);
  dragged_signal = g_signal_new ("dragged", SM_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 2, G_TYPE_DOUBLE, G_TYPE_DOUBLE);
  pressed_signal = g_signal_new ("pressed", SM_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 2, G_TYPE_INT, G_TYPE_INT);
  stroked_signal = g_signal_new ("stroked", SM_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 2, G_TYPE_INT, G_TYPE_INT);
  released_signal = g_signal_new ("released", SM_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 0);
  zoom_changed_signal = g_signal_new ("zoom-changed", SM_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL,
                                      NULL, NULL, G_TYPE_NONE, 0);
}

static void
sm_canvas_init (SmCanvas *canvas)
{
  GtkWidget *widget = GTK_WIDGET (canvas);

  canvas->width = canvas->height = 1;
  canvas->center_x = canvas->center_y = 0.5;
  sm_canvas_set_background (canvas, NULL);

  gtk_widget_set_size_request (widget, MIN_SIZE, MIN_SIZE);
  gtk_widget_set_hexpand (widget, TRUE);
  gtk_widget_set_vexpand (widget, TRUE);
  gtk_widget_add_events (widget, GDK_BUTTON_PRESS_MASK | GDK_BUTTON_RELEASE_MASK |
                                     GDK_POINTER_MOTION_MASK | GDK_LEAVE_NOTIFY_MASK |
                                     GDK_SCROLL_MASK | GDK_SMOOTH_SCROLL_MASK);
}

/* To Cairo's premultiplied ARGB. */
static void
convert_row (const guint8 *rgba, guint32 *argb, gint count)
{
  for (gint x = 0; x < count; x++, rgba += 4)
    {
      guint32 alpha = rgba[3];

      argb[x] = alpha << 24 | (rgba[0] * alpha + 127) / 255 << 16 |
                (rgba[1] * alpha + 127) / 255 << 8 | (rgba[2] * alpha + 127) / 255;
    }
}

/* Makes *@surface if there is none, unless Cairo cannot. */
static void
fill_surface (cairo_surface_t **surface, const SmRaster *raster)
{
  guint8 *pixels;

  if (! *surface)
    *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, raster->width, raster->height);
  if (cairo_surface_status (*surface) != CAIRO_STATUS_SUCCESS)
    {
      g_clear_pointer (surface, cairo_surface_destroy);
      return;
    }

  pixels = cairo_image_surface_get_data (*surface);
  cairo_surface_flush (*surface);
  for (gint y = 0; y < raster->height; y++, pixels += cairo_image_surface_get_stride (*surface))
    convert_row (sm_raster_at (raster, 0, y), (guint32 *) pixels, raster->width);
  cairo_surface_mark_dirty (*surface);
}

void
sm_canvas_set_raster (SmCanvas *canvas, const SmRaster *raster)
{
  gboolean resized = raster->width != canvas->width || raster->height != canvas->height;
  gboolean first = ! canvas->picture;

  g_return_if_fail (raster->depth == SM_DEPTH_U8);

  if (resized)
    g_clear_pointer (&canvas->picture, cairo_surface_destroy);
  fill_surface (&canvas->picture, raster);
  if (! canvas->picture)
    {
      sm_canvas_set_message (canvas, _ ("The picture is too large to preview."));
      return;
    }

  canvas->width = raster->width;
  canvas->height = raster->height;
  if (resized)
    sm_canvas_fit (canvas);
  else if (first)
    g_signal_emit (canvas, zoom_changed_signal, 0);
  sm_canvas_set_message (canvas, NULL);
}

void
sm_canvas_set_backdrop (SmCanvas *canvas, const SmRaster *raster)
{
  g_clear_pointer (&canvas->backdrop, cairo_surface_destroy);
  gtk_widget_queue_draw (GTK_WIDGET (canvas));
  if (raster)
    fill_surface (&canvas->backdrop, raster);
}

void
sm_canvas_set_message (SmCanvas *canvas, const gchar *message)
{
  g_free (canvas->message);
  canvas->message = g_strdup (message);
  gtk_widget_queue_draw (GTK_WIDGET (canvas));
  emit_hovered (canvas);
}

static cairo_pattern_t *
checkerboard_new (void)
{
  cairo_surface_t *tile =
      cairo_image_surface_create (CAIRO_FORMAT_RGB24, 2 * CHECK_SIZE, 2 * CHECK_SIZE);
  cairo_pattern_t *pattern = cairo_pattern_create_for_surface (tile);
  cairo_t         *cr = cairo_create (tile);

  cairo_set_source_rgb (cr, 0.4, 0.4, 0.4);
  cairo_paint (cr);
  cairo_set_source_rgb (cr, 0.6, 0.6, 0.6);
  cairo_rectangle (cr, 0, 0, CHECK_SIZE, CHECK_SIZE);
  cairo_rectangle (cr, CHECK_SIZE, CHECK_SIZE, CHECK_SIZE, CHECK_SIZE);
  cairo_fill (cr);
  cairo_destroy (cr);
  cairo_surface_destroy (tile);
  cairo_pattern_set_extend (pattern, CAIRO_EXTEND_REPEAT);
  cairo_pattern_set_filter (pattern, CAIRO_FILTER_NEAREST);

  return pattern;
}

void
sm_canvas_set_background (SmCanvas *canvas, const GdkRGBA *color)
{
  cairo_pattern_destroy (canvas->background);
  canvas->background = color ? cairo_pattern_create_rgb (color->red, color->green, color->blue)
                             : checkerboard_new ();
  gtk_widget_queue_draw (GTK_WIDGET (canvas));
}
