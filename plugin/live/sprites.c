/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/live/sprites.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/paint/template.h"
#include "plugin/gimp/pixels/animation.h"
#include "plugin/gimp/pixels/pixels.h"
#include "plugin/live/grid-memory.h"

/* The grid as the caller gave it, else as the artist last set it, else as recorded or guessed. */
static gboolean
settle_grid (SmLiveSprites *live, const SmPasses *passes, GError **error)
{
  const SmLiveSettings  *settings = &live->settings;
  const SmLookupOptions *options = &settings->inputs.options.lookup;
  const SmSheet         *recorded = &passes->record->sheet;
  SmSource              *map = sm_passes_piece (passes, 0)->surface.map;
  SmSheet               *sheet = &live->sheet;
  SmRaster               size = { .width = map->width, .height = map->height };

  *sheet = (SmSheet) { .frame_width = options->frame_width,
                       .frame_height = options->frame_height,
                       .frame_count = settings->frame_count,
                       .supersample = options->downscale,
                       .fps = settings->fps };
  sm_grid_recall (sm_sheet_monitor_get_first (live->map), recorded, sheet);
  if (settings->inputs.each_layer || passes->joined)
    {
      sheet->frame_width = passes->joined ? recorded->frame_width : map->width;
      sheet->frame_height = passes->joined ? recorded->frame_height : map->height;
      sheet->frame_count = passes->joined ? recorded->frame_count : 1;
    }

  if (sheet->frame_width && sheet->frame_height && sheet->frame_count)
    sm_grid_complete (sheet, &size);
  else if (sm_source_fetch (map, 0, map->height, error))
    sm_grid_complete (sheet, map->pixels);
  else
    return FALSE;

  return TRUE;
}

/* Clips count the cells of the recorded grid, so they mean nothing on another. */
static gboolean
has_clips (const SmRecord *record, const SmSheet *sheet)
{
  for (guint i = 0; i < record->clips->len; i++)
    {
      const SmClip *clip = record->clips->pdata[i];

      for (gint way = 0; way < sm_record_count_directions (record); way++)
        if (clip->first_cells[way] + clip->frame_count > sheet->frame_count)
          return FALSE;
    }

  return record->clips->len > 0 && record->sheet.frame_width == sheet->frame_width &&
         record->sheet.frame_height == sheet->frame_height;
}

static gboolean
settle_playlist (SmLiveSprites *live, GError **error)
{
  const SmLiveSettings *settings = &live->settings;
  gboolean              named = *settings->clip || *settings->direction;
  gboolean              found;

  live->playlist = sm_playlist_of_sheet (&live->sheet);
  if (! named && ! settings->by_clip)
    return TRUE;
  if (! has_clips (live->record, &live->sheet))
    return settings->by_clip ||
           sm_fail (
               error, SM_ERROR_INPUT,
               _ ("The map records no clips or directions for these frames. Name none, and the "
                  "whole sheet plays."));

  found = sm_playlist_of_clip (&live->playlist, live->record, settings->clip, settings->direction,
                               settings->by_clip ? NULL : error);
  if (live->sheet.fps != live->record->sheet.fps)
    live->playlist.fps = live->sheet.fps;

  return found || settings->by_clip;
}

static gboolean
is_plain (const SmLiveSprites *live)
{
  SmLook look = sm_style_settle (&live->settings.inputs.options.style, live->record);

  return sm_look_is_plain (&look);
}

/* Only the rows that play are dressed, unless the look needs all for its colors. */
static SmRect
choose_band (const SmLiveSprites *live)
{
  SmPlaylist all = sm_playlist_of_sheet (&live->sheet);

  return sm_playlist_band (is_plain (live) ? &live->playlist : &all, &live->sheet);
}

