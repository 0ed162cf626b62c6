/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/paint/learn/art-sheet.h"

#include "core/paint/key.h"
#include "core/paint/strokes.h"

typedef struct
{
  const GArray *cells; /* of SmDrawnCell */
  SmRect        frame;
  gint          columns;
} Grid;

static const SmRect *
place_on_art (const Grid *grid, gint cell)
{
  return &g_array_index (grid->cells, SmDrawnCell, cell).place;
}

/* The art's rows stay rows, since they often hold one facing each. */
static Grid
measure_grid (const SmFlipbook *flipbook)
{
  Grid grid = { flipbook->cells, sm_flipbook_measure_frame (flipbook), 1 };

  while (grid.columns < (gint) grid.cells->len &&
         place_on_art (&grid, grid.columns)->y == place_on_art (&grid, 0)->y)
    grid.columns++;

  return grid;
}

/* A smaller frame stands in the middle of its cell's bottom edge, as it does among the sprites. */
static SmRect
place_on_sheet (const Grid *grid, gint cell)
{
  SmRect place = *place_on_art (grid, cell);

  place.x = cell % grid->columns * grid->frame.width + (grid->frame.width - place.width) / 2;
  place.y = (cell / grid->columns + 1) * grid->frame.height - place.height;

  return place;
}

static gboolean
shows_the_same (const SmRaster *a, const SmRaster *b, const SmRect *place)
{
  for (gint y = place->y; y < place->y + place->height; y++)
    for (gint x = place->x; x < place->x + place->width; x++)
      if (! sm_pixels_look_equal (sm_raster_at (a, x, y), sm_raster_at (b, x, y)))
        return FALSE;

  return TRUE;
}

gboolean
sm_art_sheet_add (SmExamples       *examples,
                  const SmFlipbook *flipbook,
                  const gchar      *name,
                  const SmRaster   *skin,
                  const SmRaster   *body,
                  GError          **error)
{
  Grid grid = measure_grid (flipbook);
  gint width = grid.columns * grid.frame.width;
  gint height = ((gint) grid.cells->len + grid.columns - 1) / grid.columns * grid.frame.height;
  g_autoptr (SmRaster) sheet = sm_check_drawing_size (width, height, error)
                                   ? sm_raster_new (width, height, SM_DEPTH_U8, error)
                                   : NULL;

  if (! sheet)
    return FALSE;

  for (gint cell = 0; cell < (gint) grid.cells->len; cell++)
    {
      const SmRect *from = place_on_art (&grid, cell);
      SmRect        to = place_on_sheet (&grid, cell);

      if (body && shows_the_same (skin, body, from))
        continue;

      for (gint y = 0; y < to.height; y++)
        memcpy (sm_raster_at (sheet, to.x, to.y + y), sm_raster_at (skin, from->x, from->y + y),
                (gsize) 4 * to.width);
    }

  examples->knows_body = TRUE;

  return (body && sm_strokes_are_clear (sheet)) ||
         sm_examples_add (examples, name, sheet, 0, 0, FALSE, error);
}

/* The texel of the art, which is @width wide, that the @map of the sheet has at @x, @y. */
static gint32
find_origin (const Grid *grid, const SmRaster *map, gint x, gint y, gint width)
{
  const gint size[2] = { map->width, map->height };
  gfloat     stored[4];
  gint       at[2], cell;
  SmRect     place;

  sm_raster_get (map, x, y, 1, stored);
  for (gint axis = 0; axis < 2; axis++)
    at[axis] = map->depth == SM_DEPTH_U8 ? sm_round (G_MAXUINT8 * stored[axis])
                                         : MIN ((gint) (stored[axis] * size[axis]), size[axis] - 1);

  cell = at[1] / grid->frame.height * grid->columns + at[0] / grid->frame.width;
  if (stored[3] == 0 || cell >= (gint) grid->cells->len)
    return SM_NO_ORIGIN;

  place = place_on_sheet (grid, cell);
  if (! sm_rect_holds (&place, at[0], at[1]))
    return SM_NO_ORIGIN;

  return (place_on_art (grid, cell)->y + at[1] - place.y) * width + place_on_art (grid, cell)->x +
         at[0] - place.x;
}

static void
take_origins (gint32 *origins, gint width, const Grid *grid, const SmRaster *map)
{
  for (gint cell = 0; cell < (gint) grid->cells->len; cell++)
    {
      const SmRect *to = place_on_art (grid, cell);
      SmRect        from = place_on_sheet (grid, cell);

      for (gint y = 0; y < to->height; y++)
        for (gint x = 0; x < to->width; x++)
          origins[(gsize) (to->y + y) * width + to->x + x] =
              find_origin (grid, map, from.x + x, from.y + y, width);
    }
}

SmOutfitMap *
sm_art_sheet_take_map (const SmFlipbook *flipbook, const SmLearned *learned, GError **error)
{
  Grid          grid = measure_grid (flipbook);
  const GArray *keys = learned->record->key_frames;
  SmOutfitMap  *map = sm_outfit_map_new (flipbook->drawings->size, error);

  if (! map)
    return NULL;

  g_array_append_vals (map->keys, keys->data, keys->len);
  for (gint cell = 0; cell < (gint) grid.cells->len; cell++)
    g_array_append_vals (map->cells, place_on_art (&grid, cell), 1);

  take_origins (map->origins, map->size[0], &grid, learned->map);
  if (learned->pasted)
    {
      take_origins (map->pasted, map->size[0], &grid, learned->pasted);
      take_origins (map->retraced, map->size[0], &grid, learned->retraced);
    }

  return map;
}
