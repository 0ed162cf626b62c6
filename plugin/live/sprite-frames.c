/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The frames of Live Preview's sprites: drawing them, saving them, and tracing them to the skin. */

#include "plugin/live/sprites.h"

#include "core/dress/dress.h"
#include "core/dress/flat-passes.h"
#include "core/paint/template.h"
#include "plugin/gimp/pixels/animation.h"

/* Where a view of a frame lies among the sprites. */
static SmRect
locate_view (const SmLiveSprites *live, gint view, gint frame)
{
  SmRect rect = sm_grid_frame (&live->sheet, sm_playlist_cell (&live->playlist, view, frame),
                               live->lookup.downscale);

  rect.y -= live->band.y / live->lookup.downscale;

  return rect;
}

static SmRaster *
draw_figures (const SmLiveSprites *live, GError **error)
{
  g_autoptr (SmCostume) white = sm_costume_new_white (&live->lookup, SM_DEPTH_U8, error);

  return white ? sm_dress_in_memory (live->pipeline, white, FALSE, NULL, error) : NULL;
}

static SmRaster *
draw_view (SmLiveSprites *live, const SmRect *rect, gboolean ghost, GError **error)
{
  g_autoptr (SmRaster) sprite = sm_raster_crop (live->sprites, rect, error);
  g_autoptr (SmRaster) figure = NULL;
  g_autoptr (SmRaster) shadow = NULL;

  if (sprite && ghost)
    {
      if (! live->figures)
        live->figures = draw_figures (live, error);
      figure = live->figures ? sm_raster_crop (live->figures, rect, error) : NULL;
      if (! figure)
        return NULL;

      sm_template_add_ghost (sprite, figure);
    }

  if (sprite && live->shadow)
    {
      shadow = sm_raster_crop (live->shadow, rect, error);
      if (! shadow)
        return NULL;

      sm_put_shadow_under (sprite, shadow);
    }

  return g_steal_pointer (&sprite);
}

SmRaster *
sm_live_sprites_get_frame (SmLiveSprites *live, gint frame, gboolean ghost, GError **error)
{
  const SmPlaylist    *playlist = &live->playlist;
  SmRect               cell = locate_view (live, 0, frame);
  g_autoptr (SmRaster) picture = NULL;

  if (playlist->n_views == 1)
    return draw_view (live, &cell, ghost, error);

  picture = sm_raster_new (cell.width * playlist->columns,
                           cell.height * ((playlist->n_views - 1) / playlist->columns + 1),
                           SM_DEPTH_U8, error);
  for (gint view = 0; picture && view < playlist->n_views; view++)
    {
      SmRect               rect = locate_view (live, view, frame);
      g_autoptr (SmRaster) sprite = draw_view (live, &rect, ghost, error);

      if (! sprite)
        return NULL;

      sm_raster_paste (picture, view % playlist->columns * cell.width,
                       view / playlist->columns * cell.height, sprite);
    }

  return g_steal_pointer (&picture);
}

static SmRaster *
get_saved_frame (gint frame, gpointer live, GError **error)
{
  return sm_live_sprites_get_frame (live, frame, FALSE, error);
}

gboolean
sm_live_sprites_save (SmLiveSprites *live, GFile *file, const SmClock *clock, GError **error)
{
  if (live->redresser.drawing)
    sm_live_sprites_catch_up (live, FALSE);
  if (live->error)
    {
      g_propagate_error (error, g_error_copy (live->error));
      return FALSE;
    }

  return sm_animation_save (file, clock, get_saved_frame, live, error);
}

/* Traces the block that has row @y of the band, unless that was the last. */
static gboolean
trace_row (SmLiveSprites *live, gint y)
{
  g_autoptr (GArray) areas = NULL;
  const SmBlock     *block;

  if (live->trace && y >= live->traced.y && y < live->traced.y + live->traced.height)
    return TRUE;

  areas = sm_pipeline_divide (live->pipeline);
  for (guint i = 0; i < areas->len && g_array_index (areas, SmRect, i).y <= y; i++)
    live->traced = g_array_index (areas, SmRect, i);

  g_clear_pointer (&live->trace, sm_trace_free);
  block = sm_pipeline_open (live->pipeline, &live->traced, SM_ALL_WORN, NULL, NULL);
  if (block)
    live->trace =
        sm_trace_new (block->surfaces, block->n_surfaces, &live->lookup, NULL, NULL, NULL);

  return live->trace != NULL;
}

gint
sm_live_sprites_find_view (const SmLiveSprites *live, gint x, gint y)
{
  SmRect cell = live->sprites ? locate_view (live, 0, 0) : (SmRect) { 0 };
  gint   view;

  if (x < 0 || y < 0 || x >= cell.width * live->playlist.columns)
    return -1;

  view = y / cell.height * live->playlist.columns + x / cell.width;

  return view < live->playlist.n_views ? view : -1;
}

gboolean
sm_live_sprites_trace (SmLiveSprites *live,
                       gint           frame,
                       gint           view,
                       SmTracedFrame *traced,
                       SmRect        *place)
{
  gint   factor = live->lookup.downscale;
  SmRect cell;

  if (! live->sprites || view < 0 || view >= live->playlist.n_views)
    return FALSE;

  cell = locate_view (live, view, MIN (frame, live->playlist.frame_count - 1));
  if (! trace_row (live, cell.y * factor))
    return FALSE;

  *place = (SmRect) { view % live->playlist.columns * cell.width,
                      view / live->playlist.columns * cell.height, cell.width, cell.height };
  *traced = (SmTracedFrame) { live->trace, .downscale = factor };

  return sm_rect_intersect (&(SmRect) { cell.x * factor, cell.y * factor - live->traced.y,
                                        cell.width * factor, cell.height * factor },
                            &(SmRect) { 0, 0, live->trace->width, live->trace->height },
                            &traced->cell);
}

gboolean
sm_live_sprites_find_texel (SmLiveSprites *live,
                            gint           frame,
                            gint           x,
                            gint           y,
                            gint          *column,
                            gint          *row)
{
  gint   downscale = live->lookup.downscale;
  gint   view = sm_live_sprites_find_view (live, x, y), texel;
  SmRect cell;

  if (view < 0)
    return FALSE;

  cell = locate_view (live, view, frame);
  x = cell.x + x % cell.width;
  y = cell.y + y % cell.height;
  x = MIN (x * downscale + downscale / 2, live->band.width - 1);
  y = MIN (y * downscale + downscale / 2, live->band.height - 1);
  if (! trace_row (live, y))
    return FALSE;

  y -= live->traced.y;
  texel = live->trace->texels[y * live->trace->width + x];
  *column = texel % live->trace->skin_width;
  *row = texel / live->trace->skin_width;

  return texel != SM_NO_TEXEL;
}
