/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/gimp/inputs/painting.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/dress/dress.h"
#include "core/paint/strokes.h"
#include "plugin/gimp/documents/roles.h"
#include "plugin/gimp/pixels/layers.h"
#include "plugin/gimp/documents/character-layers.h"

void
sm_painting_clear (SmPainting *painting)
{
  g_clear_pointer (&painting->record, sm_sprite_record_free);
}

static gboolean
shares_image (gpointer item, gpointer other)
{
  return gimp_item_get_image (item) == gimp_item_get_image (other);
}

static gboolean
is_shown (GimpItem *item)
{
  while (item && gimp_item_get_visible (item))
    item = gimp_item_get_parent (item);

  return item == NULL;
}

/* The first that shows, from the painting down. In the map's image, strokes over no sprite that
 * shows lie over the map. */
static GimpDrawable *
find_sprite (GimpDrawable *painting, GimpDrawable *map)
{
  g_autoptr (GPtrArray) layers = sm_image_list_layers (gimp_item_get_image (GIMP_ITEM (painting)));
  GimpDrawable         *hidden = NULL;
  guint                 first = layers->len;

  g_ptr_array_find (layers, painting, &first);
  for (guint i = first; i < layers->len; i++)
    {
      GimpDrawable *layer = layers->pdata[i];

      if (GIMP_IS_GROUP_LAYER (layer) || ! sm_drawable_is_result (layer))
        continue;
      if (layer == painting || is_shown (GIMP_ITEM (layer)))
        return layer;
      if (! hidden)
        hidden = layer;
    }

  return shares_image (painting, map) ? NULL : hidden;
}

/* The frame that the sprite records, or else the one whose name it has; or -1. */
static gint
find_frame (const SmPainting *painting, const GPtrArray *frames)
{
  g_autofree gchar *wanted =
      painting->sprite ? gimp_item_get_name (GIMP_ITEM (painting->sprite)) : NULL;

  for (guint i = 0; painting->record && i < frames->len; i++)
    if (gimp_item_get_tattoo (frames->pdata[i]) == painting->record->frame)
      return i;

  for (guint i = 0; wanted && i < frames->len; i++)
    {
      g_autofree gchar *name = gimp_item_get_name (frames->pdata[i]);

      if (g_str_equal (name, wanted))
        return i;
    }

  return -1;
}

static SmSheetLayers *
find_layers (const SmPainting *painting, SmPicked picked, SmReport *report, GError **error)
{
  g_autoptr (SmSheetLayers) layers = NULL;
  gint                      frame;

  /* A sprite with no record is a frame's if it has that frame's name. */
  picked.each_layer = painting->record ? painting->record->each_layer : painting->sprite != NULL;
  if (picked.each_layer && ! painting->record)
    {
      g_autoptr (SmSheetLayers) all = sm_sheet_layers_find (&picked, NULL, NULL);

      picked.each_layer = all && find_frame (painting, all->frames) >= 0;
    }

  layers = sm_sheet_layers_find (&picked, report, error);
  if (! layers)
    return NULL;

  frame = find_frame (painting, layers->frames);
  if (frame < 0 && layers->frames->len > 1 && painting->sprite)
    {
      sm_fail (error, SM_ERROR_INPUT,
               _ ("The map has no frame that this sprite was made from. Choose its map, or apply "
                  "the skin again."));
      sm_drawable_prefix_error (painting->sprite, error);
      return NULL;
    }

  sm_sheet_layers_keep_frame (layers, MAX (frame, 0));
  if (painting->record && frame >= 0)
    sm_sprite_record_wear (painting->record, layers);

  return g_steal_pointer (&layers);
}

static SmCharacter *
read_character (const SmPainting *painting,
                const SmInputs   *inputs,
                GimpDrawable     *shading,
                SmReport         *report,
                GError          **error)
{
  g_autoptr (SmSheetLayers) layers = NULL;

  if (sm_drawable_find_character (inputs->picked.map))
    return sm_inputs_read_character (inputs, SM_JOIN_COLUMN, report, error);

  layers = find_layers (painting, (SmPicked) { inputs->picked.map, inputs->picked.skin, shading },
                        report, error);

  return layers ? sm_sheet_layers_read (layers, SM_JOIN_COLUMN, inputs->options.lookup.downscale,
                                        NULL, report, error)
                : NULL;
}

