/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A character reduced to what a shader can do: one plain lookup per pixel, multiplied by a
 * light. */

#pragma once

#include "core/dress/dress.h"

/* The map and the light both have the sprites' size and are opaque. The map has straight edges, no
 * curve, the origin at the top left and coverage in blue. The light is 8-bit, and multiplies the
 * skin by (value / 128) squared in linear light. */
typedef struct
{
  /* 8-bit with texel numbers where that loses nothing, and otherwise 16-bit, spanning the skin. */
  SmDepth  depth;
  gboolean lit; /* whether there is any light to show */

  /* Private */
  gboolean   whole_texels;
  SmCostume *costume;
  SmCostume *white;
} SmEngineMap;

/* For the skin and lookup of @costume, which must outlive it. Pixels that point outside the skin
 * are added to that costume's tally. */
SmEngineMap sm_engine_map_new (const SmPipeline *pipeline, SmCostume *costume);
void        sm_engine_map_clear (SmEngineMap *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SmEngineMap, sm_engine_map_clear)

/* Passes a block's rows of the map to @write, with @map as its data. If there is any light, passes
 * its rows to @write too, with @light as the data. */
gboolean sm_engine_map_write (SmEngineMap *self,
                              SmBlock     *block,
                              SmWriteFunc  write,
                              gpointer     map,
                              gpointer     light,
                              GError     **error);
