/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A pipeline reduced to what a shader can do: one plain lookup a pixel, times a light. */

#pragma once

#include "core/dress/pipeline.h"

/* 8-bit with texel numbers where that loses nothing, and otherwise 16-bit, spanning the skin. */
SmDepth sm_engine_map_depth (const SmPipeline *pipeline, const SmLookup *lookup);

/* Whether there is any light to show. */
gboolean sm_engine_map_is_lit (const SmPipeline *pipeline);

/* Both have the sprites' size and are opaque. The map has straight edges, no curve, the origin at
 * the top left and coverage in blue. The light is 8-bit, and multiplies the skin by (value / 128)
 * squared in linear light. */
typedef struct
{
  SmWriteFunc write;
  gpointer    map;
  gpointer    light; /* not written unless sm_engine_map_is_lit() */
} SmEngineMapSink;

/* Hands @sink each picture from the top down; in flat memory, unless there is a style. */
gboolean sm_engine_map_stream (SmPipeline            *pipeline,
                               const SmLookup        *lookup,
                               const SmRaster        *skin,
                               const SmEngineMapSink *sink,
                               SmReport              *report,
                               GError               **error);

/* An SmWriteFunc that copies the rows into the raster at @data. */
gboolean sm_engine_collect_rows (gpointer data, gint y, SmRaster *rows, GError **error);
