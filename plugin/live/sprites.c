/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/live/sprites.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/document/maker.h"
#include "core/dress/dress.h"
#include "core/dress/dye-bath.h"
#include "core/dress/flat-passes.h"
#include "core/dress/layout-check.h"
#include "core/lookup/plan/find-skin.h"
#include "plugin/gimp/documents/skin-mark.h"
#include "plugin/gimp/documents/older-skin.h"
#include "plugin/gimp/pixels/layers.h"
#include "plugin/gimp/pixels/pixels.h"
#include "plugin/live/grid-memory.h"

/* The share of a wait that goes into reading the frames, and not into dressing them. */
#define READING_SHARE 0.6

/* A shorter wait passes for none, and a bar would only flicker. */
#define PATIENCE (G_TIME_SPAN_SECOND / 3)

/* The map's pixels in the largest sheet that is surveyed whole, or dressed whole for its palette,
 * while one clip plays. One of 16 bits is then still a single block, drawn on another thread. */
#define MAX_WHOLE_PIXELS (8 << 20)

/* Each takes more work than the one before. */
typedef enum
{
  CHANGED_SKIN,
  CHANGED_BAND,
  CHANGED_MAP,
} Change;

/* The grid as the caller gave it, else as the artist last set it, else as recorded or guessed. */
static gboolean
settle_grid (SmLiveSprites *live, const SmCharacter *whole, GError **error)
{
  const SmLiveSettings  *settings = &live->settings;
  const SmLookupOptions *options = &settings->inputs.options.lookup;
  const SmSheet         *recorded = &whole->record->sheet;
  g_autoptr (SmPasses)   passes = sm_character_open (whole, NULL, NULL, NULL);
  SmSource              *map = sm_passes_piece (passes, 0)->surface.map;
  SmSheet               *sheet = &live->sheet;
  SmRaster               size = { .width = map->width, .height = map->height };

  *sheet = (SmSheet) { .frame_width = options->frame_width,
                       .frame_height = options->frame_height,
                       .frame_count = settings->frame_count,
                       .supersample = options->downscale,
                       .fps = settings->fps };
  sm_grid_recall (&live->map->place, recorded, sheet);
  if (settings->inputs.picked.each_layer || whole->pictures)
    {
      sheet->frame_width = whole->pictures ? recorded->frame_width : map->width;
      sheet->frame_height = whole->pictures ? recorded->frame_height : map->height;
      sheet->frame_count = whole->pictures ? recorded->frame_count : 1;
    }

  if (sheet->frame_width && sheet->frame_height && sheet->frame_count)
    sm_grid_complete (sheet, &size);
  else if (sm_source_fetch (map, 0, map->height, error))
    sm_grid_complete (sheet, map->pixels);
  else
    return FALSE;

  return TRUE;
}

/* A character lays out its own frames. */
static void
take_own_grid (SmLiveSprites *live)
{
  live->sheet = live->record->sheet;
  if (live->settings.fps > 0)
    live->sheet.fps = live->settings.fps;
}

/* Clips count the cells of the recorded grid, so they mean nothing on another. */
static gboolean
has_clips (const SmRecord *record, const SmSheet *sheet)
{
  return record->clips->len > 0 && sm_record_clips_fit (record, sheet->frame_count) &&
         record->sheet.frame_width == sheet->frame_width &&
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
  if (settings->fps > 0 || live->sheet.fps != live->record->sheet.fps)
    live->playlist.fps = live->sheet.fps;

  return found || settings->by_clip;
}

static gboolean
is_small (const SmSheet *sheet)
{
  return (gint64) sheet->width * sheet->height <= MAX_WHOLE_PIXELS;
}

/* The plain style chooses its palette from all the sprites, so then the band is the whole sheet. */
static SmRect
choose_band (const SmLiveSprites *live)
{
  const SmSheet *sheet = &live->sheet;
  SmLook         look = sm_style_settle (&live->settings.inputs.options.style, live->record);
  SmRect         band = sm_playlist_band (&live->playlist, sheet);

  if (live->map->character || look.pixel_art || ! (look.colors || look.palette) ||
      band.height == sheet->height)
    return band;
  if (is_small (sheet))
    return (SmRect) { 0, 0, sheet->width, sheet->height };

  sm_report_note (live->map_report, _ ("The sheet is large, so the colors are chosen for this clip "
                                       "alone. Apply Skin may choose others."));

  return band;
}