/* Whether the record is of use with this map. An image may hold several maps, each with its sprite.
 */
static gboolean
fits_record (const SmPainting *painting, const SmInputs *inputs)
{
  const SmSpriteRecord     *record = painting->record;
  g_autoptr (SmSheetLayers) layers = find_layers (painting, inputs->picked, NULL, NULL);
  GimpDrawable             *frame = layers ? layers->frames->pdata[0] : NULL;
  gint                      downscale = inputs->options.lookup.downscale;

  if (! frame)
    return TRUE;

  return record->place.width > 0 && record->place.height > 0 &&
         gimp_drawable_get_width (frame) == record->map_width &&
         gimp_drawable_get_height (frame) == record->map_height &&
         (downscale == 0 || sm_result_size (record->map_width, downscale) == record->place.width) &&
         (painting->sprite == painting->layer || ! shares_image (frame, painting->sprite) ||
          gimp_item_get_tattoo (GIMP_ITEM (frame)) == record->frame);
}

/* A painting at the size of a supersampled map turns downscaling off. */
static gboolean
locate (SmPainting *painting, SmInputs *inputs, const SmCharacter *character, GError **error)
{
  SmLookupOptions *options = &inputs->options.lookup;
  gboolean         with_map = shares_image (painting->layer, inputs->picked.map);
  SmRect           layer = sm_drawable_bounds (painting->layer);
  SmRect           size = with_map ? layer : sm_drawable_canvas (painting->layer);
  SmRect           map, shown = sm_character_get_picture (character, 0, FALSE, &map);
  SmRect origin = painting->record ? painting->record->place : with_map ? map : (SmRect) { 0 };
  gint   width = sm_result_size (map.width, options->downscale);
  gint   height = sm_result_size (map.height, options->downscale);

  if (! painting->record && (size.width != width || size.height != height))
    {
      if (! with_map && (size.width != map.width || size.height != map.height))
        {
          sm_fail (
              error, SM_ERROR_INPUT,
              _ ("Its image is %d × %d, but the sprite is %d × %d. Paint over the result of Apply "
                 "Skin."),
              size.width, size.height, width, height);
          return sm_drawable_prefix_error (painting->layer, error);
        }
      options->downscale = 1;
    }

  painting->sheet = (SmRect) { -(shown.x / options->downscale), -(shown.y / options->downscale),
                               sm_result_size (character->bounds.width, options->downscale),
                               sm_result_size (character->bounds.height, options->downscale) };
  painting->rect = painting->sheet;
  painting->rect.x += origin.x - layer.x;
  painting->rect.y += origin.y - layer.y;

  return TRUE;
}

SmCharacter *
sm_painting_open (SmPainting   *painting,
                  GimpDrawable *layer,
                  SmInputs     *inputs,
                  SmReport     *report,
                  GError      **error)
{
  g_autoptr (SmCharacter) character = NULL;

  painting->layer = layer;
  painting->sprite = find_sprite (layer, inputs->picked.map);
  painting->record = painting->sprite ? sm_sprite_record_read (painting->sprite) : NULL;
  if (painting->record &&
      (sm_drawable_find_character (inputs->picked.map) || ! fits_record (painting, inputs)))
    sm_painting_clear (painting);
  if (painting->record)
    sm_sprite_record_complete (painting->record, &inputs->options.lookup);

  character = read_character (painting, inputs, NULL, report, error);
  if (! character)
    return NULL;

  sm_lookup_options_complete (&inputs->options.lookup, character);

  return locate (painting, inputs, character, error) ? g_steal_pointer (&character) : NULL;
}

static SmPipeline *
open_styled (const SmPainting     *painting,
             const SmInputs       *inputs,
             const SmStyleOptions *style,
             GError              **error)
{
  SmCharacter *character = read_character (painting, inputs, inputs->picked.shading, NULL, error);

  return character
             ? sm_pipeline_new (character, &(SmPipelineOptions) { inputs->options.lookup, *style },
                                NULL, NULL, NULL, error)
             : NULL;
}