static SmPipeline *
open_map (SmLiveSprites *live, GError **error)
{
  SmPipelineOptions    options = live->settings.inputs.options;
  g_autoptr (SmPasses) passes =
      sm_sheet_monitor_open (live->map, options.lookup.downscale, live->map_report, error);

  if (! passes)
    return NULL;

  live->record = sm_record_ref (passes->record);
  if (! settle_grid (live, passes, error) || ! settle_playlist (live, error))
    return NULL;

  live->band = choose_band (live);
  sm_passes_crop (passes, &live->band, MAX (live->sheet.supersample, 1));
  sm_passes_edit_record (passes)->sheet = live->sheet;
  options.lookup.frame_width = options.lookup.frame_height = 0;

  return sm_pipeline_new (g_steal_pointer (&passes), &options, NULL, live->map_report, NULL, error);
}

static void
forget_lookup (SmLiveSprites *live)
{
  g_clear_pointer (&live->trace, sm_trace_free);
  g_clear_pointer (&live->figures, sm_raster_unref);
}

static void
forget_map (SmLiveSprites *live)
{
  forget_lookup (live);
  g_clear_pointer (&live->record, sm_record_unref);
  g_clear_pointer (&live->shadow, sm_raster_unref);
  g_clear_pointer (&live->pipeline, sm_pipeline_free);
  g_clear_pointer (&live->map_report, sm_report_free);
  g_clear_error (&live->map_error);
}

static void
load_map (SmLiveSprites *live)
{
  forget_map (live);
  live->map_report = sm_report_new ();
  live->pipeline = open_map (live, &live->map_error);
  if (live->pipeline)
    live->shadow = sm_pipeline_run_shadow (live->pipeline, &live->map_error);
}

static SmRaster *
crop_skin (const SmLiveSprites *live, GError **error)
{
  SmRect rect = live->skin->bounds;

  if (live->skin->kind != SM_MONITOR_LAYER ||
      live->settings.inputs.options.lookup.skin_bounds != SM_SKIN_BOUNDS_AUTO ||
      rect.width != gimp_image_get_width (live->skin->image) ||
      rect.height != gimp_image_get_height (live->skin->image))
    return sm_raster_ref (live->skin->pixels);

  return sm_pipeline_find_skin (live->pipeline, live->skin->pixels, &rect, live->report, error);
}

/* Settles the lookup and the report. @skin is set to what the dresser takes. */
static SmDresser *
prepare (SmLiveSprites *live, SmRaster **skin, GError **error)
{
  SmLookup last = live->lookup;

  g_clear_pointer (&live->report, sm_report_free);
  live->report = sm_report_new ();

  if (! live->map_error && ! live->skin)
    {
      sm_fail (error, SM_ERROR_INPUT, _ ("Choose a skin. Skin Template starts a new one."));
      return NULL;
    }
  if (live->map_error || live->skin->error)
    {
      g_propagate_error (error,
                         g_error_copy (live->map_error ? live->map_error : live->skin->error));
      return NULL;
    }

  *skin = crop_skin (live, error);
  if (! *skin || ! sm_check_skin_size (live->skin->name, (*skin)->width, (*skin)->height, error))
    return NULL;

  sm_report_merge (live->report, live->map_report, NULL);
  sm_pipeline_resolve (live->pipeline, *skin, &live->lookup, live->report, NULL);
  if (! sm_lookup_equal (&last, &live->lookup))
    forget_lookup (live);

  return sm_pipeline_compile (live->pipeline, &live->lookup, live->report, NULL, error);
}

/* Either @sprites or @error is set. */
static void
keep_outcome (SmLiveSprites *live, const SmRaster *sprites, const GError *error)
{
  g_clear_pointer (&live->sprites, sm_raster_unref);
  g_clear_error (&live->error);

  if (sprites)
    live->sprites = sm_pixels_to_srgb (sprites, live->skin->space, SM_DEPTH_U8, &live->error);
  else
    live->error = g_error_copy (error);
}

static void
dress (SmLiveSprites *live)
{
  g_autoptr (GError)    error = NULL;
  g_autoptr (SmRaster)  skin = NULL;
  g_autoptr (SmDresser) dresser = prepare (live, &skin, &error);
  g_autoptr (SmRaster)  sprites = dresser ? sm_dresser_run (dresser, skin, &error) : NULL;

  sm_redresser_cancel (live->redresser);
  keep_outcome (live, sprites, error);
}

