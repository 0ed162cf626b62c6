/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Hands a placement map and a skin to a game engine. */

#pragma once

#include "core/export/shaders.h"
#include "core/sprite/pipeline.h"

/* @map at the size of its result, mended so that one plain lookup a pixel renders it: straight
 * edges, no curve, the origin at the top left, coverage in blue, and opaque. It is 8-bit and holds
 * texel numbers where that loses nothing, and is otherwise 16-bit and spans the skin. */
SmRaster *sm_engine_clean_map (const SmLookup *lookup, SmRaster *map, GError **error);

/* What the shaders multiply the skin by: (value / 128) squared, in linear light. */
SmRaster *sm_engine_light (SmPipeline *pipeline, const SmLookup *lookup, GError **error);

/* Writes NAME_map.png, NAME_skin.png and the shaders. @map is from sm_engine_clean_map(), @sheet
 * describes it, @skin is 8-bit sRGB, and @light may be NULL. */
gboolean sm_engine_export_map (const SmRaster *map,
                               const SmSheet  *sheet,
                               const SmRaster *skin,
                               const SmRaster *light,
                               SmEngine        engine,
                               GFile          *folder,
                               const gchar    *wanted_name,
                               SmReport       *report,
                               GError        **error);
