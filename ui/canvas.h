/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The preview widget of every dialog and window. The wheel zooms, a drag pans, and a double click
 * fits the picture again. While "dragged" has a handler, only the middle button pans.
 *
 * Signals:
 *   hovered (canvas, gint x, gint y)          the pixel under the pointer, or -1, -1
 *   dragged (canvas, gdouble dx, gdouble dy)  screen pixels since the last
 *   pressed (canvas, gint x, gint y)          the first button, on that pixel or off the picture
 *   stroked (canvas, gint x, gint y)          likewise, as it is dragged with a tool
 *   released (canvas)
 *   zoom-changed (canvas)
 */

#pragma once

#include <gtk/gtk.h>

#include "core/base/raster.h"

#define SM_TYPE_CANVAS (sm_canvas_get_type ())
G_DECLARE_FINAL_TYPE (SmCanvas, sm_canvas, SM, CANVAS, GtkDrawingArea)

/* Shows a copy of @raster, which is 8-bit sRGB, in place of any message. Zoom and position stay
 * while the size does. */
void sm_canvas_set_raster (SmCanvas *canvas, const SmRaster *raster);

/* Shows a copy of such a raster beneath the picture, or nothing for NULL. */
void sm_canvas_set_backdrop (SmCanvas *canvas, const SmRaster *raster);

/* A place on the picture, in its pixels. */
typedef struct
{
  gdouble x, y;
} SmCanvasMark;

/* Draws a small cross at each mark, of the same size at any zoom. */
void sm_canvas_set_marks (SmCanvas *canvas, const SmCanvasMark *marks, gint count);

/* Shows plain text in place of the picture. NULL brings the picture back. */
void sm_canvas_set_message (SmCanvas *canvas, const gchar *message);

/* NULL, the default, is a checkerboard. */
void sm_canvas_set_background (SmCanvas *canvas, const GdkRGBA *color);

/* With a tool, the first mouse button neither pans nor fits the picture, and the pointer is a
 * cross. */
void sm_canvas_set_tool (SmCanvas *canvas, gboolean has_tool);

/* Zooms in, or out for negative @steps, about the middle. */
void sm_canvas_zoom (SmCanvas *canvas, gint steps);
void sm_canvas_fit (SmCanvas *canvas);

/* Shows the picture's top left at its own size. */
void sm_canvas_show_corner (SmCanvas *canvas);

/* Where the picture's top left is in the widget. Returns FALSE if no picture shows. */
gboolean sm_canvas_find_corner (SmCanvas *canvas, GdkPoint *corner);

/* Returns the number of screen pixels per pixel of the picture. */
gdouble sm_canvas_get_zoom (SmCanvas *canvas);

/* Where the picture's top left is in the widget. */
GdkPoint sm_canvas_get_corner (SmCanvas *canvas);
