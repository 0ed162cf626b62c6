/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/live/sprites.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/paint/template.h"
#include "plugin/gimp/choose.h"
#include "plugin/gimp/layers.h"
#include "plugin/gimp/parasites.h"
#include "plugin/gimp/pixels.h"

/* For sprites that record no rate. */
#define DEFAULT_FPS 12

static SmWatch *
frame_at (const SmScene *scene, guint index)
{
  return scene->frames->pdata[index];
}

/* The grid is kept on the image: a parasite on the layer would be a step in the artist's history.
 */
static gchar *
grid_parasite_name (const SmScene *scene)
{
  return g_strdup_printf ("skinmap-grid-%u", frame_at (scene, 0)->tattoo);
}

static SmSheet
recall_grid (const SmScene *scene)
{
  g_autofree gchar *name = grid_parasite_name (scene);
  g_autofree gchar *record = sm_image_stored_text (frame_at (scene, 0)->image, name);
  SmSheet           grid;

  sm_sheet_parse (record, frame_at (scene, 0)->bounds.width, frame_at (scene, 0)->bounds.height,
                  &grid);

  return grid;
}

static void
remember_grid (const SmScene *scene, SmSheet grid)
{
  g_autofree gchar *name = grid_parasite_name (scene);
  g_autofree gchar *record = NULL;

  grid.width = frame_at (scene, 0)->bounds.width;
  grid.height = frame_at (scene, 0)->bounds.height;
  record = sm_sheet_to_string (&grid);
  sm_image_store_text (frame_at (scene, 0)->image, name, record);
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
  const SmWatch *const *watches = (const SmWatch *const *) frames->pdata;
  GeglRectangle         all = { 0 };
  gint                  downscale = MAX (sheet->supersample, 1);
  SmRaster             *map;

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
gather_map (SmScene *scene, GError **error)
{
  const SmSceneSettings *settings = &scene->settings;
  g_autoptr (GPtrArray)  present = g_ptr_array_new ();
  SmSheet                remembered, recorded;

  if (scene->frames->len == 0)
    {
      sm_fail (error, SM_ERROR_INPUT, _ ("Choose a placement map."));
      return NULL;
    }

  for (guint i = 0; i < scene->frames->len; i++)
    if (frame_at (scene, i)->pixels)
      g_ptr_array_add (present, frame_at (scene, i));

  if (present->len == 0)
    {
      g_propagate_error (error, g_error_copy (frame_at (scene, 0)->error));
      return NULL;
    }

  scene->sheet = (SmSheet) { .frame_width = settings->lookup.frame_width,
                             .frame_height = settings->lookup.frame_height,
                             .frame_count = settings->frame_count,
                             .supersample = settings->lookup.downscale,
                             .fps = settings->fps };
  remembered = recall_grid (scene);
  sm_drawable_get_sheet (frame_at (scene, 0)->drawable, &recorded);
  fall_back (&scene->sheet, &remembered);
  fall_back (&scene->sheet, &recorded);
  fall_back (&scene->sheet, &(SmSheet) { .fps = DEFAULT_FPS });

  return settings->each_layer ? stack_frames (present, &scene->sheet, error)
                              : sm_raster_ref (frame_at (scene, 0)->pixels);
}

static SmLookupOptions
settled_options (const SmScene *scene)
{
  SmLookupOptions options = scene->settings.lookup;

  options.frame_width = options.frame_height = 0;
  sm_lookup_options_adopt (&options, &scene->sheet);

  return options;
}

static void
forget_plan (SmScene *scene)
{
  g_clear_pointer (&scene->plan, sm_plan_free);
  g_clear_pointer (&scene->trace, sm_trace_free);
  g_clear_pointer (&scene->figures, sm_raster_unref);
}

static void
load_map (SmScene *scene)
{
  g_autoptr (SmSurvey) survey = NULL;
  SmLookupOptions      options;

  forget_plan (scene);
  g_clear_pointer (&scene->map, sm_raster_unref);
  g_clear_error (&scene->map_error);
  scene->map = gather_map (scene, &scene->map_error);
  if (! scene->map)
    return;

  sm_grid_complete (&scene->sheet, scene->map);
  options = settled_options (scene);
  survey = sm_survey_new_for_raster (scene->map);
  sm_inspect (survey, &options, &scene->inspection);
}

static SmRaster *
crop_skin (const SmScene *scene, const SmLookupOptions *options, GError **error)
{
  SmRect rect = scene->skin->bounds;

  if (scene->skin->kind != SM_WATCH_LAYER || options->skin_bounds != SM_SKIN_BOUNDS_AUTO ||
      rect.width != gimp_image_get_width (scene->skin->image) ||
      rect.height != gimp_image_get_height (scene->skin->image))
    return sm_raster_ref (scene->skin->pixels);

  return sm_lookup_find_skin (&scene->inspection, options, scene->skin->pixels, &rect,
                              scene->report, error);
}

static SmRaster *
make_sprites (SmScene *scene, GError **error)
{
  SmLookupOptions      options = settled_options (scene);
  g_autoptr (SmRaster) skin = crop_skin (scene, &options, error);
  g_autoptr (SmRaster) result = NULL;

  if (! skin || ! sm_check_skin_size (scene->skin->name, skin->width, skin->height, error))
    return NULL;

  sm_inspection_warn (&scene->inspection, FALSE, scene->report);
  sm_lookup_resolve (&scene->lookup, &scene->inspection, &options, skin, scene->report, NULL);
  if (! scene->plan || ! sm_plan_serves (scene->plan, &scene->lookup))
    {
      g_autoptr (SmSource) map = sm_source_new_for_raster (scene->map);

      forget_plan (scene);
      scene->plan = sm_plan_compile (&scene->lookup, map, NULL, NULL, NULL, error);
    }
  result = scene->plan ? sm_plan_run (scene->plan, skin, error) : NULL;

  return result ? sm_pixels_to_srgb (result, scene->skin->space, SM_DEPTH_U8, error) : NULL;
}

static void
dress (SmScene *scene)
{
  g_clear_pointer (&scene->sprites, sm_raster_unref);
  g_clear_pointer (&scene->report, sm_report_free);
  g_clear_error (&scene->error);
  scene->report = sm_report_new ();

  if (scene->map_error)
    scene->error = g_error_copy (scene->map_error);
  else if (! scene->skin)
    sm_fail (&scene->error, SM_ERROR_INPUT, _ ("Choose a skin. Skin Template starts a new one."));
  else if (scene->skin->error)
    scene->error = g_error_copy (scene->skin->error);
  else
    scene->sprites = make_sprites (scene, &scene->error);
}

static GPtrArray *
list_frames (const SmSceneSettings *settings)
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
watch_frames (SmScene *scene)
{
  g_autoptr (GPtrArray) layers = list_frames (&scene->settings);
  g_autoptr (GPtrArray) old = g_steal_pointer (&scene->frames);

  scene->frames = g_ptr_array_new_with_free_func ((GDestroyNotify) sm_watch_free);
  for (guint i = 0; i < layers->len; i++)
    {
      guint found = 0;

      while (found < old->len && ((SmWatch *) old->pdata[found])->drawable != layers->pdata[i])
        found++;

      g_ptr_array_add (scene->frames, found < old->len
                                          ? g_ptr_array_steal_index (old, found)
                                          : sm_watch_new (layers->pdata[i], SM_WATCH_STORED));
    }
}

static void
watch_skin (SmScene *scene)
{
  const SmSceneSettings *settings = &scene->settings;
  gboolean               same = scene->skin && scene->skin->drawable == settings->skin;
  GimpImage             *image;
  gboolean               with_map;
  SmWatchKind            kind = SM_WATCH_CANVAS;

  if (! settings->skin)
    {
      g_clear_pointer (&scene->skin, sm_watch_free);
      return;
    }

  image = same ? scene->skin->image : gimp_item_get_image (GIMP_ITEM (settings->skin));
  with_map = scene->frames->len > 0 && frame_at (scene, 0)->image == image;
  if (settings->follow == SM_FOLLOW_IMAGE || (settings->follow == SM_FOLLOW_AUTO && ! with_map))
    kind = SM_WATCH_IMAGE;
  else if (settings->lookup.skin_bounds == SM_SKIN_BOUNDS_LAYER ||
           (settings->lookup.skin_bounds == SM_SKIN_BOUNDS_AUTO && with_map))
    kind = SM_WATCH_LAYER;

  if (same && scene->skin->kind == kind)
    return;

  g_clear_pointer (&scene->skin, sm_watch_free);
  scene->skin = sm_watch_new (settings->skin, kind);
}

void
sm_scene_configure (SmScene *scene, const SmSceneSettings *settings)
{
  scene->settings = *settings;
  watch_frames (scene);
  watch_skin (scene);
  load_map (scene);
  dress (scene);
}

gboolean
sm_scene_poll (SmScene *scene)
{
  gboolean map_changed = FALSE;
  gboolean skin_changed = scene->skin && sm_watch_poll (scene->skin);

  /* Frames take turns, so that the cost of a poll does not grow with their number. When one has
   * changed, others may have too. */
  if (scene->frames->len > 0)
    map_changed = sm_watch_poll (frame_at (scene, scene->turn++ % scene->frames->len));
  for (guint i = 0; map_changed && i < scene->frames->len; i++)
    sm_watch_poll (frame_at (scene, i));

  if (map_changed)
    load_map (scene);
  if (map_changed || skin_changed)
    dress (scene);

  return map_changed || skin_changed;
}

void
sm_scene_doubt (SmScene *scene)
{
  for (guint i = 0; i < scene->frames->len; i++)
    sm_watch_doubt (frame_at (scene, i));
  if (scene->skin)
    sm_watch_doubt (scene->skin);
}

void
sm_scene_set_grid (SmScene *scene, const SmSheet *grid)
{
  if (! scene->map)
    return;

  remember_grid (scene, *grid);
  scene->settings.lookup.frame_width = scene->settings.lookup.frame_height = 0;
  scene->settings.frame_count = 0;
  scene->settings.fps = 0;
  load_map (scene);
  dress (scene);
}

static SmRaster *
make_figures (const SmScene *scene, GError **error)
{
  g_autoptr (SmRaster) opaque =
      sm_raster_new (scene->lookup.skin_size[0], scene->lookup.skin_size[1], SM_DEPTH_U8, error);

  if (! opaque)
    return NULL;

  memset (opaque->data, 255, sm_raster_size (opaque));

  return sm_plan_run (scene->plan, opaque, error);
}

SmRaster *
sm_scene_get_frame (SmScene *scene, gint frame, gboolean ghost, GError **error)
{
  SmRect               rect = sm_grid_frame (&scene->sheet, frame, scene->lookup.downscale);
  g_autoptr (SmRaster) sprite = sm_raster_crop (scene->sprites, &rect, error);
  g_autoptr (SmRaster) figure = NULL;

  if (sprite && ghost)
    {
      if (! scene->figures)
        scene->figures = make_figures (scene, error);
      figure = scene->figures ? sm_raster_crop (scene->figures, &rect, error) : NULL;
      if (! figure)
        return NULL;

      sm_template_add_ghost (sprite, figure);
    }

  return g_steal_pointer (&sprite);
}

gboolean
sm_scene_find_texel (SmScene *scene, gint x, gint y, gint *column, gint *row)
{
  gint downscale = scene->lookup.downscale;
  gint texel;

  if (! scene->sprites)
    return FALSE;
  if (! scene->trace)
    scene->trace =
        sm_trace_new (scene->plan, &scene->lookup, scene->map->width, scene->map->height, NULL);
  if (! scene->trace)
    return FALSE;

  x = MIN (x * downscale + downscale / 2, scene->map->width - 1);
  y = MIN (y * downscale + downscale / 2, scene->map->height - 1);
  texel = scene->trace->texels[y * scene->map->width + x];
  *column = texel % scene->trace->skin_width;
  *row = texel / scene->trace->skin_width;

  return texel != SM_NO_TEXEL;
}

SmScene *
sm_scene_new (void)
{
  SmScene *scene = g_new0 (SmScene, 1);

  scene->frames = g_ptr_array_new ();

  return scene;
}

void
sm_scene_free (SmScene *scene)
{
  forget_plan (scene);
  g_clear_pointer (&scene->sprites, sm_raster_unref);
  g_clear_pointer (&scene->map, sm_raster_unref);
  g_clear_pointer (&scene->skin, sm_watch_free);
  g_clear_pointer (&scene->report, sm_report_free);
  g_clear_error (&scene->error);
  g_clear_error (&scene->map_error);
  g_ptr_array_unref (scene->frames);
  g_free (scene);
}
