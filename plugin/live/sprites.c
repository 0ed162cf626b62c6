/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/live/sprites.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/paint/template.h"
#include "plugin/gimp/parasites.h"
#include "plugin/gimp/pixels.h"

/* For sprites that record no rate. */
#define DEFAULT_FPS 12

/* The grid is kept on the image: a parasite on the layer would be a step in the artist's history.
 */
static gchar *
grid_parasite_name (const SmLayerMonitor *map)
{
  return g_strdup_printf ("skinmap-grid-%u", map->tattoo);
}

static SmSheet
recall_grid (const SmLayerMonitor *map)
{
  g_autofree gchar *name = grid_parasite_name (map);
  g_autofree gchar *record = sm_image_stored_text (map->image, name);
  SmSheet           grid;

  sm_sheet_parse (record, map->bounds.width, map->bounds.height, &grid);

  return grid;
}

static void
remember_grid (const SmLayerMonitor *map, SmSheet grid)
{
  g_autofree gchar *name = grid_parasite_name (map);
  g_autofree gchar *record = NULL;

  grid.width = map->bounds.width;
  grid.height = map->bounds.height;
  record = sm_sheet_to_string (&grid);
  sm_image_store_text (map->image, name, record);
}

/* Fills what @sheet leaves open. A count goes with its frame size. */
static void
fall_back (SmSheet *sheet, const SmSheet *other)
{
  if (! sheet->frame_width)
    sheet->frame_width = other->frame_width;
  if (! sheet->frame_height)
    sheet->frame_height = other->frame_height;
  if (! sheet->frame_count && sheet->frame_width == other->frame_width &&
      sheet->frame_height == other->frame_height)
    sheet->frame_count = other->frame_count;
  if (sheet->fps == 0)
    sheet->fps = other->fps;
  if (! sheet->supersample)
    sheet->supersample = other->supersample;
  sheet->scaled |= other->scaled;
}

/* The grid as the caller gave it, else as the artist last set it, else as recorded. */
static SmSheet
choose_grid (const SmLiveSprites *live, const SmSheet *remembered, const SmSheet *recorded)
{
  const SmLiveSettings  *settings = &live->settings;
  const SmLookupOptions *options = &settings->inputs.options.lookup;
  SmSheet                sheet = { .frame_width = options->frame_width,
                                   .frame_height = options->frame_height,
                                   .frame_count = settings->frame_count,
                                   .supersample = options->downscale,
                                   .fps = settings->fps };

  fall_back (&sheet, remembered);
  fall_back (&sheet, recorded);
  fall_back (&sheet, &(SmSheet) { .fps = DEFAULT_FPS });

  return sheet;
}

static SmPipeline *
open_map (SmLiveSprites *live, GError **error)
{
  SmPipelineOptions options = live->settings.inputs.options;
  SmPasses         *passes =
      sm_sheet_monitor_open (live->map, options.lookup.downscale, live->map_report, error);
  SmSheet   remembered, *recorded;
  SmRect    bounds;
  SmSource *body;

  if (! passes)
    return NULL;

  remembered = recall_grid (sm_sheet_monitor_get_first (live->map));
  recorded = &sm_passes_edit_record (passes)->sheet;
  live->sheet = choose_grid (live, &remembered, recorded);
  if (live->settings.inputs.each_layer)
    {
      bounds = sm_passes_get_bounds (passes);
      live->sheet.frame_width = passes->joined ? recorded->frame_width : bounds.width;
      live->sheet.frame_height = passes->joined ? recorded->frame_height : bounds.height;
      live->sheet.frame_count = passes->joined ? recorded->frame_count : 1;
    }

  body = sm_passes_piece (passes, 0)->surface.map;
  if (! sm_source_fetch (body, 0, body->height, error))
    {
      sm_passes_free (passes);
      return NULL;
    }
  sm_grid_complete (&live->sheet, body->pixels);
  *recorded = live->sheet;
  options.lookup.frame_width = options.lookup.frame_height = 0;

  return sm_pipeline_new (passes, &options, NULL, live->map_report, NULL, error);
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

static SmRaster *
make_sprites (SmLiveSprites *live, GError **error)
{
  g_autoptr (SmRaster) skin = crop_skin (live, error);
  g_autoptr (SmRaster) result = NULL;
  SmLookup             last = live->lookup;

  if (! skin || ! sm_check_skin_size (live->skin->name, skin->width, skin->height, error))
    return NULL;

  sm_report_merge (live->report, live->map_report, NULL);
  sm_pipeline_resolve (live->pipeline, skin, &live->lookup, live->report, NULL);
  if (! sm_lookup_equal (&last, &live->lookup))
    forget_lookup (live);
  result = sm_pipeline_run (live->pipeline, &live->lookup, skin, live->report, NULL, error);

  return result ? sm_pixels_to_srgb (result, live->skin->space, SM_DEPTH_U8, error) : NULL;
}

static void
dress (SmLiveSprites *live)
{
  g_clear_pointer (&live->sprites, sm_raster_unref);
  g_clear_pointer (&live->report, sm_report_free);
  g_clear_error (&live->error);
  live->report = sm_report_new ();

  if (live->map_error)
    live->error = g_error_copy (live->map_error);
  else if (! live->skin)
    sm_fail (&live->error, SM_ERROR_INPUT, _ ("Choose a skin. Skin Template starts a new one."));
  else if (live->skin->error)
    live->error = g_error_copy (live->skin->error);
  else
    live->sprites = make_sprites (live, &live->error);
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

void
sm_live_sprites_configure (SmLiveSprites *live, const SmLiveSettings *settings)
{
  live->settings = *settings;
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

  remember_grid (sm_sheet_monitor_get_first (live->map), *grid);
  live->settings.inputs.options.lookup.frame_width = 0;
  live->settings.inputs.options.lookup.frame_height = 0;
  live->settings.frame_count = 0;
  live->settings.fps = 0;
  load_map (live);
  dress (live);
}

SmRaster *
sm_live_sprites_get_frame (SmLiveSprites *live, gint frame, gboolean ghost, GError **error)
{
  SmRect               rect = sm_grid_frame (&live->sheet, frame, live->lookup.downscale);
  g_autoptr (SmRaster) sprite = sm_raster_crop (live->sprites, &rect, error);
  g_autoptr (SmRaster) figure = NULL;

  if (sprite && ghost)
    {
      if (! live->figures)
        live->figures = sm_pipeline_run_blank (live->pipeline, &live->lookup, error);
      figure = live->figures ? sm_raster_crop (live->figures, &rect, error) : NULL;
      if (! figure)
        return NULL;

      sm_template_add_ghost (sprite, figure);
    }

  return g_steal_pointer (&sprite);
}

gboolean
sm_live_sprites_find_texel (SmLiveSprites *live, gint x, gint y, gint *column, gint *row)
{
  gint downscale = live->lookup.downscale;
  gint texel;

  if (! live->sprites)
    return FALSE;
  if (! live->trace)
    live->trace = sm_trace_pipeline (live->pipeline, &live->lookup, NULL, NULL, NULL);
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

  return live;
}

void
sm_live_sprites_free (SmLiveSprites *live)
{
  forget_map (live);
  g_clear_pointer (&live->sprites, sm_raster_unref);
  g_clear_pointer (&live->skin, sm_layer_monitor_free);
  g_clear_pointer (&live->report, sm_report_free);
  g_clear_error (&live->error);
  sm_sheet_monitor_free (live->map);
  g_free (live);
}
