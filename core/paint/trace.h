/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The plan read backwards: where on the skin each pixel of a map comes from. */

#pragma once

#include "core/dress/pipeline.h"

/* For the map and for the skin: 8192 x 8192. */
#define SM_TRACE_MAX_PIXELS (1 << 26)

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

  const SmPlan *plan;
  SmDresser    *dresser; /* owns the plan, if the trace compiled it */
} SmTrace;

/* Refuses a map or skin that is too large to trace. */
gboolean sm_trace_check_size (gint width, gint height, GError **error);

/* @plan is compiled from @lookup for a map of @width by @height, and outlives the trace.
 * Traces its front surface. */
SmTrace *
sm_trace_new (const SmPlan *plan, const SmLookup *lookup, gint width, gint height, GError **error);
/* Compiles @pipeline without its style, and traces that. Where @skin, which may be NULL, is
 * clear on one piece, a pixel belongs to the piece that shows through. */
SmTrace *sm_trace_pipeline (SmPipeline       *pipeline,
                            const SmLookup   *lookup,
                            const SmRaster   *skin,
                            SmReport         *report,
                            const SmProgress *progress,
                            GError          **error);

/* Calls @func for everything that each pixel takes of the surface that it shows. The weights are
 * above 0, and the texels within the skin. */
void sm_trace_visit (const SmTrace *trace, SmTapFunc func, gpointer data);

void sm_trace_free (SmTrace *trace);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmTrace, sm_trace_free)
