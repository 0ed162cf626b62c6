/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A pipeline is a character with all that is settled before any skin is known: how its map is read,
 * and its look. It opens the character block by block. Any @report, @remedy or @progress may be
 * NULL. */

#pragma once

#include "core/document/character.h"
#include "core/dress/block.h"
#include "core/dress/costume.h"
#include "core/lookup/plan/advice.h"

/* All the user's options for turning passes into sprites. */
typedef struct
{
  SmLookupOptions lookup;
  SmStyleOptions  style;
} SmPipelineOptions;

typedef struct SmPipeline
{
  SmCharacter     *character;
  SmLookupOptions  options; /* completed from the record */
  SmLook           look;
  SmMaterialGuide *guide; /* NULL where nothing is known of the materials */
  SmInspection     inspection;
  SmCells          cells;

  /* How many skins the pipeline will dress. It starts at 1, and the caller may raise it. With
   * several skins, blocks are compiled and kept; with many, the blocks are also larger. */
  guint n_skins;

  /* The caller may set this, so that the outfits of drawings are dressed without their body. */
  gboolean outfits_apart;

  /* These describe the pieces that are worn. */
  gboolean has_shading;
  gboolean is_lit; /* its look asks for light, and it has normals or shading to take that from */
  gboolean has_shadow;

  struct SmPipeline *specimen; /* see maker.h; NULL for a bare map, and in pixel art */

  /* Private: the area that is open */
  SmRect     area;
  SmPasses  *passes;
  GPtrArray *blocks; /* for all that is worn and then for each piece; NULL until it is asked for */
} SmPipeline;

/* Takes ownership of @character, even on failure. @options may be NULL for the defaults, and the
 * character's recipe completes them. The map is read as its record says. What the record does not
 * say comes from a survey of the map, or from @survey if that is not NULL, so that several maps can
 * be read alike. Signs of damage go to @report. */
SmPipeline *sm_pipeline_new (SmCharacter             *character,
                             const SmPipelineOptions *options,
                             const SmSurvey          *survey,
                             SmReport                *report,
                             const SmProgress        *progress,
                             GError                 **error);
void        sm_pipeline_free (SmPipeline *pipeline);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmPipeline, sm_pipeline_free)

/* Settles how @skin is looked up, and describes the outcome in the costume's report. */
SmCostume *sm_pipeline_fit (const SmPipeline *pipeline, SmRaster *skin, SmRemedy *remedy);

/* Whether each pixel is a copy of one texel, as in the classic lookup. */
gboolean sm_pipeline_only_gathers (const SmPipeline *pipeline, const SmLookup *lookup);

/* The areas of the blocks, as SmRect from the top down. */
GArray *sm_pipeline_divide (const SmPipeline *pipeline);

/* The block of an @area that is made of whole rows of cells, or of the whole sheet if that is NULL.
 * It is the pipeline's, and lasts until another area is opened. @piece is as for sm_block_new(). */
SmBlock *sm_pipeline_open (SmPipeline       *pipeline,
                           const SmRect     *area,
                           gint              piece,
                           const SmProgress *progress,
                           GError          **error);