static void
on_redressed (const SmRaster *sprites, const GError *error, gpointer data)
{
  SmLiveSprites *live = data;

  keep_outcome (live, sprites, error);
  if (live->changed)
    live->changed (live->changed_data);
}

/* Returns FALSE if the sprites cannot be made, for dress() to say why. */
static gboolean
start_redressing (SmLiveSprites *live)
{
  g_autoptr (SmRaster)  skin = NULL;
  g_autoptr (SmDresser) dresser = prepare (live, &skin, NULL);
  SmRect                rows = sm_playlist_band (&live->playlist, &live->sheet);

  if (! dresser)
    return FALSE;

  rows.y /= live->lookup.downscale;
  rows.height = sm_result_size (rows.height, live->lookup.downscale);
  sm_redresser_request (live->redresser, dresser, skin, &rows);

  return TRUE;
}

/* While a sketch is shown, the other clips are missing and the palette is not final. */
static void
settle (SmLiveSprites *live)
{
  if (sm_redresser_is_busy (live->redresser))
    dress (live);
}

static void
watch_skin (SmLiveSprites *live)
{
  const SmInputs       *settings = &live->settings.inputs;
  const SmLayerMonitor *map = sm_sheet_monitor_get_first (live->map);
  gboolean              same = live->skin && live->skin->drawable == settings->skin;
  GimpImage            *image;
  gboolean              with_map;
  SmLayerMonitorKind    kind = SM_MONITOR_CANVAS;

  if (! settings->skin)
    {
      g_clear_pointer (&live->skin, sm_layer_monitor_free);
      return;
    }

  image = same ? live->skin->image : gimp_item_get_image (GIMP_ITEM (settings->skin));
  with_map = map && map->image == image;
  if (settings->follow == SM_FOLLOW_IMAGE || (settings->follow == SM_FOLLOW_AUTO && ! with_map))
    kind = SM_MONITOR_IMAGE;
  else if (settings->options.lookup.skin_bounds == SM_SKIN_BOUNDS_LAYER ||
           (settings->options.lookup.skin_bounds == SM_SKIN_BOUNDS_AUTO && with_map))
    kind = SM_MONITOR_LAYER;

  if (same && live->skin->kind == kind)
    return;

  g_clear_pointer (&live->skin, sm_layer_monitor_free);
  live->skin = sm_layer_monitor_new (settings->skin, kind);
}

static void
set_names (SmLiveSettings *settings, const gchar *clip, const gchar *direction)
{
  g_autofree gchar *old_clip = settings->clip;
  g_autofree gchar *old_direction = settings->direction;

  settings->clip = g_strdup (clip);
  settings->direction = g_strdup (direction);
}

void
sm_live_sprites_configure (SmLiveSprites *live, const SmLiveSettings *settings)
{
  set_names (&live->settings, NULL, NULL);
  live->settings = *settings;
  live->settings.clip = g_strdup (settings->clip);
  live->settings.direction = g_strdup (settings->direction);
  sm_sheet_monitor_watch (live->map, &settings->inputs);
  watch_skin (live);
  load_map (live);
  dress (live);
}

gboolean
sm_live_sprites_poll (SmLiveSprites *live)
{
  gboolean map_changed = sm_sheet_monitor_poll (live->map);
  gboolean skin_changed = live->skin && sm_layer_monitor_poll (live->skin);

  if (map_changed)
    load_map (live);
  else if (skin_changed && live->sprites && ! is_plain (live) && start_redressing (live))
    return FALSE;

  if (map_changed || skin_changed)
    dress (live);

  return map_changed || skin_changed;
}

void
sm_live_sprites_doubt (SmLiveSprites *live)
{
  sm_sheet_monitor_doubt (live->map);
  if (live->skin)
    sm_layer_monitor_doubt (live->skin);
}

