/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/cell-picker.h"

#include "core/document/grid.h"

/* The longer side of a cell on screen: room for three digits and a figure that can be made out. */
#define CELL_SIDE      44
#define MIN_CELL_WIDTH 24

/* A sheet whose picture would be larger than this squared is not shown. */
#define MAX_SIDE 4096

struct _SmCellPicker
{
  GtkDrawingArea   parent;
  cairo_surface_t *picture;
  SmSheet          grid; /* on screen */
  gint             first;
  gint             last;
  gint             pressed;
};

G_DEFINE_FINAL_TYPE (SmCellPicker, sm_cell_picker, GTK_TYPE_DRAWING_AREA)

static guint picked_signal;

static void
draw_cell (SmCellPicker *picker, cairo_t *cr, PangoLayout *layout, gint index)
{
  SmRect            cell = sm_grid_frame (&picker->grid, index, 1);
  g_autofree gchar *number = g_strdup_printf ("<small>%d</small>", index);
  gboolean          marked = index >= picker->first && index <= picker->last;

  cairo_rectangle (cr, cell.x + 0.5, cell.y + 0.5, cell.width - 1, cell.height - 1);
  cairo_set_source_rgba (cr, 1, 0.75, 0.2, marked ? 0.25 : 0);
  cairo_fill_preserve (cr);
  cairo_set_source_rgba (cr, 1, marked ? 0.75 : 1, marked ? 0.2 : 1, marked ? 1 : 0.15);
  cairo_stroke (cr);

  cairo_set_source_rgb (cr, 1, 1, 1);
  cairo_move_to (cr, cell.x + 2, cell.y);
  pango_layout_set_markup (layout, number, -1);
  pango_cairo_show_layout (cr, layout);
}

static gboolean
draw (GtkWidget *widget, cairo_t *cr)
{
  SmCellPicker           *picker = SM_CELL_PICKER (widget);
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (widget, NULL);
  GdkRectangle            shown;

  if (! picker->picture || ! gdk_cairo_get_clip_rectangle (cr, &shown))
    return FALSE;

  cairo_set_source_surface (cr, picker->picture, 0, 0);
  cairo_paint (cr);
  cairo_set_line_width (cr, 1);
  for (gint i = 0; i < sm_grid_count_cells (&picker->grid); i++)
    {
      SmRect cell = sm_grid_frame (&picker->grid, i, 1);

      if (sm_rect_intersect (&cell, &(SmRect) { shown.x, shown.y, shown.width, shown.height },
                             &cell))
        draw_cell (picker, cr, layout, i);
    }

  return FALSE;
}

static gint
cell_at (const SmCellPicker *picker, gdouble x, gdouble y)
{
  const SmSheet *grid = &picker->grid;

  return CLAMP ((gint) y, 0, grid->height - 1) / grid->frame_height *
             (grid->width / grid->frame_width) +
         CLAMP ((gint) x, 0, grid->width - 1) / grid->frame_width;
}

static void
reach (SmCellPicker *picker, gint cell)
{
  g_signal_emit (picker, picked_signal, 0, MIN (picker->pressed, cell),
                 MAX (picker->pressed, cell));
}

static gboolean
press (GtkWidget *widget, GdkEventButton *event)
{
  SmCellPicker *picker = SM_CELL_PICKER (widget);

  if (! picker->picture || event->button != GDK_BUTTON_PRIMARY)
    return FALSE;

  picker->pressed =
      event->state & GDK_SHIFT_MASK ? picker->first : cell_at (picker, event->x, event->y);
  reach (picker, cell_at (picker, event->x, event->y));

  return TRUE;
}

static gboolean
drag (GtkWidget *widget, GdkEventMotion *event)
{
  SmCellPicker *picker = SM_CELL_PICKER (widget);

  if (picker->picture)
    reach (picker, cell_at (picker, event->x, event->y));

  return TRUE;
}

static void
finalize (GObject *object)
{
  g_clear_pointer (&SM_CELL_PICKER (object)->picture, cairo_surface_destroy);
  G_OBJECT_CLASS (sm_cell_picker_parent_class)->finalize (object);
}

static void
sm_cell_picker_class_init (SmCellPickerClass *class)
{
  G_OBJECT_CLASS (class)->finalize = finalize;
  GTK_WIDGET_CLASS (class)->draw = draw;
  GTK_WIDGET_CLASS (class)->button_press_event = press;
  GTK_WIDGET_CLASS (class)->motion_notify_event = drag;
  picked_signal = g_signal_new ("picked", SM_TYPE_CELL_PICKER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 2, G_TYPE_INT, G_TYPE_INT);
}

static void
sm_cell_picker_init (SmCellPicker *picker)
{
  gtk_widget_add_events (GTK_WIDGET (picker), GDK_BUTTON_PRESS_MASK | GDK_BUTTON1_MOTION_MASK);
}

static void
paint_row (const SmCellPicker *picker, gint y, const SmSource *map, const SmSheet *grid, gint from)
{
  guint32 *row = (guint32 *) (cairo_image_surface_get_data (picker->picture) +
                              (gsize) y * cairo_image_surface_get_stride (picker->picture));

  for (gint x = 0; x < picker->grid.width; x++)
    {
      gfloat pixel[4];

      sm_source_get (map, (gint64) x * grid->frame_width / picker->grid.frame_width, from, 1,
                     pixel);
      for (gint c = 0; c < 3; c++)
        row[x] = row[x] << 8 | sm_round (255 * sm_saturate (0.15f + 0.85f * pixel[c] * pixel[3]));
    }
}

void
sm_cell_picker_show (SmCellPicker *picker, SmSource *map, const SmSheet *grid)
{
  gint     columns = grid->width / grid->frame_width, rows = grid->height / grid->frame_height;
  gint     longer = MAX (grid->frame_width, grid->frame_height);
  SmSheet *shown = &picker->grid;

  shown->frame_width = MAX (CELL_SIDE * grid->frame_width / longer, MIN_CELL_WIDTH);
  shown->frame_height = MAX (CELL_SIDE * grid->frame_height / longer, MIN_CELL_WIDTH);
  shown->width = columns * shown->frame_width;
  shown->height = rows * shown->frame_height;

  g_clear_pointer (&picker->picture, cairo_surface_destroy);
  if ((gint64) shown->width * shown->height <= MAX_SIDE * MAX_SIDE &&
      MAX (shown->width, shown->height) <= G_MAXINT16)
    picker->picture = cairo_image_surface_create (CAIRO_FORMAT_RGB24, shown->width, shown->height);

  for (gint y = 0; picker->picture && y < shown->height; y++)
    {
      gint from = (gint64) y * grid->frame_height / shown->frame_height;

      if (sm_source_fetch (map, from, from + 1, NULL))
        paint_row (picker, y, map, grid, from);
    }

  if (picker->picture)
    cairo_surface_mark_dirty (picker->picture);
  gtk_widget_set_size_request (GTK_WIDGET (picker), picker->picture ? shown->width : -1,
                               picker->picture ? shown->height : -1);
  gtk_widget_queue_draw (GTK_WIDGET (picker));
}

void
sm_cell_picker_mark (SmCellPicker *picker, gint first, gint last)
{
  picker->first = first;
  picker->last = last;
  gtk_widget_queue_draw (GTK_WIDGET (picker));
}
