/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Places the body's views first, then each piece of gear with its views side by side, and then the
 * spare patches. Each goes as near to the top, and then to the left, as it can. */

#include "core/model/paintable/layout.h"

/* The share of the skin that the margins of many tiny patches may take before they shrink. */
#define MAX_MARGIN_SHARE 0.2

/* A stretch of columns that is taken from the top down to @y. It ends where the next begins. */
typedef struct
{
  gint x, y;
} Step;

/* Sets the position of @rect. Returns FALSE if there is no room for it and @margin around it.
 * The @skyline has steps from the left, of which the last only marks the right edge. */
static gboolean
place (GArray *skyline, SmRect *rect, gint margin)
{
  const Step *steps = (const Step *) skyline->data;
  gint        side = steps[skyline->len - 1].x;
  gint        width = rect->width + 2 * margin, height = rect->height + 2 * margin;
  gint        best_y = side - height + 1, best = -1, best_end = 0;
  Step        added[2];

  for (gint first = 0; steps[first].x + width <= side; first++)
    {
      gint y = 0, end = first;

      for (; steps[end].x < steps[first].x + width && y < best_y; end++)
        y = MAX (y, steps[end].y);
      if (y < best_y)
        {
          best_y = y;
          best = first;
          best_end = end;
        }
    }

  if (best < 0)
    return FALSE;

  rect->x = steps[best].x + margin;
  rect->y = best_y + margin;
  added[0] = (Step) { .x = steps[best].x, .y = best_y + height };
  added[1] = (Step) { .x = steps[best].x + width, .y = steps[best_end - 1].y };
  g_array_insert_vals (skyline, best_end, added, added[1].x < steps[best_end].x ? 2 : 1);
  g_array_remove_range (skyline, best, best_end - best);

  return TRUE;
}

static gboolean
place_views (GArray *skyline, SmLayoutFigure *figure, gint margin)
{
  for (SmSide side = 0; side < SM_N_SIDES; side++)
    if (figure->views[side].needed && ! place (skyline, &figure->views[side].place, margin))
      return FALSE;

  return TRUE;
}

/* Puts the views in a row, with the one from below under the one from above if there is room. */
static gboolean
place_as_row (GArray *skyline, SmLayoutFigure *figure, gint margin)
{
  const SmRect *above = &figure->views[SM_SIDE_ABOVE].place;
  SmRect        row = { 0 };

  for (SmSide side = 0; side < SM_N_SIDES; side++)
    {
      SmRect *rect = &figure->views[side].place;

      if (! figure->views[side].needed)
        continue;

      if (side == SM_SIDE_BELOW && above->height > 0 &&
          2 * (above->height + 2 * margin) <= row.height)
        {
          rect->x = above->x;
          rect->y = above->height + 3 * margin;
          continue;
        }

      rect->x = row.width + margin;
      rect->y = margin;
      row.width += rect->width + 2 * margin;
      row.height = MAX (row.height, rect->height + 2 * margin);
    }

  if (row.width == 0 || ! place (skyline, &row, 0))
    return place_views (skyline, figure, margin);

  for (SmSide side = 0; side < SM_N_SIDES; side++)
    {
      figure->views[side].place.x += row.x;
      figure->views[side].place.y += row.y;
    }

  return TRUE;
}

static gint
compare_figures (gconstpointer first, gconstpointer second)
{
  gfloat a = (*(const SmLayoutFigure *const *) first)->size.y,
         b = (*(const SmLayoutFigure *const *) second)->size.y;

  return (a < b) - (a > b);
}

static gint
compare_spares (gconstpointer first, gconstpointer second)
{
  return (*(const SmRect *const *) second)->height - (*(const SmRect *const *) first)->height;
}

static gboolean
place_figures (SmPaintable *self, GArray *skyline)
{
  g_autoptr (GPtrArray) gear = g_ptr_array_new ();

  for (guint i = MAX (self->first_new_figure, 1); i < self->figures->len; i++)
    g_ptr_array_add (gear, sm_paintable_figure (self, i));
  g_ptr_array_sort (gear, compare_figures);

  if (self->first_new_figure == 0 &&
      ! place_views (skyline, sm_paintable_figure (self, 0), self->padding))
    return FALSE;

  for (guint i = 0; i < gear->len; i++)
    if (! place_as_row (skyline, gear->pdata[i], self->padding))
      return FALSE;

  return TRUE;
}

static gboolean
place_spares (SmPaintable *self, GArray *skyline, gint top)
{
  g_autoptr (GPtrArray) spares = g_ptr_array_new ();
  g_autoptr (GPtrArray) of_changed = g_ptr_array_new ();
  gint                  margin = self->padding;

  for (guint i = self->first_new_chart; i < self->charts->len; i++)
    {
      SmChart *chart = sm_paintable_chart (self, i);

      chart->spare = chart->hidden;
      if (chart->spare.width > 0)
        g_ptr_array_add (chart->figure < (gint) self->first_new_figure ? of_changed : spares,
                         &chart->spare);
    }

  /* A mesh that is edited again and again should not make the skin grow each time. */
  g_ptr_array_sort (of_changed, compare_spares);
  sm_paintable_fill_holes (self, of_changed);
  g_ptr_array_extend (spares, of_changed, NULL, NULL);

  while (margin > 0 &&
         4.0 * margin * (margin + 1) * spares->len > MAX_MARGIN_SHARE * self->side * self->side)
    margin--;

  g_ptr_array_sort (spares, compare_spares);
  for (guint i = 0; i < spares->len; i++)
    {
      if (! place (skyline, spares->pdata[i], margin))
        return FALSE;
      ((SmRect *) spares->pdata[i])->y += top;
    }

  return TRUE;
}

gboolean
sm_paintable_pack (SmPaintable *self, gint top)
{
  g_autoptr (GArray) skyline = g_array_new (FALSE, FALSE, sizeof (Step));

  g_array_append_vals (skyline, (Step[]) { { .x = 0 }, { .x = self->side } }, 2);

  if (! place_figures (self, skyline))
    return FALSE;

  for (guint i = self->first_new_figure; i < self->figures->len; i++)
    for (SmSide side = 0; side < SM_N_SIDES; side++)
      {
        SmLayoutView *view = &sm_paintable_figure (self, i)->views[side];

        if (view->needed)
          view->place.y += top;
        else
          view->place = (SmRect) { 0 };
      }

  return place_spares (self, skyline, top);
}
