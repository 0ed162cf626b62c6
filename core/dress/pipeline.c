/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The plain style surveys the whole map first, because its filter depends on the typical step
 * between pixels. It also takes its palette from the finished sprites. Each of these costs a
 * sheet of several blocks one more reading. Pixel art needs neither. */

#include "core/dress/pipeline.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/base/mosaic.h"
#include "core/dress/rules.h"
#include "core/document/maker.h"
#include "core/dress/retouch.h"
#include "core/style/recipe-style.h"
#include "core/style/recipe-materials.h"

/* The map's pixels in a block. A smaller one would not repay opening it. */
#define BLOCK_PIXELS (2 << 20)

/* A block of pixel art has a run for each core to draw, up to this many pixels. */
#define MAX_ART_PIXELS (32 << 20)

/* Skins are dressed in rounds, and each round reads every block again unless there is only one.
 * From this many skins on, that costs more than the memory of the largest blocks. */
#define MANY_SKINS 16

/* The largest block of the plain style. Filtered pixels take some 30 times the memory of gathered
 * ones. */
#define MAX_PLAIN_PIXELS (16 << 20)

static void
close_area (SmPipeline *pipeline)
{
  g_ptr_array_set_size (pipeline->blocks, 0);
  g_clear_pointer (&pipeline->passes, sm_passes_free);
}

static SmBlock *
make_block (const SmPipeline *pipeline, gint piece, GError **error)
{
  const SmTouchUps *touch_ups = pipeline->character->touch_ups;
  SmBlock *block = sm_block_new (pipeline->passes, piece, &pipeline->cells, &pipeline->area,
                                 &pipeline->look, error);

  if (! block || ! touch_ups ||
      sm_touch_ups_find_row (touch_ups, block->rect.y) ==
          sm_touch_ups_find_row (touch_ups, block->rect.y + block->rect.height))
    return block;

  block->touch_ups = sm_block_find_touch_ups (block, touch_ups, piece, error);
  if (! block->touch_ups)
    g_clear_pointer (&block, sm_block_free);

  return block;
}

SmBlock *
sm_pipeline_open (SmPipeline       *pipeline,
                  const SmRect     *area,
                  gint              piece,
                  const SmProgress *progress,
                  GError          **error)
{
  const SmSheet *sheet = &pipeline->cells.sheet;
  SmRect         wanted = area ? *area : (SmRect) { 0, 0, sheet->width, sheet->height };
  gpointer      *block;

  if (! pipeline->passes || wanted.y != pipeline->area.y || wanted.height != pipeline->area.height)
    {
      close_area (pipeline);
      pipeline->area = wanted;
      pipeline->passes = sm_character_open (pipeline->character, &wanted, progress, error);
      if (! pipeline->passes)
        return NULL;
      g_ptr_array_set_size (pipeline->blocks, pipeline->passes->pieces->len + 1);
    }

  block = &pipeline->blocks->pdata[piece - SM_ALL_WORN];
  if (! *block)
    *block = make_block (pipeline, piece, error);
  if (*block)
    ((SmBlock *) *block)->guide = pipeline->guide;

  return *block;
}

static gint64
count_art_pixels (const SmCells *cells)
{
  gint64 rows = 1;

  for (guint i = 0; i < cells->runs->len; i++)
    rows = MAX (rows, (g_array_index (cells->runs, SmClip, i).frame_count - 1) /
                              sm_cells_count_columns (cells) +
                          1);

  return CLAMP (rows * cells->sheet.frame_height * cells->sheet.width * sm_parallel_threads (),
                BLOCK_PIXELS, MAX_ART_PIXELS);
}

static gint64
count_block_pixels (const SmPipeline *pipeline)
{
  const SmSheet *sheet = &pipeline->cells.sheet;
  gint64         pixels = (gint64) sheet->width * sheet->height;

  /* Samples that stay in the cache from one skin to the next repay rendering them again. */
  if (pipeline->look.pixel_art && pipeline->character->maker)
    return count_art_pixels (&pipeline->cells);
  if (pipeline->n_skins >= MANY_SKINS)
    return pipeline->look.pixel_art ? MAX_ART_PIXELS : MAX_PLAIN_PIXELS;
  if (pipeline->look.pixel_art)
    return count_art_pixels (&pipeline->cells);

  /* A small map stays whole, so that one reading serves both its survey and its sprites. */
  return pixels * sm_depth_pixel_size (pipeline->character->depth) <= SM_SOURCE_SMALL_BYTES
             ? pixels
             : BLOCK_PIXELS;
}

GArray *
sm_pipeline_divide (const SmPipeline *pipeline)
{
  /* Pixel art, and its lines, follow the frame before. */
  return sm_cells_divide (&pipeline->cells, count_block_pixels (pipeline),
                          pipeline->look.pixel_art || pipeline->look.outline == SM_OUTLINE_FULL);
}

