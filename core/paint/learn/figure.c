/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/paint/learn/figure.h"

#define MARGIN (SM_FIGURE_REACH + SM_FIGURE_TRAVEL + SM_PATCH_WIDTH / 2 + 1)

/* An outfit or a single frame may be this many times the usual body before all are shrunk more. */
#define LARGEST_DRAWING 2

SmEasel
sm_easel_for (const SmExamples *examples, gint body_size)
{
  gint half_width = 0, half_height = 0, size, shrink;

  for (guint i = 0; i < examples->frames->len; i++)
    {
      const SmStance *stance = &examples->stances[g_array_index (examples->frames, gint, i)];
      gint            left = stance->center_x - stance->bounds.x;
      gint            above = stance->center_y - stance->bounds.y;

      half_width = MAX (half_width, MAX (left, stance->bounds.width - left));
      half_height = MAX (half_height, MAX (above, stance->bounds.height - above));
    }
  size = MAX (examples->body_size, 2 * MAX (half_width, half_height) / LARGEST_DRAWING);
  shrink = MAX ((size + body_size - 1) / body_size, 1);

  return (SmEasel) {
    .shrink = shrink,
    .width = 2 * (half_width / shrink + 1 + MARGIN),
    .height = 2 * (half_height / shrink + 1 + MARGIN),
  };
}

static SmColor
average (const SmFigure *figure, const SmExample *example, const SmRect *cell, gint x, gint y)
{
  gint    shrink = figure->easel.shrink;
  gint    sums[4] = { 0 };
  SmColor mean = 0;

  for (gint row = y * shrink; row < (y + 1) * shrink; row++)
    for (gint column = x * shrink; column < (x + 1) * shrink; column++)
      {
        SmColor color =
            sm_example_color (example, cell, sm_figure_cell_x (figure, column), figure->top + row);

        if (shrink == 1)
          return color;
        for (gint c = 0; c < 4; c++)
          sums[c] += sm_color_channel (color, c);
      }
  for (gint c = 0; c < 4; c++)
    mean |= (SmColor) ((sums[c] + shrink * shrink - 1) / (shrink * shrink)) << (8 * c);

  return mean;
}

/* Brightness and warmth, both raised by alpha, so that a black outline differs from nothing. */
static void
set_tones (SmFigure *figure, gint x, gint y, SmColor color)
{
  gint red = sm_color_channel (color, 0), green = sm_color_channel (color, 1);
  gint blue = sm_color_channel (color, 2), alpha = sm_color_channel (color, 3);

  for (gint i = 0; i < SM_PATCH_WIDTH; i++)
    {
      gint    strip = x + SM_PATCH_WIDTH / 2 - i;
      guint8 *tones =
          figure->strips + 2 * (SM_PATCH_WIDTH * (strip * figure->easel.height + y) + i);

      tones[0] = (guint8) ((4 * alpha + 3 * (red + 2 * green + blue)) / 16);
      tones[1] = (guint8) ((alpha + red - blue) / 2);
    }
}

static SmRect
find_bounds (const SmFigure *figure, const SmRect *drawing)
{
  gint shrink = figure->easel.shrink;
  gint left = (drawing->x - figure->left) / shrink;
  gint right = (drawing->x + drawing->width - 1 - figure->left) / shrink + 1;
  gint top = (drawing->y - figure->top) / shrink;
  gint bottom = (drawing->y + drawing->height - 1 - figure->top) / shrink + 1;

  return (SmRect) { figure->view.mirrored ? figure->easel.width - right : left, top, right - left,
                    bottom - top };
}

SmFigure *
sm_figure_new (const SmExamples *examples, const SmEasel *easel, SmView view, guint wanted)
{
  const SmStance *stance = &examples->stances[view.cell];
  SmRect          cell = sm_grid_frame (&examples->sheet, view.cell, 1);
  gint            area = easel->width * easel->height;
  SmFigure       *figure = g_new (SmFigure, 1);
  const SmRect   *bounds = &figure->bounds;

  /* All frames are shrunk on one lattice, or enlarged pixel art would blur differently in each. */
  *figure = (SmFigure) {
    .view = view,
    .easel = *easel,
    .left = (stance->center_x / easel->shrink - easel->width / 2) * easel->shrink,
    .top = (stance->center_y / easel->shrink - easel->height / 2) * easel->shrink,
    .strips = g_new0 (guint8, 2 * SM_PATCH_WIDTH * (gsize) area),
  };
  figure->bounds = find_bounds (figure, &stance->bounds);

  for (gint i = 0; i < examples->count; i++)
    if (wanted >> i & 1 && examples->items[i].drawn[view.cell])
      {
        SmColor *colors = figure->colors[i] = g_new0 (SmColor, area);

        for (gint y = bounds->y; y < bounds->y + bounds->height; y++)
          for (gint x = bounds->x; x < bounds->x + bounds->width; x++)
            {
              gint place = y * easel->width + x;

              colors[place] = average (figure, &examples->items[i], &cell, x, y);
              if (i == 0)
                set_tones (figure, x, y, colors[place]);
            }
      }

  return figure;
}

void
sm_figure_free (SmFigure *figure)
{
  for (gint i = 0; i < SM_MAX_EXAMPLES; i++)
    g_free (figure->colors[i]);
  g_free (figure->strips);
  g_free (figure);
}

void
sm_figure_pick_places (const SmFigure *figure, gint count, gint *places)
{
  gint area = figure->easel.width * figure->easel.height;
  gint drawn = 0, seen = 0, picked = 0;

  for (gint place = 0; place < area; place++)
    drawn += figure->colors[0][place] != 0;

  for (gint place = 0; place < area; place++)
    {
      seen += figure->colors[0][place] != 0;
      while (picked < count && (2 * picked + 1) * drawn < 2 * count * seen)
        places[picked++] = place;
    }
}
