/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/drawn/cut.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"

gint32
sm_recipe_get_background (JsonObject *recipe)
{
  const gchar *text = sm_json_string (recipe, "background");

  return text[0] == '#' ? g_ascii_strtoll (text + 1, NULL, 16) : SM_NO_BACKGROUND;
}

static SmGrid
read_grid (JsonObject *recipe)
{
  JsonArray *frame = sm_json_array (recipe, "frame");

  return (SmGrid) { { sm_json_int_at (frame, 0, SM_TO_BE_GUESSED),
                      sm_json_int_at (frame, 1, SM_TO_BE_GUESSED) },
                    sm_json_int (recipe, "margin", SM_TO_BE_GUESSED),
                    sm_json_int (recipe, "spacing", SM_TO_BE_GUESSED) };
}

static SmGrid
find_own_grid (const SmDrawnPicture *picture, SmGrid grid)
{
  if (picture->is_frame)
    return (SmGrid) { { picture->place.width, picture->place.height } };

  return picture->frame[0] > 0 ? (SmGrid) { { picture->frame[0], picture->frame[1] } }
                               : (SmGrid) { { grid.frame[0], grid.frame[1] },
                                            MAX (grid.margin, 0),
                                            MAX (grid.spacing, 0) };
}

GArray *
sm_drawings_cut (const SmDrawings *drawings, JsonObject *recipe, GError **error)
{
  g_autoptr (GArray) cells = g_array_new (FALSE, FALSE, sizeof (SmDrawnCell));

  for (guint i = 0; i < drawings->pictures->len; i++)
    {
      const SmRect *place = &sm_drawings_picture (drawings, i)->place;
      SmGrid        grid = find_own_grid (sm_drawings_picture (drawings, i), read_grid (recipe));
      gint64        columns = sm_grid_count_along (&grid, 0, place->width),
             count = columns * sm_grid_count_along (&grid, 1, place->height);

      if (count == 0 || cells->len + count > SM_MAX_DRAWN_CELLS)
        {
          sm_fail (error, SM_ERROR_INPUT,
                   count == 0
                       ? _ ("A “frame” of %d × %d does not fit on the sheets of “%s”. Check its "
                            "size and the margin.")
                       : _ ("A “frame” of %d × %d cuts “%s” into too many cells. Check its size."),
                   grid.frame[0], grid.frame[1], drawings->name);
          return NULL;
        }

      for (gint cell = 0; cell < count; cell++)
        g_array_append_vals (
            cells,
            &(SmDrawnCell) {
                { place->x + grid.margin + cell % columns * (grid.frame[0] + grid.spacing),
                  place->y + grid.margin + cell / columns * (grid.frame[1] + grid.spacing),
                  grid.frame[0], grid.frame[1] },
                i },
            1);
    }

  return g_steal_pointer (&cells);
}

/* The largest of those that the recipe's grid cuts, or else the first picture. */
static const SmDrawnPicture *
find_main_picture (const SmDrawings *drawings, gboolean *is_cut)
{
  const SmDrawnPicture *best = NULL;

  for (guint i = 0; i < drawings->pictures->len; i++)
    {
      const SmDrawnPicture *picture = sm_drawings_picture (drawings, i);

      if (! picture->is_frame && picture->frame[0] == 0 &&
          (! best ||
           picture->place.width * picture->place.height > best->place.width * best->place.height))
        best = picture;
    }

  *is_cut = best != NULL;

  return best ? best : sm_drawings_picture (drawings, 0);
}

