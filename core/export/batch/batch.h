/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Every map times every skin, from files to files. */

#pragma once

#include "core/base/parallel.h"
#include "core/base/report.h"
#include "core/dress/pictures.h"
#include "core/dress/pipeline.h"

typedef enum
{
  SM_EXISTING_OVERWRITE,
  SM_EXISTING_SKIP,
} SmExisting;

typedef struct
{
  GFile *maps;
  GFile *skins;   /* or NULL, where the maps are characters with their own */
  GFile *shading; /* or NULL. A file serves every map; in a folder, each map has its namesake. */
  GFile *output;
  gchar *name_pattern;
  SmExisting        existing;
  SmPipelineOptions pipeline;
  gboolean          maps_are_frames;
  GFile            *normals;          /* or NULL; found as the shading is */
  gboolean          rendered_shading; /* with no @shading, each map keeps its own */
  GFile            *ledger; /* or NULL: a file for the checksums of results that are not PNG */
} SmBatchOptions;

/* Counts the files that a run would write, and makes every check that comes before the work. */
gboolean
sm_batch_count (const SmBatchOptions *options, gint *n_outputs, SmReport *report, GError **error);

/* A file that fails does not stop the rest: the error at the end lists each. */
gboolean sm_batch_run (const SmBatchOptions *options,
                       const SmCodec        *codec,
                       gint                 *written,
                       SmReport             *report,
                       const SmProgress     *progress,
                       GError              **error);
