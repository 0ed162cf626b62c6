/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/live/sprites.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/detect/advice.h"
#include "core/detect/find-skin.h"
#include "core/paint/template.h"
#include "plugin/gimp/choose.h"
#include "plugin/gimp/layers.h"
#include "plugin/gimp/parasites.h"
#include "plugin/gimp/pixels.h"

/* For sprites that record no rate. */
#define DEFAULT_FPS 12

static SmLayerMonitor *
frame_at (const SmLiveSprites *live, guint index)
{
  return live->frames->pdata[index];
}

/* The grid is kept on the image: a parasite on the layer would be a step in the artist's history.
 */
static gchar *
grid_parasite_name (const SmLiveSprites *live)
{
  return g_strdup_printf ("skinmap-grid-%u", frame_at (live, 0)->tattoo);
}

static SmSheet
recall_grid (const SmLiveSprites *live)
{
  g_autofree gchar *name = grid_parasite_name (live);
  g_autofree gchar *record = sm_image_stored_text (frame_at (live, 0)->image, name);
  SmSheet           grid;

  sm_sheet_parse (record, frame_at (live, 0)->bounds.width, frame_at (live, 0)->bounds.height,
                  &grid);

  return grid;
}

static void
remember_grid (const SmLiveSprites *live, SmSheet grid)
{
  g_autofree gchar *name = grid_parasite_name (live);
  g_autofree gchar *record = NULL;

  grid.width = frame_at (live, 0)->bounds.width;
  grid.height = frame_at (live, 0)->bounds.height;
  record = sm_sheet_to_string (&grid);
  sm_image_store_text (frame_at (live, 0)->image, name, record);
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

/* Lays the @frames one below the other, each in its place within the bounds of all. */
static SmRaster *
stack_frames (const GPtrArray *frames, SmSheet *sheet, GError **error)
{
  const SmLayerMonitor *const *watches = (const SmLayerMonitor *const *) frames->pdata;
  GeglRectangle                all = { 0 };
  gint                         downscale = MAX (sheet->supersample, 1);
  SmRaster                    *map;

  for (guint i = 0; i < frames->len; i++)
    {
      const SmRect *at = &watches[i]->bounds;

      gegl_rectangle_bounding_box (&all, &all,
                                   GEGL_RECTANGLE (at->x, at->y, at->width, at->height));
    }

  sheet->frame_width = all.width;
  sheet->frame_height = all.height = sm_result_size (all.height, downscale) * downscale;
  sheet->frame_count = frames->len;
  if (! sm_trace_check_size (all.width, MIN ((gint64) all.height * frames->len, G_MAXINT), error))
    return NULL;

  map = sm_raster_new (all.width, all.height * frames->len, watches[0]->pixels->depth, error);
  for (guint i = 0; map && i < frames->len; i++)
    {
      const SmRect      *at = &watches[i]->bounds;
      g_autofree gfloat *row = g_new (gfloat, 4 * at->width);

      for (gint y = 0; y < at->height; y++)
        {
          sm_raster_get (watches[i]->pixels, 0, y, at->width, row);
          sm_raster_set (map, at->x - all.x, i * all.height + at->y - all.y + y, at->width, row);
        }
    }

  return map;
}

static SmRaster *
gather_map (SmLiveSprites *live, GError **error)
{
  const SmLiveSettings *settings = &live->settings;
  g_autoptr (GPtrArray) present = g_ptr_array_new ();
  SmSheet               remembered, recorded;

  if (live->frames->len == 0)
    {
      sm_fail (error, SM_ERROR_INPUT, _ ("Choose a placement map."));
      return NULL;
    }

  for (guint i = 0; i < live->frames->len; i++)
    if (frame_at (live, i)->pixels)
      g_ptr_array_add (present, frame_at (live, i));

  if (present->len == 0)
    {
      g_propagate_error (error, g_error_copy (frame_at (live, 0)->error));
      return NULL;
    }

  live->sheet = (SmSheet) { .frame_width = settings->lookup.frame_width,
                            .frame_height = settings->lookup.frame_height,
                            .frame_count = settings->frame_count,
                            .supersample = settings->lookup.downscale,
                            .fps = settings->fps };
  remembered = recall_grid (live);
  sm_drawable_get_sheet (frame_at (live, 0)->drawable, &recorded);
  fall_back (&live->sheet, &remembered);
  fall_back (&live->sheet, &recorded);
  fall_back (&live->sheet, &(SmSheet) { .fps = DEFAULT_FPS });

  return settings->each_layer ? stack_frames (present, &live->sheet, error)
                              : sm_raster_ref (frame_at (live, 0)->pixels);
}

static SmLookupOptions
settled_options (const SmLiveSprites *live)
{
  SmLookupOptions options = live->settings.lookup;

  options.frame_width = options.frame_height = 0;
  sm_lookup_options_adopt (&options, &live->sheet);

  return options;
}

static void
forget_plan (SmLiveSprites *live)
{
  g_clear_pointer (&live->plan, sm_plan_free);
  g_clear_pointer (&live->trace, sm_trace_free);
  g_clear_pointer (&live->figures, sm_raster_unref);
}

static void
load_map (SmLiveSprites *live)
{
  g_autoptr (SmSurvey) survey = NULL;
  SmLookupOptions      options;

  forget_plan (live);
  g_clear_pointer (&live->map, sm_raster_unref);
  g_clear_error (&live->map_error);
  live->map = gather_map (live, &live->map_error);
  if (! live->map)
    return;

  sm_grid_complete (&live->sheet, live->map);
  options = settled_options (live);
  survey = sm_survey_new_for_raster (live->map);
  sm_inspect (survey, &options, &live->inspection);
}

static SmRaster *
crop_skin (const SmLiveSprites *live, const SmLookupOptions *options, GError **error)
{
  SmRect rect = live->skin->bounds;

  if (live->skin->kind != SM_MONITOR_LAYER || options->skin_bounds != SM_SKIN_BOUNDS_AUTO ||
      rect.width != gimp_image_get_width (live->skin->image) ||
      rect.height != gimp_image_get_height (live->skin->image))
    return sm_raster_ref (live->skin->pixels);

  return sm_lookup_find_skin (&live->inspection, options, live->skin->pixels, &rect, live->report,
                              error);
}

static SmRaster *
make_sprites (SmLiveSprites *live, GError **error)
{
  SmLookupOptions      options = settled_options (live);
  g_autoptr (SmRaster) skin = crop_skin (live, &options, error);
  g_autoptr (SmRaster) result = NULL;

  if (! skin || ! sm_check_skin_size (live->skin->name, skin->width, skin->height, error))
    return NULL;

  sm_inspection_warn (&live->inspection, FALSE, live->report);
  sm_lookup_resolve (&live->lookup, &live->inspection, &options, skin, live->report, NULL);
  if (! live->plan || ! sm_plan_serves (live->plan, &live->lookup))
    {
      g_autoptr (SmSource) map = sm_source_new_for_raster (live->map);

      forget_plan (live);
      live->plan = sm_plan_compile (&live->lookup, map, NULL, NULL, NULL, error);
    }
  result = live->plan ? sm_plan_run (live->plan, skin, error) : NULL;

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

static GPtrArray *
list_frames (const SmLiveSettings *settings)
{
  GPtrArray *frames;

  if (settings->map && settings->each_layer && sm_drawable_exists (settings->map))
    return sm_list_frames (settings->map, settings->skin, NULL, NULL);

  frames = g_ptr_array_new ();
  if (settings->map)
    g_ptr_array_add (frames, settings->map);

  return frames;
}

/* Listing frames reads the artist's layers, which is not safe in a poll. */
static void
watch_frames (SmLiveSprites *live)
{
  g_autoptr (GPtrArray) layers = list_frames (&live->settings);
  g_autoptr (GPtrArray) old = g_steal_pointer (&live->frames);

  live->frames = g_ptr_array_new_with_free_func ((GDestroyNotify) sm_layer_monitor_free);
  for (guint i = 0; i < layers->len; i++)
    {
      guint found = 0;

      while (found < old->len &&
             ((SmLayerMonitor *) old->pdata[found])->drawable != layers->pdata[i])
        found++;

      g_ptr_array_add (live->frames, found < old->len ? g_ptr_array_steal_index (old, found)
                                                      : sm_layer_monitor_new (layers->pdata[i],
                                                                              SM_MONITOR_STORED));
    }
}

static void
watch_skin (SmLiveSprites *live)
{
  const SmLiveSettings *settings = &live->settings;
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
  with_map = live->frames->len > 0 && frame_at (live, 0)->image == image;
  if (settings->follow == SM_FOLLOW_IMAGE || (settings->follow == SM_FOLLOW_AUTO && ! with_map))
    kind = SM_MONITOR_IMAGE;
  else if (settings->lookup.skin_bounds == SM_SKIN_BOUNDS_LAYER ||
           (settings->lookup.skin_bounds == SM_SKIN_BOUNDS_AUTO && with_map))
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
  watch_frames (live);
  watch_skin (live);
  load_map (live);
  dress (live);
}

gboolean
sm_live_sprites_poll (SmLiveSprites *live)
{
  gboolean map_changed = FALSE;
  gboolean skin_changed = live->skin && sm_layer_monitor_poll (live->skin);

  /* Frames take turns, so that the cost of a poll does not grow with their number. When one has
   * changed, others may have too. */
  if (live->frames->len > 0)
    map_changed = sm_layer_monitor_poll (frame_at (live, live->turn++ % live->frames->len));
  for (guint i = 0; map_changed && i < live->frames->len; i++)
    sm_layer_monitor_poll (frame_at (live, i));

  if (map_changed)
    load_map (live);
  if (map_changed || skin_changed)
    dress (live);

  return map_changed || skin_changed;
}

void
sm_live_sprites_doubt (SmLiveSprites *live)
{
  for (guint i = 0; i < live->frames->len; i++)
    sm_layer_monitor_doubt (frame_at (live, i));
  if (live->skin)
    sm_layer_monitor_doubt (live->skin);
}

void
sm_live_sprites_set_grid (SmLiveSprites *live, const SmSheet *grid)
{
  if (! live->map)
    return;

  remember_grid (live, *grid);
  live->settings.lookup.frame_width = live->settings.lookup.frame_height = 0;
  live->settings.frame_count = 0;
  live->settings.fps = 0;
  load_map (live);
  dress (live);
}

static SmRaster *
make_figures (const SmLiveSprites *live, GError **error)
{
  g_autoptr (SmRaster) opaque =
      sm_raster_new (live->lookup.skin_size[0], live->lookup.skin_size[1], SM_DEPTH_U8, error);

  if (! opaque)
    return NULL;

  memset (opaque->data, 255, sm_raster_size (opaque));

  return sm_plan_run (live->plan, opaque, error);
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
        live->figures = make_figures (live, error);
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
    live->trace =
        sm_trace_new (live->plan, &live->lookup, live->map->width, live->map->height, NULL);
  if (! live->trace)
    return FALSE;

  x = MIN (x * downscale + downscale / 2, live->map->width - 1);
  y = MIN (y * downscale + downscale / 2, live->map->height - 1);
  texel = live->trace->texels[y * live->map->width + x];
  *column = texel % live->trace->skin_width;
  *row = texel / live->trace->skin_width;

  return texel != SM_NO_TEXEL;
}

SmLiveSprites *
sm_live_sprites_new (void)
{
  SmLiveSprites *live = g_new0 (SmLiveSprites, 1);

  live->frames = g_ptr_array_new ();

  return live;
}

void
sm_live_sprites_free (SmLiveSprites *live)
{
  forget_plan (live);
  g_clear_pointer (&live->sprites, sm_raster_unref);
  g_clear_pointer (&live->map, sm_raster_unref);
  g_clear_pointer (&live->skin, sm_layer_monitor_free);
  g_clear_pointer (&live->report, sm_report_free);
  g_clear_error (&live->error);
  g_clear_error (&live->map_error);
  g_ptr_array_unref (live->frames);
  g_free (live);
}
