/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/game-overlay.h"

#include <math.h>

#define SHAPES_KEY "skinmap-game-shapes"

/* In screen pixels */
#define SOCKET_RADIUS  4
#define POINTER_LENGTH 14
#define NAME_RISE      22
#define LINE_WIDTH     2

static const GdkRGBA socket_color = { 1, 0.9, 0, 1 };
static const GdkRGBA box_color = { 0, 0.8, 1, 1 };
static const GdkRGBA event_color = { 1, 0.3, 0.5, 1 };

/* In the picture's pixels. It is a box if it has a width, else a socket if that is present, and
 * else the @text of a frame's events. A socket's @text is its name, or NULL. */
typedef struct
{
  gdouble        x, y, width, height;
  SmSocket       socket;
  const GdkRGBA *color;
  gchar         *text;
} Shape;

static void
clear_shape (gpointer shape)
{
  g_free (((Shape *) shape)->text);
}

/* On black, to show on any picture. */
static void
stroke (cairo_t *cr, const GdkRGBA *color)
{
  cairo_set_source_rgba (cr, 0, 0, 0, 0.7);
  cairo_set_line_width (cr, LINE_WIDTH + 2);
  cairo_stroke_preserve (cr);
  gdk_cairo_set_source_rgba (cr, color);
  cairo_set_line_width (cr, LINE_WIDTH);
  cairo_stroke_preserve (cr);
}

static void
draw_text (cairo_t *cr, GtkWidget *widget, const Shape *shape)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (widget, shape->text);
  gint                    width, height;

  pango_layout_get_pixel_size (layout, &width, &height);
  cairo_translate (cr, -round (width / 2.0), -round (height / 2.0));
  cairo_rectangle (cr, -LINE_WIDTH, 0, width + 2 * LINE_WIDTH, height);
  gdk_cairo_set_source_rgba (cr, shape->color);
  cairo_fill (cr);
  cairo_set_source_rgb (cr, 0, 0, 0);
  pango_cairo_show_layout (cr, layout);
}

/* One that is behind the body is hollow. */
static void
draw_socket (cairo_t *cr, GtkWidget *widget, const Shape *shape)
{
  gdouble angle = shape->socket.angle * G_PI / 180;

  cairo_arc (cr, 0, 0, SOCKET_RADIUS, angle, angle + 2 * G_PI);
  cairo_line_to (cr, POINTER_LENGTH * cos (angle), POINTER_LENGTH * sin (angle));
  stroke (cr, &socket_color);
  if (shape->socket.front)
    cairo_fill (cr);

  if (shape->text)
    {
      cairo_translate (cr, 0, -NAME_RISE);
      draw_text (cr, widget, shape);
    }
}

static gboolean
draw (SmCanvas *canvas, cairo_t *cr, const GArray *shapes)
{
  gdouble  zoom = sm_canvas_get_zoom (canvas);
  GdkPoint corner;

  for (guint i = 0; i < shapes->len && sm_canvas_find_corner (canvas, &corner); i++)
    {
      const Shape *shape = &g_array_index (shapes, Shape, i);

      cairo_save (cr);
      cairo_translate (cr, corner.x + round (zoom * shape->x), corner.y + round (zoom * shape->y));
      if (shape->width > 0)
        {
          cairo_rectangle (cr, 0, 0, round (zoom * shape->width), round (zoom * shape->height));
          stroke (cr, shape->color);
        }
      else if (shape->socket.present)
        draw_socket (cr, GTK_WIDGET (canvas), shape);
      else
        draw_text (cr, GTK_WIDGET (canvas), shape);
      cairo_new_path (cr);
      cairo_restore (cr);
    }

  return GDK_EVENT_PROPAGATE;
}

/* The canvas will be drawn again. */
static GArray *
edit_shapes (SmCanvas *canvas)
{
  GArray *shapes = g_object_get_data (G_OBJECT (canvas), SHAPES_KEY);

  if (! shapes)
    {
      shapes = g_array_new (FALSE, FALSE, sizeof (Shape));
      g_array_set_clear_func (shapes, clear_shape);
      g_object_set_data_full (G_OBJECT (canvas), SHAPES_KEY, shapes,
                              (GDestroyNotify) g_array_unref);
      g_signal_connect_after (canvas, "draw", G_CALLBACK (draw), shapes);
    }
  gtk_widget_queue_draw (GTK_WIDGET (canvas));

  return shapes;
}

void
sm_game_overlay_clear (SmCanvas *canvas)
{
  g_array_set_size (edit_shapes (canvas), 0);
}

void
sm_game_overlay_add (SmCanvas *canvas, const SmGameData *game, gint cell, gdouble x, gdouble y)
{
  GArray             *shapes = edit_shapes (canvas);
  g_autoptr (GString) events = g_string_new (NULL);

  for (guint i = 0; i < game->boxes->len; i++)
    {
      const SmRect *box = sm_game_data_box (game, cell, i);
      Shape         shape = { x + box->x, y + box->y, box->width, box->height,
                              .color = sm_fitting_at (game->boxes, i)->during ? &event_color : &box_color };

      if (box->width > 0)
        g_array_append_val (shapes, shape);
    }

  for (guint i = 0; i < game->sockets->len; i++)
    {
      const SmSocket *socket = sm_game_data_socket (game, cell, i);
      Shape           shape = { x + socket->x, y + socket->y, .socket = *socket };

      if (socket->present)
        g_array_append_val (shapes, shape);
    }

  for (guint i = 0; i < game->events->len; i++)
    if (sm_game_data_has_event (game, cell, i))
      g_string_append_printf (events, "%s%s", events->len > 0 ? ", " : "",
                              (const gchar *) game->events->pdata[i]);
  if (events->len > 0)
    g_array_append_vals (
        shapes, &(Shape) { x, y, .color = &event_color, .text = g_strdup (events->str) }, 1);
}

void
sm_game_overlay_add_region (SmCanvas *canvas, const SmRect *region)
{
  Shape shape = { region->x, region->y, region->width, region->height, .color = &box_color };

  if (region->width > 0)
    g_array_append_val (edit_shapes (canvas), shape);
}

void
sm_game_overlay_add_spot (SmCanvas *canvas, const gchar *name, gdouble x, gdouble y)
{
  Shape shape = { x, y, .socket = { TRUE, TRUE, .angle = -90 }, .color = &socket_color,
                  .text = g_strdup (name) };

  g_array_append_val (edit_shapes (canvas), shape);
}