/* The map of the sheet's front surface, which is read from one block after another. */
typedef struct
{
  SmPipeline *pipeline;
  GArray     *areas;
} Front;

static gboolean
read_front (gpointer data, gint y, gint count, guint8 *rows, GError **error)
{
  const Front *front = data;

  for (guint i = 0; i < front->areas->len; i++)
    {
      const SmRect *area = &g_array_index (front->areas, SmRect, i);
      SmBlock      *block;
      SmRect        shared;
      gsize         stride = area->width * sm_depth_pixel_size (front->pipeline->character->depth);

      if (! sm_rect_intersect (area, &(SmRect) { 0, y, area->width, count }, &shared))
        continue;

      block = sm_pipeline_open (front->pipeline, area, SM_ALL_WORN, NULL, error);
      if (! block || ! sm_source_read (block->surfaces->map, shared.y - area->y, shared.height,
                                       rows + (shared.y - y) * stride, error))
        return FALSE;
    }

  return TRUE;
}

/* Pictures are surveyed one by one, since what lies between them is no part of the map. */
static gboolean
survey_pictures (const SmCharacter *character,
                 SmSource          *sheet,
                 SmSurvey          *survey,
                 const SmProgress  *progress,
                 GError           **error)
{
  guint count = sm_character_count_pictures (character);

  if (count == 1)
    return sm_survey_add (survey, sheet, progress, error);

  for (guint i = 0; i < count; i++)
    {
      SmRect               place, rect = sm_character_get_picture (character, i, FALSE, &place);
      g_autoptr (SmSource) picture = sm_mosaic_new (rect.width, rect.height, sheet);

      sm_mosaic_add (picture, sm_source_new_window (sheet, rect.y, rect.height), -rect.x, 0);
      if (! sm_progress_step (progress, (gdouble) i / count, error) ||
          ! sm_survey_add (survey, picture, NULL, error))
        return FALSE;
    }

  return TRUE;
}

static gboolean
survey_map (Front *map, SmSurvey *survey, const SmProgress *progress, GError **error)
{
  const SmPipeline    *pipeline = map->pipeline;
  const GArray        *areas = map->areas;
  const SmCharacter   *character = pipeline->character;
  g_autoptr (SmSource) front = sm_source_new (character->bounds.width, character->bounds.height,
                                              character->depth, read_front, map, NULL);
  SmSource            *first = ((SmBlock *) pipeline->blocks->pdata[0])->surfaces->map;

  /* Pixel art does not filter, so it needs little of a map whose encoding is known. */
  if (pipeline->look.pixel_art && character->record->addressing.encoding != SM_ENCODING_UNKNOWN)
    {
      for (guint i = 0; i < areas->len && ! survey->has_blue; i++)
        {
          const SmRect        *area = &g_array_index (areas, SmRect, i);
          g_autoptr (SmSource) rows = sm_source_new_window (front, area->y, area->height);

          if (! sm_survey_add (survey, rows, NULL, error))
            return FALSE;
        }
      return TRUE;
    }

  if (areas->len > 1)
    return survey_pictures (character, front, survey, progress, error);

  /* A composition holds its maps already. */
  return (character->pieces->len > 1 || sm_source_hold_if_small (first, error)) &&
         survey_pictures (character, first, survey, progress, error);
}

static gboolean
check_look (const SmBlock *block, GError **error)
{
  const SmLook    *look = block->look;
  const SmSurface *front = block->surfaces;

  if (look->palette && ! *look->palette)
    return sm_fail (error, SM_ERROR_INPUT,
                    _ ("The palette has no colors. Choose another, or none."));

  return ! front->shading ||
         sm_check_shading_size (front->shading, front->map->width, front->map->height,
                                block->cells.downscale, error);
}

static gboolean
make_guide (SmPipeline *pipeline, GError **error)
{
  SmMaker     *maker = pipeline->character->maker;
  const gchar *footprint = pipeline->character->record->footprint;
  SmTexelSet  *used = footprint && ! maker ? sm_texel_set_parse (footprint) : NULL;

  if (maker)
    pipeline->guide = sm_material_guide_new_for_recipe (maker, maker->blueprint->recipe, error);
  else if (used)
    pipeline->guide = sm_material_guide_new (used, NULL, NULL);

  return pipeline->guide || ! maker;
}

/* A character with a recipe lays out its own frames, and its touch-ups fit no others. */
static SmPipelineOptions
follow_recipe (const SmCharacter *character, const SmPipelineOptions *given, SmReport *report)
{
  SmPipelineOptions options = given ? *given : (SmPipelineOptions) { 0 };
  SmLookupOptions  *lookup = &options.lookup;

  if (! given)
    sm_options_init (sm_lookup_options, lookup);
  if (! character->maker)
    return options;

  if ((lookup->downscale && lookup->downscale != character->record->sheet.supersample) ||
      (lookup->frame_width && lookup->frame_width != character->record->sheet.frame_width) ||
      (lookup->frame_height && lookup->frame_height != character->record->sheet.frame_height))
    sm_report_warn (report, _ ("“downscale”, “frame-width” and “frame-height” have no effect on a "
                               "character. Change its height with Character…."));
  lookup->downscale = lookup->frame_width = lookup->frame_height = 0;
  sm_style_options_complete (&options.style, character->maker->blueprint->recipe);

  return options;
}