/* Filtering and mending are tuned to the whole sheet, as in Apply Skin. Takes @taken. */
static void
inspect_whole (SmLiveSprites *live, SmCharacter *taken, const SmPipelineOptions *options)
{
  g_autoptr (SmCharacter) whole = taken;
  g_autoptr (SmPipeline)  pipeline = NULL;

  if (whole->maker || live->inspection || live->band.height == live->sheet.height ||
      ! is_small (&live->sheet) ||
      (sm_style_settle (&options->style, live->record).pixel_art &&
       live->record->addressing.encoding != SM_ENCODING_UNKNOWN))
    return;

  pipeline = sm_pipeline_new (g_steal_pointer (&whole), options, NULL, NULL, NULL, NULL);
  if (pipeline)
    live->inspection = g_memdup2 (&pipeline->inspection, sizeof (SmInspection));
}

/* The rows that play, in memory. */
static SmCharacter *
read_band (SmLiveSprites           *live,
           const SmPipelineOptions *options,
           const SmProgress        *progress,
           GError                 **error)
{
  g_autoptr (SmCharacter) whole =
      sm_sheet_monitor_open (live->map, options->lookup.downscale, live->map_report, error);
  SmCharacter *band;

  if (! whole)
    return NULL;

  live->record = g_steal_pointer (&whole->record);
  whole->record = sm_record_copy (live->record);
  if (whole->maker)
    take_own_grid (live);
  if ((! whole->maker && ! settle_grid (live, whole, error)) || ! settle_playlist (live, error))
    return NULL;

  whole->record->sheet = live->sheet;
  if (! has_clips (live->record, &live->sheet))
    g_ptr_array_set_size (whole->record->clips, 0);

  live->band = choose_band (live);
  if (! sm_sheet_monitor_focus (live->map, whole, &live->band, live->map_report, error))
    return NULL;

  band = sm_character_hold (whole, &live->band, MAX (live->sheet.supersample, 1), progress, error);
  if (band)
    inspect_whole (live, g_steal_pointer (&whole), options);

  return band;
}

static gboolean
keep_shadow (gpointer sheet, SmBlock *block, gint piece, GError **error)
{
  g_autoptr (SmRaster) shadow = sm_block_draw_shadow (block, error);

  return shadow && sm_collect_rows (sheet, block->rect.y, shadow, error);
}

