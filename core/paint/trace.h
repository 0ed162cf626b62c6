/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The plan read backwards: where on the skin each pixel of a map comes from. */

#pragma once

#include "core/dress/pipeline.h"

#define SM_NO_TEXEL (-1)

/* Pixels and texels are numbered in reading order. */
typedef struct
{
  gint    width; /* of the map, before any downscale */
  gint    height;
  gint    skin_width;
  gint    skin_height;
  gint   *texels;   /* for each pixel, the texel in the middle of those it takes, or SM_NO_TEXEL */
  gfloat *coverage; /* for each pixel */
  gfloat *usage;    /* for each texel, how many of the map's pixels it fills */
  guint8 *hidden;   /* for each texel, whether a piece behind another takes it; or NULL */
  guint8 *surfaces; /* for each pixel, the plan's surface that it shows; NULL for the front */

  SmPlan *plan;
  SmTally tally;
} SmTrace;

/* The areas of the blocks that are worth tracing at one time, as SmRect from the top down. */
GArray *sm_trace_divide (const SmPipeline *pipeline);

/* Traces @count @surfaces, the nearest first, without light or style. Where @skin, which may be
 * NULL, is clear on one surface, a pixel belongs to the surface that shows through. */
SmTrace *sm_trace_new (const SmSurface  *surfaces,
                       gint              count,
                       const SmLookup   *lookup,
                       const SmRaster   *skin,
                       const SmProgress *progress,
                       GError          **error);

/* Calls @func for everything that each pixel takes of the surface that it shows. The weights are
 * above 0, and the texels within the skin. */
void sm_trace_visit (const SmTrace *trace, SmTapFunc func, gpointer data);

void sm_trace_free (SmTrace *trace);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmTrace, sm_trace_free)
