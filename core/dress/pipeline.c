/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/dress/pipeline.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/dress/compose.h"
#include "core/dress/dresser.h"
#include "core/dress/flat-sheets.h"
#include "core/lookup/plan/find-skin.h"
#include "core/style/finish.h"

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
  SmLook            look;
  SmInspection      inspection;
  GPtrArray        *dressers; /* the newest last */
};

static SmPipeline *
create (SmPasses *passes, const SmPipelineOptions *options)
{
  SmPipeline *pipeline = g_new0 (SmPipeline, 1);

  pipeline->passes = passes;
  pipeline->options = *options;
  pipeline->look = sm_style_settle (&options->style, passes->record);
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
  sm_lookup_options_complete (&pipeline->options.lookup, passes->record);
  if (own && ! (sm_source_hold_if_small (map, error) && sm_survey_add (own, map, progress, error)))
    return NULL;

  sm_inspect (own ? own : survey, passes->record, &pipeline->options.lookup, &pipeline->inspection);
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

const SmLook *
sm_pipeline_get_look (const SmPipeline *pipeline)
{
  return &pipeline->look;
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
         ! sm_pipeline_get_front (pipeline)->shading && ! pipeline->composition &&
         sm_look_is_plain (&pipeline->look);
}

gboolean
sm_pipeline_can_compile (const SmPipeline *pipeline, const SmLookup *lookup)
{
  SmRect map = sm_passes_get_bounds (pipeline->passes);

  return sm_look_needs_finish (&pipeline->look) ||
         (gint64) map.width * map.height <= (sm_pipeline_only_gathers (pipeline, lookup)
                                                 ? MAX_GATHERED_PIXELS
                                                 : MAX_FILTERED_PIXELS);
}

static SmDresserSource
describe (const SmPipeline *pipeline, const SmLook *look, const SmLookup *lookup)
{
  SmDresserSource source = { .look = look, .lookup = lookup, .record = pipeline->passes->record };

  source.surfaces = sm_pipeline_get_surfaces (pipeline, &source.n_surfaces);

  return source;
}

static SmDresser *
compile (SmPipeline       *pipeline,
         const SmLook     *look,
         const SmLookup   *lookup,
         SmReport         *report,
         const SmProgress *progress,
         GError          **error)
{
  SmDresserSource source = describe (pipeline, look, lookup);
  GPtrArray      *kept = pipeline->dressers;
  SmDresser      *dresser = NULL;

  for (guint i = 0; i < kept->len && ! dresser; i++)
    if (sm_dresser_serves (kept->pdata[i], &source))
      dresser = g_ptr_array_steal_index (kept, i);

  if (kept->len == MAX_DRESSERS)
    g_ptr_array_remove_index (kept, 0);
  if (! dresser)
    dresser = sm_dresser_new (&source, progress, error);
  if (! dresser)
    return NULL;

  g_ptr_array_add (kept, dresser);
  sm_report_merge (report, sm_dresser_get_report (dresser), NULL);

  return sm_dresser_ref (dresser);
}

SmDresser *
sm_pipeline_compile (SmPipeline       *pipeline,
                     const SmLookup   *lookup,
                     SmReport         *report,
                     const SmProgress *progress,
                     GError          **error)
{
  return compile (pipeline, &pipeline->look, lookup, report, progress, error);
}

SmDresser *
sm_pipeline_compile_unstyled (SmPipeline       *pipeline,
                              const SmLookup   *lookup,
                              SmReport         *report,
                              const SmProgress *progress,
                              GError          **error)
{
  SmLook plain = sm_style_settle (&(SmStyleOptions) { 0 }, NULL);

  return compile (pipeline, &plain, lookup, report, progress, error);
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

static SmRaster *
new_white_skin (const SmLookup *lookup, SmDepth depth, GError **error)
{
  SmRaster *white = sm_raster_new (lookup->skin_size[0], lookup->skin_size[1], depth, error);

  if (white)
    memset (white->data, 255, sm_raster_size (white));

  return white;
}

SmRaster *
sm_pipeline_run_blank (SmPipeline *pipeline, const SmLookup *lookup, GError **error)
{
  g_autoptr (SmRaster) white = new_white_skin (lookup, SM_DEPTH_U8, error);

  return white ? sm_pipeline_run (pipeline, lookup, white, NULL, NULL, error) : NULL;
}

gboolean
sm_pipeline_take_apart (SmPipeline     *pipeline,
                        const SmLookup *lookup,
                        const SmRaster *skin,
                        SmSpriteParts  *parts,
                        GError        **error)
{
  g_autoptr (SmDresser) dresser = sm_pipeline_compile (pipeline, lookup, NULL, NULL, error);

  return dresser && sm_dresser_take_apart (dresser, skin, parts, error);
}

gboolean
sm_pipeline_outline_map (SmPipeline     *pipeline,
                         const SmLookup *lookup,
                         SmRaster       *map,
                         GError        **error)
{
  g_autoptr (SmDresser) dresser = sm_pipeline_compile (pipeline, lookup, NULL, NULL, error);

  if (dresser)
    sm_dresser_outline_map (dresser, map);

  return dresser != NULL;
}

static SmRaster *
pick_normals (SmPipeline *pipeline, GError **error)
{
  g_autoptr (SmDresser) dresser = NULL;
  SmLookup              lookup;

  if (pipeline->dressers->len > 0)
    lookup = *sm_dresser_get_lookup (pipeline->dressers->pdata[pipeline->dressers->len - 1]);
  else
    sm_pipeline_resolve_for_size (pipeline, SM_CODE_RANGE, SM_CODE_RANGE, &lookup);
  dresser = sm_pipeline_compile (pipeline, &lookup, NULL, NULL, error);

  return dresser ? sm_dresser_find_normals (dresser, error) : NULL;
}

SmRaster *
sm_pipeline_run_normals (SmPipeline *pipeline, GError **error)
{
  SmSource *normals = sm_pipeline_get_front (pipeline)->normals;

  if (normals && pipeline->look.pixel_art)
    return pick_normals (pipeline, error);

  return normals ? sm_flat_normals (normals, &pipeline->options.lookup, error) : NULL;
}

SmRaster *
sm_pipeline_run_shadow (SmPipeline *pipeline, GError **error)
{
  SmRaster *shadow = sm_flat_shadow (pipeline->passes, &pipeline->options.lookup, error);

  if (shadow && pipeline->look.pixel_art)
    sm_harden_shadow (shadow);

  return shadow;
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
  SmDresserSource source = describe (pipeline, &pipeline->look, lookup);

  return sm_dresser_stream (&source, skin, write, data, report, progress, error);
}

gboolean
sm_pipeline_stream_light (SmPipeline     *pipeline,
                          const SmLookup *lookup,
                          SmWriteFunc     write,
                          gpointer        data,
                          GError        **error)
{
  g_autoptr (SmRaster) white = new_white_skin (lookup, SM_DEPTH_U16, error);
  SmLook               look = pipeline->look;
  SmDresserSource      source = describe (pipeline, &look, lookup);

  if (! white)
    return FALSE;

  white->linear = TRUE;
  look.palette = NULL;
  look.colors = 0;

  return sm_dresser_stream (&source, white, write, data, NULL, NULL, error);
}
