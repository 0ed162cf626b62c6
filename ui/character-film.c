/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/character-film.h"

#include "core/dress/dress.h"
#include "core/dress/flat-passes.h"

#define MARGIN 2 /* pixels around the sprites */

static const SmMeasures *
get_measures (const SmFilm *film)
{
  return &film->maker->blueprint->measures;
}

static gboolean
lacks_clip (gpointer data, const SmRect *rect)
{
  const SmFilm *film = data;

  return rect->y >= film->top + film->rows->height || rect->y + rect->height <= film->top;
}

static gboolean
keep_rows (gpointer data, SmCostume *costume, gint piece, gint y, SmRaster *rows, GError **error)
{
  const SmFilm *film = data;

  sm_raster_paste (film->rows, 0, y - film->top, rows);

  return TRUE;
}

static gboolean
add_shadow (gpointer data, SmBlock *block, gint piece, GError **error)
{
  const SmFilm *film = data;
  SmRect        own = { 0, film->top - block->rect.y, film->rows->width, film->rows->height };
  g_autoptr (SmRaster) whole = sm_block_draw_shadow (block, error);
  g_autoptr (SmRaster) shadow = whole ? sm_raster_crop (whole, &own, error) : NULL;

  if (shadow)
    sm_put_shadow_under (film->rows, shadow);

  return shadow != NULL;
}

static gboolean
dress (SmFilm *film, const SmOutcome *outcome, const SmProgress *progress, GError **error)
{
  SmCharacter           *character = film->maker->new_character (film->maker, FALSE);
  SmSink                 sink = { .write = keep_rows, .skips = lacks_clip, .data = film };
  g_autoptr (SmPipeline) pipeline = NULL;
  g_autoptr (SmCostume)  costume = NULL;

  character->touch_ups = outcome->touch_ups ? sm_touch_ups_ref (outcome->touch_ups) : NULL;
  pipeline = sm_pipeline_new (character, NULL, NULL, NULL, progress, error);
  if (! pipeline)
    return FALSE;

  costume = sm_pipeline_fit (pipeline, outcome->skin, NULL);
  sink.visit = pipeline->has_shadow ? add_shadow : NULL;

  return sm_dress_one (pipeline, costume, &sink, progress, error);
}

/* In the film's rows. It is empty for a direction that the clip lacks. */
static SmRect
find_cell (const SmFilm *film, gint direction, gint frame)
{
  gint   count = sm_clip_count_frames (film->clip, direction);
  SmRect cell;

  if (count == 0)
    return (SmRect) { 0 };

  cell = sm_measures_get_cell (get_measures (film),
                               film->clip->first_cells[direction] + MIN (frame, count - 1));
  cell.y -= film->top;

  return cell;
}

/* The cell holds every clip, and most clips fill little of it. */
static void
find_bounds (SmFilm *film, gint directions)
{
  const SmMeasures *measures = get_measures (film);
  gint              left = measures->pivot[0], right = left, top = measures->pivot[1], bottom = top;

  for (gint i = 0; i < directions * film->clip->frame_count; i++)
    {
      SmRect cell = find_cell (film, i % directions, i / directions);

      for (gint y = 0; y < cell.height; y++)
        for (gint x = 0; x < cell.width; x++)
          if (((const guint8 *) sm_raster_at (film->rows, cell.x + x, cell.y + y))[3] > 0)
            {
              left = MIN (left, x);
              right = MAX (right, x + 1);
              top = MIN (top, y);
              bottom = MAX (bottom, y + 1);
            }
    }

  film->bounds = (SmRect) { left - MARGIN, top - MARGIN, right - left + 2 * MARGIN,
                            bottom - top + 2 * MARGIN };
}

SmFilm *
sm_film_new (const SmOutcome  *outcome,
             const SmClip     *clip,
             const SmProgress *progress,
             GError          **error)
{
  g_autoptr (SmFilm) film = g_new0 (SmFilm, 1);
  const SmMeasures  *measures = &outcome->maker->blueprint->measures;
  gint               directions = sm_record_count_directions (outcome->maker->record);
  gint               first = G_MAXINT, last = 0;

  for (gint i = 0; i < directions; i++)
    if (sm_clip_count_frames (clip, i) > 0)
      {
        first = MIN (first, clip->first_cells[i]);
        last = MAX (last, sm_clip_last_cell (clip, i));
      }

  film->maker = sm_maker_ref (outcome->maker);
  film->clip = clip;
  film->top = sm_measures_get_cell (measures, first).y;
  film->rows = sm_raster_new (
      measures->sheet[0], sm_measures_get_cell (measures, last).y + measures->cell[1] - film->top,
      SM_DEPTH_U8, error);
  if (! film->rows || ! dress (film, outcome, progress, error))
    return NULL;

  find_bounds (film, directions);
  film->game = film->maker->new_game_data (
      film->maker, &(SmGameRequest) { clip, .skin = outcome->skin }, progress, error);

  return film->game ? g_steal_pointer (&film) : NULL;
}

void
sm_film_free (SmFilm *film)
{
  g_clear_pointer (&film->rows, sm_raster_unref);
  g_clear_pointer (&film->game, sm_game_data_free);
  sm_maker_unref (film->maker);
  g_free (film);
}

SmRaster *
sm_film_draw (const SmFilm *film, gint frame, gint first, gint count, gint columns, GError **error)
{
  const SmRect *bounds = &film->bounds;
  SmRaster     *picture =
      sm_raster_new (columns * bounds->width, (count + columns - 1) / columns * bounds->height,
                     SM_DEPTH_U8, error);

  for (gint i = 0; picture && i < count; i++)
    {
      SmRect cell = find_cell (film, first + i, frame), part;

      if (! sm_rect_intersect (bounds, &(SmRect) { 0, 0, cell.width, cell.height }, &part))
        continue;

      for (gint y = part.y; y < part.y + part.height; y++)
        memcpy (sm_raster_at (picture, i % columns * bounds->width + part.x - bounds->x,
                              i / columns * bounds->height + y - bounds->y),
                sm_raster_at (film->rows, cell.x + part.x, cell.y + y), (gsize) 4 * part.width);
    }

  return picture;
}
