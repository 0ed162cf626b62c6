/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/sprite/pipeline.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/detect/find-skin.h"
#include "core/sprite/compose.h"
#include "core/sprite/flat-sheets.h"

/* A plan is kept, and run whole, for a map of up to this many pixels. Filtered pixels take some 30
 * times the memory of gathered ones. */
#define MAX_GATHERED_PIXELS (32 << 20)
#define MAX_FILTERED_PIXELS (16 << 20)

/* Skins of other sizes need other plans. */
#define MAX_DRESSERS 4

struct _SmPipeline
{
  SmPasses         *passes;
  gboolean          borrows_passes;
  SmComposition    *composition; /* NULL for one piece */
  SmPipelineOptions options;
  SmInspection      inspection;
  GPtrArray        *dressers; /* the newest last */
};

struct _SmDresser
{
  SmPlan   *plan;
  SmReport *report; /* what compiling found, for each caller that asks for this dresser */
};

static SmPipeline *
create (SmPasses *passes, const SmPipelineOptions *options)
{
  SmPipeline *pipeline = g_new0 (SmPipeline, 1);

  pipeline->passes = passes;
  pipeline->options = *options;
  pipeline->dressers = g_ptr_array_new_with_free_func ((GDestroyNotify) sm_dresser_unref);

  return pipeline;
}

static gboolean
compose (SmPipeline *pipeline, GError **error)
{
  SmPasses *passes = pipeline->passes;
  guint     worn = 0;

  for (guint i = 0; i < passes->pieces->len; i++)
    worn += ! sm_passes_piece (passes, i)->hidden;

  if (worn == 0)
    return sm_fail (error, SM_ERROR_INPUT,
                    _ ("Every piece of “%s” is hidden. Turn one on with its eye icon."),
                    passes->name);
  if (worn == 1 && ! sm_passes_piece (passes, 0)->hidden)
    return TRUE;

  pipeline->composition = sm_composition_new (passes, error);

  return pipeline->composition != NULL;
}

SmPipeline *
sm_pipeline_new (SmPasses                *passes,
                 const SmPipelineOptions *options,
                 const SmSurvey          *survey,
                 SmReport                *report,
                 const SmProgress        *progress,
                 GError                 **error)
{
  g_autoptr (SmPipeline) pipeline = create (passes, options);
  g_autoptr (SmSurvey)   own = survey ? NULL : sm_survey_new ();
  SmSource              *map;

  if (! compose (pipeline, error))
    return NULL;

  map = sm_pipeline_get_front (pipeline)->map;
  if (passes->joined)
    pipeline->options.lookup.frame_width = pipeline->options.lookup.frame_height = 0;
  sm_lookup_options_adopt_record (&pipeline->options.lookup, passes->record);
  if (own && ! (sm_source_hold_if_small (map, error) && sm_survey_add (own, map, progress, error)))
    return NULL;

  sm_inspect (own ? own : survey, &pipeline->options.lookup, &pipeline->inspection);
  sm_inspection_warn (&pipeline->inspection, passes->maybe_converted, report);

  return g_steal_pointer (&pipeline);
}

SmPipeline *
sm_pipeline_new_like (SmPasses *passes, const SmPipeline *first, GError **error)
{
  g_autoptr (SmPipeline) pipeline = create (passes, &first->options);

  pipeline->inspection = first->inspection;

  return compose (pipeline, error) ? g_steal_pointer (&pipeline) : NULL;
}

SmPipeline *
sm_pipeline_new_for_piece (const SmPipeline *whole, guint position, GError **error)
{
  g_autoptr (SmPipeline) pipeline = create (whole->passes, &whole->options);

  pipeline->borrows_passes = TRUE;
  pipeline->inspection = whole->inspection;
  pipeline->composition = sm_composition_new_cut (whole->passes, position, error);

  return pipeline->composition ? g_steal_pointer (&pipeline) : NULL;
}

