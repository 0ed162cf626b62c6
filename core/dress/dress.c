/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/dress/dress.h"

#include "core/dress/flat-passes.h"

/* A plan is kept for a block of up to this many pixels, and a larger one is streamed for each skin.
 */
#define MAX_GATHERED_PIXELS (32 << 20)
#define MAX_FILTERED_PIXELS (16 << 20)

/* Pixel art spreads one skin over the cores, which beats a skin for each unless there are so many.
 */
#define ART_SKINS_PER_THREAD 2

/* One walk over all blocks. */
typedef struct
{
  SmPipeline       *pipeline;
  const GArray     *areas;
  SmCostume *const *costumes;
  guint             count;
  const SmSink     *sink;
  GAsyncQueue      *spare_results; /* fresh memory for each would cost more than the lookup */

  /* At hand */
  SmBlock    *block;
  gint        piece;
  SmDresser **dressers; /* for each costume; NULL where there is nothing to run */
} Walk;

/* A costume on its way to the sink. */
typedef struct
{
  const Walk *walk;
  SmCostume  *costume;
} Delivery;

static gboolean
deliver (gpointer data, gint y, SmRaster *rows, GError **error)
{
  const Delivery *delivery = data;
  const Walk     *walk = delivery->walk;

  return ! walk->sink->write || walk->sink->write (walk->sink->data, delivery->costume, walk->piece,
                                                   walk->block->rect.y + y, rows, error);
}

/* A skin that is ready for filtering is large, so only a lone one stays ready for the next block.
 */
static void
put_away (const Walk *walk, SmCostume *costume)
{
  if (walk->count > 1)
    sm_texels_clear (&costume->texels);
}

static void
run_whole (const Walk *walk, const SmDresser *dresser, SmCostume *costume)
{
  const SmRect *rect = &walk->block->rect;
  SmRaster     *result = g_async_queue_try_pop (walk->spare_results);

  if (result && (result->depth != costume->skin->depth || result->height != rect->height))
    g_clear_pointer (&result, sm_raster_unref);
  if (! result)
    result = sm_raster_new (rect->width, rect->height, costume->skin->depth, &costume->error);
  if (! result)
    return;

  if (sm_dresser_run_into (dresser, costume, result, &costume->error))
    deliver (&(Delivery) { walk, costume }, 0, result, &costume->error);
  g_async_queue_push (walk->spare_results, result);
}

/* A lone skin is run whole, since that spreads it over the cores. */
static void
run_costume (gint index, gpointer data)
{
  const Walk           *walk = data;
  SmCostume            *costume = walk->costumes[index];
  g_autoptr (SmDresser) dresser = g_steal_pointer (&walk->dressers[index]);

  if (dresser && walk->count > 1 && sm_dresser_can_stream (dresser))
    sm_dresser_stream (dresser, costume, deliver, &(Delivery) { walk, costume }, &costume->error);
  else if (dresser)
    run_whole (walk, dresser, costume);
  put_away (walk, costume);
}

/* A plan repays its memory if several skins run through it, and an outline, a palette or a touch-up
 * needs one.
 */
static gboolean
should_compile (const Walk *walk, const SmLookup *lookup)
{
  const SmBlock *block = walk->block;
  gint64         most = sm_pipeline_only_gathers (walk->pipeline, lookup) && block->n_surfaces == 1
                            ? MAX_GATHERED_PIXELS
                            : MAX_FILTERED_PIXELS;

  return block->look->pixel_art || sm_look_needs_finish (block->look) || block->touch_ups ||
         (MAX (walk->count, walk->pipeline->n_skins) > 1 &&
          (gint64) block->area.width * block->area.height <= most);
}

static void
dress_block (Walk *walk, const SmProgress *progress)
{
  for (guint i = 0; i < walk->count; i++)
    {
      SmCostume *costume = walk->costumes[i];

      if (! costume->error && should_compile (walk, &costume->lookup))
        walk->dressers[i] = sm_block_compile (walk->block, &costume->lookup,
                                              walk->count == 1 ? progress : NULL, &costume->error);
      else if (! costume->error)
        sm_block_stream (walk->block, costume, deliver, &(Delivery) { walk, costume },
                         walk->count == 1 ? progress : NULL, &costume->error);
      put_away (walk, costume);
    }

  if (walk->block->look->pixel_art &&
      (gint) walk->count < ART_SKINS_PER_THREAD * sm_parallel_threads ())
    for (guint i = 0; i < walk->count; i++)
      run_costume (i, walk);
  else
    sm_parallel_for (walk->count, run_costume, walk);
}

static gboolean
all_have_failed (const Walk *walk)
{
  for (guint i = 0; i < walk->count; i++)
    if (! walk->costumes[i]->error)
      return FALSE;

  return walk->count > 0;
}