/* The sprite as Apply Skin made it. It may be NULL with no error. */
static SmRaster *
recall_sprite (const SmPainting *painting,
               const SmInputs   *inputs,
               const SmProgress *progress,
               GError          **error)
{
  gboolean             is_skin = FALSE;
  g_autoptr (SmRaster) kept =
      painting->record ? sm_sprite_record_unpack (painting->record, &is_skin) : NULL;
  g_autoptr (SmPipeline) pipeline = NULL;
  g_autoptr (SmCostume)  costume = NULL;

  if (! kept || ! is_skin)
    return kept ? sm_raster_crop (kept, &painting->sheet, error) : NULL;

  pipeline = open_styled (painting, inputs, &(SmStyleOptions) { SM_STYLE_PLAIN }, error);
  costume = pipeline ? sm_pipeline_fit (pipeline, kept, NULL) : NULL;

  return costume ? sm_dress_in_memory (pipeline, costume, FALSE, progress, error) : NULL;
}

/* Clears what looks as Apply Skin would make it now. */
static gboolean
clear_styled (const SmPainting *painting,
              SmRaster         *pixels,
              const SmInputs   *inputs,
              const SmPipeline *plain,
              SmRaster         *skin,
              const SmProgress *progress,
              GError          **error)
{
  SmLook                 look = sm_style_settle (&inputs->options.style, plain->character->record);
  g_autoptr (SmPipeline) styled = NULL;

  if (sm_look_is_plain (&look) && ! inputs->picked.shading)
    return TRUE;

  styled = open_styled (painting, inputs, &inputs->options.style, error);

  return styled && sm_strokes_keep_changes (pixels, styled, skin, progress, error);
}

SmRaster *
sm_painting_keep_new (const SmPainting *painting,
                      SmRaster         *pixels,
                      const SmInputs   *inputs,
                      const SmPaintRun *run,
                      SmPipeline       *plain,
                      SmReport         *report,
                      const SmProgress *progress,
                      GError          **error)
{
  GError              *failure = NULL;
  g_autoptr (SmRaster) made = NULL;
  g_autoptr (SmRaster) seen = NULL;
  g_autoptr (SmRaster) before = NULL;

  /* An empty skin has nothing to lose, and takes the whole sprite. */
  if (! sm_strokes_are_clear (run->texels))
    made = recall_sprite (painting, inputs, progress, &failure);
  if (failure)
    {
      g_propagate_error (error, failure);
      return NULL;
    }

  /* On a layer of its own, a stroke may have the very color that the sprite has. */
  if (made && (painting->layer == painting->sprite || sm_strokes_are_on_copy (pixels, made)))
    sm_strokes_clear_same (pixels, made);

  seen = sm_raster_crop (pixels, &(SmRect) { 0, 0, pixels->width, pixels->height }, error);
  before = seen ? sm_raster_new (pixels->width, pixels->height, pixels->depth, error) : NULL;
  if (! before)
    return NULL;

  before->linear = pixels->linear;
  if (sm_paint_history_recall (run, before))
    {
      sm_strokes_clear_same (pixels, before);
      return g_steal_pointer (&seen);
    }

  if (! made && painting->layer == painting->sprite && ! sm_strokes_are_clear (run->texels))
    sm_report_warn (
        report,
        _ ("This sprite does not record how it looked, so all that differs from the skin was "
           "taken for strokes. If the skin has changed since, undo this and apply the skin "
           "again."));

  return (made || clear_styled (painting, pixels, inputs, plain, run->texels, progress, error)) &&
                 sm_strokes_keep_changes (pixels, plain, run->texels, NULL, error)
             ? g_steal_pointer (&seen)
             : NULL;
}

gboolean
sm_painting_is_pixel_art (const SmPainting  *painting,
                          const SmInputs    *inputs,
                          const SmCharacter *character)
{
  return painting->record && inputs->options.style.style == SM_STYLE_AUTO
             ? painting->record->pixel_art
             : sm_style_settle (&inputs->options.style, character->record).pixel_art;
}