gboolean
sm_recipe_settle_grid (JsonObject       *recipe,
                       const SmDrawings *drawings,
                       const SmRaster   *art,
                       gboolean         *is_unsure,
                       GError          **error)
{
  gboolean              is_cut;
  const SmDrawnPicture *picture = find_main_picture (drawings, &is_cut);
  g_autoptr (SmRaster)  sheet = sm_raster_crop (art, &picture->place, error);
  SmGrid                grid = read_grid (recipe), own = find_own_grid (picture, grid);

  if (! sheet)
    return FALSE;

  if (! sm_json_member (recipe, "background"))
    {
      gint32            background = sm_guess_background (sheet);
      g_autofree gchar *text = background == SM_NO_BACKGROUND
                                   ? g_strdup ("none")
                                   : g_strdup_printf ("#%06x", background);

      json_object_set_string_member (recipe, "background", text);
    }

  if (! is_cut && grid.frame[0] > 0 &&
      (grid.frame[0] != own.frame[0] || grid.frame[1] != own.frame[1]))
    return sm_fail (error, SM_ERROR_INPUT,
                    _ ("“%s” has frames of %d × %d of its own. Leave “frame” out."), drawings->name,
                    own.frame[0], own.frame[1]);

  *is_unsure = is_cut && ! sm_guess_grid (sheet, sm_recipe_get_background (recipe), &grid);
  grid = is_cut ? grid : own;
  sm_json_set_pair (recipe, "frame", grid.frame);
  json_object_set_int_member (recipe, "margin", grid.margin);
  json_object_set_int_member (recipe, "spacing", grid.spacing);

  return TRUE;
}

static gboolean
guess_for_picture (const SmDrawings     *drawings,
                   const SmDrawnPicture *picture,
                   SmGrid               *grid,
                   GError              **error)
{
  g_autoptr (SmRaster) pixels = sm_raster_crop (drawings->art, &picture->place, error);

  *grid = SM_GRID_UNKNOWN;
  if (pixels)
    sm_guess_grid (pixels, sm_guess_background (pixels), grid);

  return pixels != NULL;
}

/* Whether @grid leaves no more of a @picture over than its padding explains. */
static gboolean
fits (const SmDrawnPicture *picture, const SmGrid *grid)
{
  const gint lengths[] = { picture->place.width, picture->place.height };

  for (gint axis = 0; axis < 2; axis++)
    {
      gint count = sm_grid_count_along (grid, axis, lengths[axis]);

      if (count == 0 ||
          lengths[axis] - count * (grid->frame[axis] + grid->spacing) > 2 * grid->margin)
        return FALSE;
    }

  return TRUE;
}

gboolean
sm_drawings_find_odd_strips (SmDrawings *drawings, GError **error)
{
  gboolean              is_cut;
  const SmDrawnPicture *largest = find_main_picture (drawings, &is_cut);
  SmGrid                usual, own;

  if (! is_cut || drawings->pictures->len == 1)
    return TRUE;
  if (! guess_for_picture (drawings, largest, &usual, error))
    return FALSE;

  for (guint i = 0; i < drawings->pictures->len; i++)
    {
      SmDrawnPicture *picture = sm_drawings_picture (drawings, i);

      if (picture == largest || picture->is_frame || picture->frame[0] > 0)
        continue;
      if (! guess_for_picture (drawings, picture, &own, error))
        return FALSE;

      /* Several narrower frames may happen to fill one of the usual width. */
      if (! fits (picture, &usual) ||
          (own.frame[0] + own.spacing < usual.frame[0] && own.margin + own.spacing == 0))
        {
          picture->frame[0] =
              picture->place.width / MAX (sm_grid_count_along (&own, 0, picture->place.width), 1);
          picture->frame[1] =
              picture->place.height / MAX (sm_grid_count_along (&own, 1, picture->place.height), 1);
        }
    }

  return TRUE;
}

SmRect
sm_art_find_drawn (const SmRaster *art, const SmRect *place, gint32 background)
{
  gint left = place->width, right = 0, top = place->height, bottom = 0;

  for (gint y = 0; y < place->height; y++)
    for (gint x = 0; x < place->width; x++)
      if (sm_pixel_is_drawn (sm_raster_at (art, place->x + x, place->y + y), background))
        {
          left = MIN (left, x);
          right = MAX (right, x + 1);
          top = MIN (top, y);
          bottom = y + 1;
        }

  return right > 0 ? (SmRect) { left, top, right - left, bottom - top } : (SmRect) { 0 };
}