void
sm_live_sprites_set_grid (SmLiveSprites *live, const SmSheet *grid)
{
  if (! live->pipeline)
    return;

  sm_grid_remember (sm_sheet_monitor_get_first (live->map), grid);
  live->settings.inputs.options.lookup.frame_width = 0;
  live->settings.inputs.options.lookup.frame_height = 0;
  live->settings.frame_count = 0;
  live->settings.fps = 0;
  load_map (live);
  dress (live);
}

void
sm_live_sprites_choose (SmLiveSprites *live, const gchar *clip, const gchar *direction)
{
  SmRect band;

  set_names (&live->settings, clip, direction);
  if (! live->pipeline || ! settle_playlist (live, NULL))
    return;

  settle (live);
  band = choose_band (live);
  if (band.y >= live->band.y && band.y + band.height <= live->band.y + live->band.height)
    return;

  load_map (live);
  dress (live);
}

/* Where a view of a frame lies among the sprites. */
static SmRect
locate_view (const SmLiveSprites *live, gint view, gint frame)
{
  SmRect rect = sm_grid_frame (&live->sheet, sm_playlist_cell (&live->playlist, view, frame),
                               live->lookup.downscale);

  rect.y -= live->band.y / live->lookup.downscale;

  return rect;
}

static void
put_shadow_under (SmRaster *sprite, const SmRaster *shadow)
{
  for (gsize i = 0; i < sm_raster_size (sprite); i += 4)
    {
      guint8 *rgba = sprite->data + i;
      gint    alpha = rgba[3] + (shadow->data[i + 3] * (255 - rgba[3]) + 127) / 255;

      for (gint c = 0; c < 3 && alpha > rgba[3]; c++)
        rgba[c] = rgba[c] * rgba[3] / alpha;
      rgba[3] = alpha;
    }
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
        live->figures = sm_pipeline_run_blank (live->pipeline, &live->lookup, error);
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

      put_shadow_under (sprite, shadow);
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

      for (gint y = 0; y < cell.height; y++)
        memcpy (sm_raster_at (picture, view % playlist->columns * cell.width,
                              view / playlist->columns * cell.height + y),
                sm_raster_at (sprite, 0, y), sm_raster_stride (sprite));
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
  settle (live);
  if (live->error)
    {
      g_propagate_error (error, g_error_copy (live->error));
      return FALSE;
    }

  return sm_animation_save (file, clock, get_saved_frame, live, error);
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
  gint   texel, view;
  SmRect cell;

  if (! live->sprites)
    return FALSE;

  cell = locate_view (live, 0, frame);
  view = y / cell.height * live->playlist.columns + x / cell.width;
  if (view >= live->playlist.n_views)
    return FALSE;

  cell = locate_view (live, view, frame);
  x = cell.x + x % cell.width;
  y = cell.y + y % cell.height;
  if (! live->trace)
    live->trace = sm_trace_pipeline (live->pipeline, &live->lookup, NULL, NULL, NULL, NULL);
  if (! live->trace)
    return FALSE;

  x = MIN (x * downscale + downscale / 2, live->trace->width - 1);
  y = MIN (y * downscale + downscale / 2, live->trace->height - 1);
  texel = live->trace->texels[y * live->trace->width + x];
  *column = texel % live->trace->skin_width;
  *row = texel / live->trace->skin_width;

  return texel != SM_NO_TEXEL;
}

SmLiveSprites *
sm_live_sprites_new (void)
{
  SmLiveSprites *live = g_new0 (SmLiveSprites, 1);

  live->map = sm_sheet_monitor_new ();
  live->redresser = sm_redresser_new (on_redressed, live);

  return live;
}

void
sm_live_sprites_free (SmLiveSprites *live)
{
  sm_redresser_free (live->redresser);
  forget_map (live);
  set_names (&live->settings, NULL, NULL);
  g_clear_pointer (&live->sprites, sm_raster_unref);
  g_clear_pointer (&live->skin, sm_layer_monitor_free);
  g_clear_pointer (&live->report, sm_report_free);
  g_clear_error (&live->error);
  sm_sheet_monitor_free (live->map);
  g_free (live);
}