/* The plain style tunes its filter to the map. That must not depend on which clips there are. */
static gboolean
inspect_specimen (SmPipeline *pipeline, const SmPipelineOptions *options, GError **error)
{
  SmMaker     *maker = pipeline->character->maker;
  SmCharacter *specimen = maker->new_specimen (maker, error);

  pipeline->specimen =
      specimen ? sm_pipeline_new (specimen, options, NULL, NULL, NULL, error) : NULL;
  if (pipeline->specimen)
    pipeline->inspection = pipeline->specimen->inspection;

  return pipeline->specimen != NULL;
}

SmPipeline *
sm_pipeline_new (SmCharacter             *character,
                 const SmPipelineOptions *options,
                 const SmSurvey          *survey,
                 SmReport                *report,
                 const SmProgress        *progress,
                 GError                 **error)
{
  g_autoptr (SmPipeline) pipeline = g_new0 (SmPipeline, 1);
  g_autoptr (SmSurvey)   own = survey ? NULL : sm_survey_new ();
  g_autoptr (GArray)     areas = NULL;
  SmPipelineOptions      settled = follow_recipe (character, options, report);
  const SmBlock         *first;

  pipeline->character = character;
  pipeline->n_skins = 1;
  pipeline->blocks = g_ptr_array_new_with_free_func ((GDestroyNotify) sm_block_free);
  pipeline->options = settled.lookup;
  sm_lookup_options_complete (&pipeline->options, character);
  pipeline->look = sm_style_settle (&settled.style, character->record);
  sm_cells_init (&pipeline->cells,
                 &(SmSheet) { .width = character->bounds.width,
                              .height = character->bounds.height,
                              .frame_width = pipeline->options.frame_width,
                              .frame_height = pipeline->options.frame_height,
                              .supersample = pipeline->options.downscale },
                 character->record);

  if (! make_guide (pipeline, error))
    return NULL;

  areas = sm_pipeline_divide (pipeline);
  first =
      sm_pipeline_open (pipeline, &g_array_index (areas, SmRect, 0), SM_ALL_WORN, progress, error);
  if (! first || ! check_look (first, error))
    return NULL;

  /* Otherwise its depth would have to be read for this alone. */
  if (! character->maker && (first->composition || first->passes->edited))
    sm_passes_check_pieces (first->passes, report);

  pipeline->has_shading = first->surfaces->shading != NULL;
  pipeline->is_lit = pipeline->look.lit && (pipeline->has_shading || first->surfaces->normals);
  for (guint i = 0; i < character->pieces->len; i++)
    pipeline->has_shadow |=
        sm_passes_piece (first->passes, i)->shadow && ! sm_character_piece (character, i)->hidden;

  if (character->maker && ! pipeline->look.pixel_art)
    {
      if (! inspect_specimen (pipeline, &settled, error))
        return NULL;
    }
  else
    {
      if (own && ! survey_map (&(Front) { pipeline, areas }, own, progress, error))
        return NULL;
      sm_inspect (own ? own : survey, character->record, &pipeline->options, &pipeline->inspection);
    }

  sm_inspection_warn (&pipeline->inspection, character->maybe_converted, report);
  if (options)
    sm_pipeline_check_options (pipeline, options, pipeline->has_shading, report);

  return g_steal_pointer (&pipeline);
}

void
sm_pipeline_free (SmPipeline *pipeline)
{
  close_area (pipeline);
  g_ptr_array_unref (pipeline->blocks);
  g_clear_pointer (&pipeline->guide, sm_material_guide_unref);
  g_clear_pointer (&pipeline->specimen, sm_pipeline_free);
  sm_cells_clear (&pipeline->cells);
  sm_character_free (pipeline->character);
  g_free (pipeline);
}

SmCostume *
sm_pipeline_fit (const SmPipeline *pipeline, SmRaster *skin, SmRemedy *remedy)
{
  SmCostume *costume = sm_costume_new (skin, NULL);

  sm_lookup_resolve (&costume->lookup, &pipeline->inspection, &pipeline->options, skin,
                     costume->report, remedy);

  return costume;
}

gboolean
sm_pipeline_only_gathers (const SmPipeline *pipeline, const SmLookup *lookup)
{
  return lookup->sampling == SM_SAMPLING_NEAREST && lookup->downscale == 1 &&
         ! pipeline->has_shading && sm_look_is_plain (&pipeline->look);
}
