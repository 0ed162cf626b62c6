/* SPDX-License-Identifier: GPL-3.0-or-later */

/* From a sheet's passes to sprites: the one path that every command takes.
 *
 *   new -> resolve, with a skin -+- compile -> run, on any skin of that size and on any thread
 *                                +- stream, for one skin in flat memory
 *
 * The stages, in linear light, are compose, look up, light, shrink, outline, palette and encode.
 * One that is not needed costs nothing. Passes are read only by the functions that take a pipeline
 * that is not const, on the caller's thread. Any @report, @remedy or @progress may be NULL. */

#pragma once

#include "core/document/passes.h"
#include "core/lookup/plan/advice.h"
#include "core/lookup/plan/plan.h"
#include "core/style/pixel-art.h"

/* All that the user may say of the way from passes to sprites. */
typedef struct
{
  SmLookupOptions lookup;
  SmStyleOptions  style;
} SmPipelineOptions;

typedef struct _SmPipeline SmPipeline;

/* The pipeline compiled for one lookup. Immutable and reference-counted. */
typedef struct _SmDresser SmDresser;

/* Takes @passes, even on failure. A map is read as its record says, and otherwise as a survey
 * finds: its own, or @survey if that is not NULL, so that the frames of an animation are all read
 * alike. Signs of damage go to @report. */
SmPipeline *sm_pipeline_new (SmPasses                *passes,
                             const SmPipelineOptions *options,
                             const SmSurvey          *survey,
                             SmReport                *report,
                             const SmProgress        *progress,
                             GError                 **error);

/* A pipeline for another frame of the animation of @first, read exactly as that is. */
SmPipeline *sm_pipeline_new_like (SmPasses *passes, const SmPipeline *first, GError **error);
/* A pipeline for the piece at @position among the passes of @whole, worn or not, without what the
 * body hides of it: a sprite that a game can draw over the body's. @whole must outlive it. */
SmPipeline *sm_pipeline_new_for_piece (const SmPipeline *whole, guint position, GError **error);
void        sm_pipeline_free (SmPipeline *pipeline);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmPipeline, sm_pipeline_free)

/* What these return is the pipeline's. The options are completed from the record. */
const SmPasses          *sm_pipeline_get_passes (const SmPipeline *pipeline);
const SmPipelineOptions *sm_pipeline_get_options (const SmPipeline *pipeline);
const SmLook            *sm_pipeline_get_look (const SmPipeline *pipeline);
const SmInspection      *sm_pipeline_get_inspection (const SmPipeline *pipeline);

/* The nearest surface at each of the map's pixels: what one render of all the pieces would be. */
const SmSurface *sm_pipeline_get_front (const SmPipeline *pipeline);

/* That, and then each surface behind it. */
const SmSurface *sm_pipeline_get_surfaces (const SmPipeline *pipeline, gint *count);

/* The size of the sprites' sheet, at 0, 0. */
SmRect sm_pipeline_get_bounds (const SmPipeline *pipeline);

/* Cuts the skin out of a @layer that may have been grown to its canvas, and says from where. */
SmRaster *sm_pipeline_find_skin (const SmPipeline *pipeline,
                                 SmRaster         *layer,
                                 SmRect           *place,
                                 SmReport         *report,
                                 GError          **error);

/* Settles how @skin is looked up, and describes the outcome in @report. */
void sm_pipeline_resolve (const SmPipeline *pipeline,
                          const SmRaster   *skin,
                          SmLookup         *lookup,
                          SmReport         *report,
                          SmRemedy         *remedy);

/* The same for a skin that is yet to be painted. */
void sm_pipeline_resolve_for_size (const SmPipeline *pipeline,
                                   gint              width,
                                   gint              height,
                                   SmLookup         *lookup);

/* Returns a new reference. The last few dressers are kept, so asking again costs nothing. */
SmDresser *sm_pipeline_compile (SmPipeline       *pipeline,
                                const SmLookup   *lookup,
                                SmReport         *report,
                                const SmProgress *progress,
                                GError          **error);