void
sm_pipeline_free (SmPipeline *pipeline)
{
  g_ptr_array_unref (pipeline->dressers);
  g_clear_pointer (&pipeline->composition, sm_composition_free);
  if (! pipeline->borrows_passes)
    sm_passes_free (pipeline->passes);
  g_free (pipeline);
}

const SmPasses *
sm_pipeline_get_passes (const SmPipeline *pipeline)
{
  return pipeline->passes;
}

const SmPipelineOptions *
sm_pipeline_get_options (const SmPipeline *pipeline)
{
  return &pipeline->options;
}

const SmInspection *
sm_pipeline_get_inspection (const SmPipeline *pipeline)
{
  return &pipeline->inspection;
}

const SmSurface *
sm_pipeline_get_surfaces (const SmPipeline *pipeline, gint *count)
{
  if (pipeline->composition)
    return sm_composition_get_surfaces (pipeline->composition, count);

  *count = 1;

  return &sm_passes_piece (pipeline->passes, 0)->surface;
}

const SmSurface *
sm_pipeline_get_front (const SmPipeline *pipeline)
{
  gint count;

  return sm_pipeline_get_surfaces (pipeline, &count);
}

SmRect
sm_pipeline_get_bounds (const SmPipeline *pipeline)
{
  SmRect map = sm_passes_get_bounds (pipeline->passes);
  gint   downscale = pipeline->options.lookup.downscale;

  return (SmRect) { 0, 0, sm_result_size (map.width, downscale),
                    sm_result_size (map.height, downscale) };
}

SmRaster *
sm_pipeline_find_skin (const SmPipeline *pipeline,
                       SmRaster         *layer,
                       SmRect           *place,
                       SmReport         *report,
                       GError          **error)
{
  return sm_lookup_find_skin (&pipeline->inspection, &pipeline->options.lookup, layer, place,
                              report, error);
}

void
sm_pipeline_resolve (const SmPipeline *pipeline,
                     const SmRaster   *skin,
                     SmLookup         *lookup,
                     SmReport         *report,
                     SmRemedy         *remedy)
{
  sm_lookup_resolve (lookup, &pipeline->inspection, &pipeline->options.lookup, skin, report,
                     remedy);
}

void
sm_pipeline_resolve_for_size (const SmPipeline *pipeline, gint width, gint height, SmLookup *lookup)
{
  sm_lookup_resolve_for_size (lookup, &pipeline->inspection, &pipeline->options.lookup, width,
                              height);
}

gboolean
sm_pipeline_only_gathers (const SmPipeline *pipeline, const SmLookup *lookup)
{
  return lookup->sampling == SM_SAMPLING_NEAREST && lookup->downscale == 1 &&
         ! sm_pipeline_get_front (pipeline)->shading && ! pipeline->composition;
}

gboolean
sm_pipeline_can_compile (const SmPipeline *pipeline, const SmLookup *lookup)
{
  SmRect map = sm_passes_get_bounds (pipeline->passes);

  return (gint64) map.width * map.height <=
         (sm_pipeline_only_gathers (pipeline, lookup) ? MAX_GATHERED_PIXELS : MAX_FILTERED_PIXELS);
}

static SmPlanSurface *
list_plan_surfaces (const SmPipeline *pipeline, gint *count)
{
  const SmSurface *surfaces = sm_pipeline_get_surfaces (pipeline, count);
  SmPlanSurface   *list = g_new (SmPlanSurface, *count);

  for (gint i = 0; i < *count; i++)
    list[i] = (SmPlanSurface) { .map = surfaces[i].map, .shading = surfaces[i].shading };

  return list;
}

static SmDresser *
compile (SmPipeline *pipeline, const SmLookup *lookup, const SmProgress *progress, GError **error)
{
  gint                      count;
  g_autofree SmPlanSurface *surfaces = list_plan_surfaces (pipeline, &count);
  g_autoptr (SmDresser)     dresser = g_atomic_rc_box_new0 (SmDresser);

  dresser->report = sm_report_new ();
  dresser->plan = sm_plan_compile_stack (lookup, surfaces, count, dresser->report, progress, error);

  return dresser->plan ? g_steal_pointer (&dresser) : NULL;
}

