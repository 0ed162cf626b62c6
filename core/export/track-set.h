/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A character's tracks, the pipeline behind each, and the sheets that no skin changes. */

#pragma once

#include "core/export/atlas.h"
#include "core/export/export.h"

typedef struct
{
  SmPipeline *pipeline; /* NULL for the shadow */
  SmRaster   *shadow;
  SmRaster   *normals; /* these three may be NULL */
  SmRaster   *map;
  SmRaster   *light;
} SmTrackSheets;

typedef struct
{
  SmPuppet  *puppet;
  SmAtlas   *atlas;  /* studied, but not yet packed */
  GArray    *sheets; /* of SmTrackSheets, by track */
  GPtrArray *pieces; /* the pipelines that are its own */
} SmTrackSet;

/* @lookup is that of @skin, which the map for shaders is made for. */
SmTrackSet *sm_track_set_new (const SmExport *export,
                              const SmLookup   *lookup,
                              const SmRaster   *skin,
                              const SmProgress *progress,
                              GError          **error);
void        sm_track_set_free (SmTrackSet *tracks);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmTrackSet, sm_track_set_free)

/* The 8-bit sprites of a pipeline of any size; on the caller's thread. */
SmRaster *sm_track_set_dress (SmPipeline     *pipeline,
                              const SmLookup *lookup,
                              const SmRaster *skin,
                              SmReport       *report,
                              GError        **error);

static inline SmTrackSheets *
sm_track_set_get (const SmTrackSet *tracks, guint index)
{
  return &g_array_index (tracks->sheets, SmTrackSheets, index);
}