/* The same with no style, for running backwards. */
SmDresser *sm_pipeline_compile_unstyled (SmPipeline       *pipeline,
                                         const SmLookup   *lookup,
                                         SmReport         *report,
                                         const SmProgress *progress,
                                         GError          **error);

/* Compiles and runs: the sprites in @skin, with its depth and curve. */
SmRaster *sm_pipeline_run (SmPipeline       *pipeline,
                           const SmLookup   *lookup,
                           const SmRaster   *skin,
                           SmReport         *report,
                           const SmProgress *progress,
                           GError          **error);

/* The same in an opaque white skin, in 8-bit sRGB: the figures' outlines and their light. */
SmRaster *sm_pipeline_run_blank (SmPipeline *pipeline, const SmLookup *lookup, GError **error);

/* The sheets of flat-sheets.h for what is worn. NULL, with no error, if the map has no such pass.
 */
SmRaster *sm_pipeline_run_normals (SmPipeline *pipeline, GError **error);
SmRaster *sm_pipeline_run_shadow (SmPipeline *pipeline, GError **error);

/* Whether each pixel is a copy of one texel, as in the classic lookup. */
gboolean sm_pipeline_only_gathers (const SmPipeline *pipeline, const SmLookup *lookup);

/* Whether a dresser for @lookup is of a size to keep in memory. If not, stream. */
gboolean sm_pipeline_can_compile (const SmPipeline *pipeline, const SmLookup *lookup);

/* Hands @write the same pixels as compiling and running would give, from the top down. */
gboolean sm_pipeline_stream (SmPipeline       *pipeline,
                             const SmLookup   *lookup,
                             const SmRaster   *skin,
                             SmWriteFunc       write,
                             gpointer          data,
                             SmReport         *report,
                             const SmProgress *progress,
                             GError          **error);

/* For a game that swaps skins. Pixel art is taken apart as it is drawn in @skin. The plain style
 * has its multipliers in linear light streamed, and its outline put into a @map of the sprites'
 * size, where each of its pixels takes a neighbor's red and green, and full blue. */
gboolean sm_pipeline_take_apart (SmPipeline     *pipeline,
                                 const SmLookup *lookup,
                                 const SmRaster *skin,
                                 SmSpriteParts  *parts,
                                 GError        **error);
gboolean sm_pipeline_stream_light (SmPipeline     *pipeline,
                                   const SmLookup *lookup,
                                   SmWriteFunc     write,
                                   gpointer        data,
                                   GError        **error);
gboolean sm_pipeline_outline_map (SmPipeline     *pipeline,
                                  const SmLookup *lookup,
                                  SmRaster       *map,
                                  GError        **error);

SmDresser *sm_dresser_ref (SmDresser *dresser);
void       sm_dresser_unref (SmDresser *dresser);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmDresser, sm_dresser_unref)

/* The sprites in @skin, with its depth and curve. Threads may share a dresser. */
SmRaster *sm_dresser_run (const SmDresser *dresser, const SmRaster *skin, GError **error);

/* The same into a @result of the right size and depth, every pixel of which is overwritten. */
gboolean sm_dresser_run_into (const SmDresser *dresser,
                              const SmRaster  *skin,
                              SmRaster        *result,
                              GError         **error);

/* Quicker than sm_dresser_run() for pixel art: only the clips that touch @part of the sprites are
 * drawn, in a palette of their own that may differ a little from the sheet's. Any other look is
 * drawn whole. */
SmRaster *sm_dresser_sketch (const SmDresser *dresser,
                             const SmRaster  *skin,
                             const SmRect    *part,
                             GError         **error);

/* The lookup stage of an unstyled dresser: see sm_trace_pipeline(). */
const SmPlan *sm_dresser_get_plan (const SmDresser *dresser);