static void
open_pipeline (SmLiveSprites *live, GError **error)
{
  SmPipelineOptions options = live->settings.inputs.options;
  SmProgressPart    part;
  SmCharacter      *playing;

  options.lookup.frame_width = options.lookup.frame_height = 0;
  playing = read_band (live, &options,
                       sm_progress_part (&part, &live->wait.progress, 0, READING_SHARE), error);
  sm_sheet_monitor_close (live->map);
  live->pipeline =
      playing ? sm_pipeline_new (playing, &options, NULL, live->map_report, NULL, error) : NULL;
  if (! live->pipeline)
    return;

  if (live->inspection)
    live->pipeline->inspection = *live->inspection;

  /* Every stroke makes another skin. */
  live->pipeline->n_skins = G_MAXUINT;
  if (live->pipeline->has_shadow)
    live->shadow = sm_raster_new (live->pipeline->cells.width, live->pipeline->cells.height,
                                  SM_DEPTH_U8, error);
  if (live->shadow)
    sm_dress (live->pipeline, NULL, 0, &(SmSink) { .visit = keep_shadow, .data = live->shadow },
              NULL, error);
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

static SmRaster *
crop_skin (const SmLiveSprites *live, GError **error)
{
  SmRect rect = live->skin->bounds;

  if (live->skin->home.in_character && sm_drawable_exists (live->skin->drawable))
    return sm_skin_complete_older (live->skin->drawable, &rect, live->pipeline->character->maker,
                                   live->skin->pixels, error);

  if (live->skin->kind != SM_MONITOR_LAYER ||
      live->settings.inputs.options.lookup.skin_bounds != SM_SKIN_BOUNDS_AUTO || rect.x != 0 ||
      rect.y != 0 || rect.width != gimp_image_get_width (live->skin->image) ||
      rect.height != gimp_image_get_height (live->skin->image))
    return sm_raster_ref (live->skin->pixels);

  return sm_lookup_find_skin (&live->pipeline->inspection, &live->pipeline->options,
                              live->skin->pixels, &rect, live->report, error);
}

JsonObject *
sm_live_sprites_get_variant (const SmLiveSprites *live)
{
  const SmMaker *maker = live->pipeline ? live->pipeline->character->maker : NULL;

  return maker && live->variant
             ? sm_json_object (sm_json_object (maker->blueprint->recipe, "variants"), live->variant)
             : NULL;
}

static gboolean
dye (const SmLiveSprites *live, SmCostume *costume, GError **error)
{
  JsonObject           *variant = sm_live_sprites_get_variant (live);
  g_autoptr (SmDyeBath) bath = variant ? sm_dye_bath_new () : NULL;

  return ! variant || sm_dye_bath_dye (bath, costume, variant, live->pipeline, error);
}

/* Settles the lookup and the report. */
static SmCostume *
fit_skin (SmLiveSprites *live, GError **error)
{
  g_autoptr (SmRaster) skin = NULL;
  g_autofree gchar    *mark = NULL;
  SmCostume           *costume;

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

  skin = crop_skin (live, error);
  if (! skin || ! sm_pipeline_complete_skin (live->pipeline, &skin, live->report, error))
    return NULL;

  costume = sm_pipeline_fit (live->pipeline, skin, NULL);
  if (! sm_lookup_equal (&costume->lookup, &live->lookup))
    forget_lookup (live);
  live->lookup = costume->lookup;
  sm_report_merge (live->report, live->map_report, NULL);
  mark = sm_image_get_skin_mark (live->skin->image);
  if (! live->skin->home.in_character)
    sm_pipeline_check_layout (live->pipeline, skin, mark, live->report);
  sm_report_merge (live->report, costume->report, NULL);
  if (! dye (live, costume, error))
    g_clear_pointer (&costume, sm_costume_free);

  return costume;
}

/* Either @sprites or @error is set. */
static void
keep_outcome (SmLiveSprites *live, const SmRaster *sprites, const GError *error)
{
  g_clear_pointer (&live->sprites, sm_raster_unref);
  g_clear_error (&live->error);

  if (sprites)
    live->sprites = sm_pixels_to_srgb (sprites, NULL, SM_DEPTH_U8, &live->error);
  else
    live->error = g_error_copy (error);
}

static void
dress (SmLiveSprites *live, Change change)
{
  gboolean              stale = change >= CHANGED_BAND;
  g_autoptr (GError)    error = NULL;
  g_autoptr (SmCostume) costume = NULL;
  g_autoptr (SmRaster)  sprites = NULL;
  gdouble               start = stale ? READING_SHARE : 0;
  SmProgressPart        part;

  sm_redresser_cancel (&live->redresser);
  sm_wait_begin (&live->wait, _ ("Reading the frames for Live Preview"), PATIENCE);
  if (change == CHANGED_MAP)
    g_clear_pointer (&live->inspection, g_free);
  if (stale)
    {
      forget_map (live);
      live->map_report = sm_report_new ();
      open_pipeline (live, &live->map_error);
    }

  costume = fit_skin (live, &error);
  if (costume)
    {
      sprites = sm_dress_in_memory (
          live->pipeline, costume, FALSE,
          sm_progress_part (&part, &live->wait.progress, start, 1 - start), &error);
      sm_report_merge (live->report, costume->report, NULL);
    }
  sm_wait_end (&live->wait);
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

/* A style takes a while, so it is drawn on another thread if all that plays is one block. Returns
 * FALSE where it is not, or cannot be. */
static gboolean
start_redressing (SmLiveSprites *live)
{
  g_autoptr (GArray)    areas = sm_pipeline_divide (live->pipeline);
  g_autoptr (SmCostume) costume =
      areas->len == 1 && ! sm_look_is_plain (&live->pipeline->look) ? fit_skin (live, NULL) : NULL;
  SmBlock *block =
      costume ? sm_pipeline_open (live->pipeline, NULL, SM_ALL_WORN, NULL, NULL) : NULL;
  g_autoptr (SmDresser) dresser =
      block ? sm_block_compile (block, &costume->lookup, NULL, NULL) : NULL;

  if (! dresser)
    return FALSE;

  sm_tally_report (&dresser->tally, live->report);
  sm_redresser_request (&live->redresser, dresser, g_steal_pointer (&costume));

  return TRUE;
}

/* A character's group of skins stands for the one that it shows. */
static GimpDrawable *
find_skin (const SmLiveSprites *live)
{
  GimpDrawable *skin = live->settings.inputs.picked.skin;
  GimpDrawable *shown =
      live->follows_skins && sm_drawable_exists (skin) ? sm_skins_get_shown (skin) : NULL;

  return shown ? shown : skin;
}

static void
watch_skin (SmLiveSprites *live)
{
  const SmInputs    *settings = &live->settings.inputs;
  const SmMapPlace  *map = &live->map->place;
  GimpDrawable      *skin = find_skin (live);
  gboolean           same = live->skin && live->skin->drawable == skin;
  GimpImage         *image;
  gboolean           with_map, is_owned;
  SmLayerMonitorKind kind = SM_MONITOR_CANVAS;
  SmSkinHome         home = { 0 };

  if (! skin)
    {
      g_clear_pointer (&live->skin, sm_layer_monitor_free);
      return;
    }

  image = same ? live->skin->image : gimp_item_get_image (GIMP_ITEM (skin));
  with_map = map->image == image;
  is_owned = sm_character_owns_skin (skin, skin);
  if (! is_owned &&
      (settings->follow == SM_FOLLOW_IMAGE || (settings->follow == SM_FOLLOW_AUTO && ! with_map)))
    kind = SM_MONITOR_IMAGE;
  else if (is_owned || settings->options.lookup.skin_bounds == SM_SKIN_BOUNDS_LAYER ||
           (settings->options.lookup.skin_bounds == SM_SKIN_BOUNDS_AUTO && with_map))
    kind = SM_MONITOR_LAYER;

  if (kind == SM_MONITOR_LAYER &&
      (settings->options.lookup.skin_bounds == SM_SKIN_BOUNDS_AUTO || is_owned) &&
      settings->picked.map && sm_drawable_exists (settings->picked.map))
    home = sm_skin_home_find (settings->picked.map, skin);

  if (same && live->skin->kind == kind && memcmp (&live->skin->home, &home, sizeof home) == 0)
    return;

  g_clear_pointer (&live->skin, sm_layer_monitor_free);
  live->skin = sm_layer_monitor_new_for_skin (skin, kind, &home);
}

void
sm_live_sprites_configure (SmLiveSprites *live, const SmLiveSettings *settings)
{
  GimpDrawable *skin = settings->inputs.picked.skin;

  live->settings = *settings;
  live->settings.clip = g_intern_string (settings->clip);
  live->settings.direction = g_intern_string (settings->direction);
  live->follows_skins = sm_character_owns_skin (skin, skin) &&
                        skin == sm_character_get_skins (sm_drawable_find_character (skin));
  sm_sheet_monitor_watch (live->map, &settings->inputs);
  watch_skin (live);
  dress (live, CHANGED_MAP);
}

gboolean
sm_live_sprites_poll (SmLiveSprites *live)
{
  gboolean map_changed = sm_sheet_monitor_poll (live->map);
  gboolean skin_changed = live->follows_skins && find_skin (live) != live->skin->drawable;

  /* A change of the recipe may have grown the skin. */
  if (skin_changed || (map_changed && live->map->character))
    watch_skin (live);
  skin_changed |= live->skin && sm_layer_monitor_poll (live->skin);

  if (! map_changed && skin_changed && live->sprites && start_redressing (live))
    return FALSE;

  if (map_changed || skin_changed)
    dress (live, map_changed ? CHANGED_MAP : CHANGED_SKIN);

  return map_changed || skin_changed;
}

void
sm_live_sprites_catch_up (SmLiveSprites *live, gboolean recipe)
{
  if (live->skin)
    {
      sm_layer_monitor_doubt (live->skin);
      sm_layer_monitor_poll (live->skin);
    }
  dress (live, recipe ? CHANGED_MAP : CHANGED_SKIN);
}

void
sm_live_sprites_doubt (SmLiveSprites *live)
{
  live->map->doubted = TRUE;
  if (live->skin)
    sm_layer_monitor_doubt (live->skin);
}

void
sm_live_sprites_set_grid (SmLiveSprites *live, const SmSheet *grid)
{
  if (! live->pipeline || live->map->character)
    return;

  sm_grid_remember (&live->map->place, grid);
  live->settings.inputs.options.lookup.frame_width = 0;
  live->settings.inputs.options.lookup.frame_height = 0;
  live->settings.frame_count = 0;
  live->settings.fps = 0;
  dress (live, CHANGED_MAP);
}

void
sm_live_sprites_choose (SmLiveSprites *live, const gchar *clip, const gchar *direction)
{
  SmRect band;

  live->settings.clip = g_intern_string (clip);
  live->settings.direction = g_intern_string (direction);
  if (! live->pipeline || ! settle_playlist (live, NULL))
    return;

  band = choose_band (live);
  if (band.y != live->band.y || band.height != live->band.height)
    dress (live, CHANGED_BAND);
}

SmLiveSprites *
sm_live_sprites_new (void)
{
  SmLiveSprites *live = g_new0 (SmLiveSprites, 1);

  live->map = sm_sheet_monitor_new ();
  live->redresser = (SmRedresser) { .take = on_redressed, .data = live };

  return live;
}

void
sm_live_sprites_free (SmLiveSprites *live)
{
  sm_redresser_cancel (&live->redresser);
  forget_map (live);
  g_clear_pointer (&live->sprites, sm_raster_unref);
  g_clear_pointer (&live->skin, sm_layer_monitor_free);
  g_clear_pointer (&live->report, sm_report_free);
  g_clear_error (&live->error);
  g_free (live->inspection);
  sm_sheet_monitor_free (live->map);
  g_free (live);
}