SmDresser *
sm_pipeline_compile (SmPipeline       *pipeline,
                     const SmLookup   *lookup,
                     SmReport         *report,
                     const SmProgress *progress,
                     GError          **error)
{
  GPtrArray *kept = pipeline->dressers;
  SmDresser *dresser = NULL;

  for (guint i = 0; i < kept->len && ! dresser; i++)
    if (sm_plan_serves (((SmDresser *) kept->pdata[i])->plan, lookup))
      dresser = g_ptr_array_steal_index (kept, i);

  if (kept->len == MAX_DRESSERS)
    g_ptr_array_remove_index (kept, 0);
  if (! dresser)
    dresser = compile (pipeline, lookup, progress, error);
  if (! dresser)
    return NULL;

  g_ptr_array_add (kept, dresser);
  sm_report_merge (report, dresser->report, NULL);

  return sm_dresser_ref (dresser);
}

SmRaster *
sm_pipeline_run (SmPipeline       *pipeline,
                 const SmLookup   *lookup,
                 const SmRaster   *skin,
                 SmReport         *report,
                 const SmProgress *progress,
                 GError          **error)
{
  g_autoptr (SmDresser) dresser = sm_pipeline_compile (pipeline, lookup, report, progress, error);

  return dresser ? sm_dresser_run (dresser, skin, error) : NULL;
}

SmRaster *
sm_pipeline_run_blank (SmPipeline *pipeline, const SmLookup *lookup, GError **error)
{
  g_autoptr (SmRaster) white =
      sm_raster_new (lookup->skin_size[0], lookup->skin_size[1], SM_DEPTH_U8, error);

  if (! white)
    return NULL;

  memset (white->data, 255, sm_raster_size (white));

  return sm_pipeline_run (pipeline, lookup, white, NULL, NULL, error);
}

SmRaster *
sm_pipeline_run_normals (SmPipeline *pipeline, GError **error)
{
  SmSource *normals = sm_pipeline_get_front (pipeline)->normals;

  return normals ? sm_flat_normals (normals, &pipeline->options.lookup, error) : NULL;
}

SmRaster *
sm_pipeline_run_shadow (SmPipeline *pipeline, GError **error)
{
  return sm_flat_shadow (pipeline->passes, &pipeline->options.lookup, error);
}

gboolean
sm_pipeline_stream (SmPipeline       *pipeline,
                    const SmLookup   *lookup,
                    const SmRaster   *skin,
                    SmWriteFunc       write,
                    gpointer          data,
                    SmReport         *report,
                    const SmProgress *progress,
                    GError          **error)
{
  gint                      count;
  g_autofree SmPlanSurface *surfaces = list_plan_surfaces (pipeline, &count);

  return sm_plan_stream_stack (lookup, surfaces, count, skin, write, data, report, progress, error);
}

SmDresser *
sm_dresser_ref (SmDresser *dresser)
{
  return g_atomic_rc_box_acquire (dresser);
}

static void
clear_dresser (gpointer data)
{
  SmDresser *dresser = data;

  g_clear_pointer (&dresser->plan, sm_plan_free);
  sm_report_free (dresser->report);
}

void
sm_dresser_unref (SmDresser *dresser)
{
  g_atomic_rc_box_release_full (dresser, clear_dresser);
}

SmRaster *
sm_dresser_run (const SmDresser *dresser, const SmRaster *skin, GError **error)
{
  return sm_plan_run (dresser->plan, skin, error);
}

gboolean
sm_dresser_run_into (const SmDresser *dresser,
                     const SmRaster  *skin,
                     SmRaster        *result,
                     GError         **error)
{
  return sm_plan_run_into (dresser->plan, skin, result, error);
}

const SmPlan *
sm_dresser_get_plan (const SmDresser *dresser)
{
  return dresser->plan;
}
