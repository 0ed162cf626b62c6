/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Finds room for patches between the views and patches that are on the skin already. */

#include "core/model/paintable/layout.h"

/* The skin in cells as wide as its padding. */
typedef struct
{
  gint    cell;
  gint    columns, rows;
  guint8 *taken;
} Grid;

/* Takes the cells of @rect and of its padding. */
static void
take (Grid *grid, const SmRect *rect)
{
  gint left = MAX (rect->x / grid->cell - 1, 0), top = MAX (rect->y / grid->cell - 1, 0);
  gint right = MIN ((rect->x + rect->width - 1) / grid->cell + 2, grid->columns);
  gint bottom = MIN ((rect->y + rect->height - 1) / grid->cell + 2, grid->rows);

  for (gint y = top; y < bottom && rect->width > 0; y++)
    memset (grid->taken + y * grid->columns + left, TRUE, right - left);
}

/* The last column of the @cells that has one which is taken, or -1. */
static gint
find_obstacle (const Grid *grid, const SmRect *cells)
{
  for (gint x = cells->x + cells->width - 1; x >= cells->x; x--)
    for (gint y = cells->y; y < cells->y + cells->height; y++)
      if (grid->taken[y * grid->columns + x])
        return x;

  return -1;
}

static gboolean
place (Grid *grid, SmRect *patch)
{
  SmRect cells = { .width = (patch->width - 1) / grid->cell + 1,
                   .height = (patch->height - 1) / grid->cell + 1 };

  for (cells.y = 1; cells.y + cells.height < grid->rows; cells.y++)
    for (cells.x = 1; cells.x + cells.width < grid->columns;)
      {
        gint obstacle = find_obstacle (grid, &cells);

        if (obstacle < 0)
          {
            patch->x = cells.x * grid->cell;
            patch->y = cells.y * grid->cell;
            take (grid, patch);
            return TRUE;
          }

        cells.x = obstacle + 1;
      }

  return FALSE;
}

void
sm_paintable_fill_holes (const SmPaintable *self, GPtrArray *patches)
{
  Grid grid = { self->padding, self->width / self->padding, self->height / self->padding };
  gint n_left = 0;

  if (patches->len == 0)
    return;

  grid.taken = g_malloc0_n (grid.columns, grid.rows);
  for (guint i = 0; i < self->first_new_figure; i++)
    for (SmSide side = 0; side < SM_N_SIDES; side++)
      take (&grid, &sm_paintable_figure (self, i)->views[side].place);
  for (guint i = 0; i < self->first_new_chart; i++)
    take (&grid, &sm_paintable_chart (self, i)->spare);

  for (guint i = 0; i < patches->len; i++)
    if (! place (&grid, patches->pdata[i]))
      patches->pdata[n_left++] = patches->pdata[i];
  g_ptr_array_set_size (patches, n_left);
  g_free (grid.taken);
}
