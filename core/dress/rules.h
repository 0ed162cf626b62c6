/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The lookup and style options that a character cannot make use of: see rule.h. */

#pragma once

#include "core/dress/pipeline.h"

/* sm_pipeline_new() does this for its own options. @shaded says whether there is any shading. */
void sm_pipeline_check_options (const SmPipeline        *pipeline,
                                const SmPipelineOptions *options,
                                gboolean                 shaded,
                                SmReport                *report);

/* The passes that the user chose, as opposed to those that came with the map. */
typedef struct
{
  gboolean shading;
  gboolean normals;
} SmChosenPasses;

/* Checks the choices that only the caller knows the user made: passes, and frames within
 * pictures. */
void sm_pipeline_check_inputs (const SmPipeline        *pipeline,
                               const SmPipelineOptions *options,
                               SmChosenPasses           chosen,
                               SmReport                *report);