static gboolean
walk_blocks (Walk *walk, const SmProgress *progress, GError **error)
{
  SmPipeline   *pipeline = walk->pipeline;
  const GArray *areas = walk->areas;
  const SmSink *sink = walk->sink;
  guint         n_pieces = sink->apart ? pipeline->character->pieces->len : 1;
  gdouble       share = 1.0 / (areas->len * n_pieces);

  for (guint i = 0; i < areas->len * n_pieces && ! all_have_failed (walk); i++)
    {
      SmProgressPart    part;
      const SmProgress *step = sm_progress_part (&part, progress, i * share, share);
      const SmRect     *area = &g_array_index (areas, SmRect, i / n_pieces);
      SmRect            rect = sm_cells_shrink_area (&pipeline->cells, area);

      if (sink->skips && sink->skips (sink->data, &rect))
        continue;

      walk->piece = sink->apart ? (gint) (i % n_pieces) : SM_ALL_WORN;
      walk->block = sm_progress_step (step, 0, error)
                        ? sm_pipeline_open (pipeline, area, walk->piece, step, error)
                        : NULL;
      if (! walk->block)
        return FALSE;

      dress_block (walk, step);
      if (sink->visit && ! all_have_failed (walk) &&
          ! sink->visit (sink->data, walk->block, walk->piece, error))
        return FALSE;
    }

  return TRUE;
}

/* The plain style takes its palette from the finished sprites, so all are drawn once to be counted.
 * Where there is a specimen, that stands for them. */
static gboolean
count_colors (Walk walk, const SmProgress *progress, GError **error)
{
  SmSink                  nowhere = { .apart = walk.sink->apart && ! walk.pipeline->specimen };
  g_autoptr (GArray)      areas = NULL;
  g_autoptr (GAsyncQueue) its_results = g_async_queue_new_full ((GDestroyNotify) sm_raster_unref);

  if (walk.pipeline->specimen)
    {
      walk.pipeline = walk.pipeline->specimen;
      walk.spare_results = its_results;
    }
  areas = sm_pipeline_divide (walk.pipeline);
  walk.areas = areas;
  walk.sink = &nowhere;
  for (guint i = 0; i < walk.count; i++)
    walk.costumes[i]->colors = sm_color_count_new ();

  if (! walk_blocks (&walk, progress, error))
    return FALSE;

  for (guint i = 0; i < walk.count; i++)
    {
      sm_color_count_close (walk.costumes[i]->colors, &walk.pipeline->look);
      walk.costumes[i]->tally = (SmTally) { 0 };
    }

  return TRUE;
}

gboolean
sm_dress (SmPipeline       *pipeline,
          SmCostume *const *costumes,
          guint             count,
          const SmSink     *sink,
          const SmProgress *progress,
          GError          **error)
{
  const SmLook           *look = &pipeline->look;
  g_autoptr (GArray)      areas = sm_pipeline_divide (pipeline);
  g_autoptr (GAsyncQueue) spare_results = g_async_queue_new_full ((GDestroyNotify) sm_raster_unref);
  g_autofree SmDresser  **dressers = g_new0 (SmDresser *, count);
  Walk                    walk = { .pipeline = pipeline,
                                   .areas = areas,
                                   .costumes = costumes,
                                   .count = count,
                                   .sink = sink,
                                   .spare_results = spare_results,
                                   .dressers = dressers };
  gboolean counts = count > 0 && ! look->pixel_art && (look->palette || look->colors) &&
                    (areas->len > 1 || sink->apart || pipeline->specimen);
  gdouble        start = counts && ! pipeline->specimen ? 0.5 : 0;
  SmProgressPart part;

  if ((counts && ! count_colors (walk, sm_progress_part (&part, progress, 0, start), error)) ||
      ! walk_blocks (&walk, sm_progress_part (&part, progress, start, 1 - start), error))
    return FALSE;

  for (guint i = 0; i < count; i++)
    {
      sm_tally_report (&costumes[i]->tally, costumes[i]->report);
      g_clear_pointer (&costumes[i]->colors, sm_color_count_free);
    }

  return TRUE;
}

gboolean
sm_dress_one (SmPipeline       *pipeline,
              SmCostume        *costume,
              const SmSink     *sink,
              const SmProgress *progress,
              GError          **error)
{
  if (! sm_dress (pipeline, &costume, 1, sink, progress, error))
    return FALSE;

  if (costume->error)
    g_propagate_error (error, g_error_copy (costume->error));

  return ! costume->error;
}

static gboolean
collect (gpointer sprites, SmCostume *costume, gint piece, gint y, SmRaster *rows, GError **error)
{
  return sm_collect_rows (sprites, y, rows, error);
}

static gboolean
add_shadow (gpointer sprites, SmBlock *block, gint piece, GError **error)
{
  SmRaster             rows = { block->rect.width, block->rect.height,
                                .data = sm_raster_at (sprites, 0, block->rect.y) };
  g_autoptr (SmRaster) shadow = sm_block_draw_shadow (block, error);

  if (shadow)
    sm_put_shadow_under (&rows, shadow);

  return shadow != NULL;
}

SmRaster *
sm_dress_in_memory (SmPipeline       *pipeline,
                    SmCostume        *costume,
                    gboolean          on_shadow,
                    const SmProgress *progress,
                    GError          **error)
{
  g_autoptr (SmRaster) sprites =
      sm_raster_new (pipeline->cells.width, pipeline->cells.height, costume->skin->depth, error);
  SmSink sink = { .write = collect,
                  .visit = on_shadow && pipeline->has_shadow ? add_shadow : NULL,
                  .data = sprites };

  if (! sprites || ! sm_dress_one (pipeline, costume, &sink, progress, error))
    return NULL;

  sprites->linear = costume->skin->linear;

  return g_steal_pointer (&sprites);
}
