/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A map compiled for a skin size: for each pixel, a few weighted texels.
 *
 *   survey -> inspect -> resolve (with the skin) -> compile -> run, on any skin of that size
 *
 * @shading is sRGB color of the size of the map or of the result, or NULL. What is found is added
 * to @tally, which may be NULL. */

#pragma once

#include "core/lookup/kernels/texels.h"
#include "core/lookup/plan/lookup.h"

typedef struct
{
  SmLookup   lookup;
  gint       width; /* of the result */
  gint       height;
  gint       levels_used;
  gint       n_surfaces;
  GPtrArray *tiles;
} SmPlan;

/* Fails unless frames of @width by @height, 0 for the whole of @map, shrink to whole pixels. */
gboolean
sm_plan_check_frames (const SmSource *map, gint width, gint height, gint downscale, GError **error);

/* Counts of the map's pixels that are worth reporting. */
typedef struct
{
  guint64 repaired;
  guint64 outside; /* they point outside the skin */
  guint64 invalid;
} SmTally;

void sm_tally_add (SmTally *total, const SmTally *part);
void sm_tally_report (const SmTally *tally, SmReport *report);

/* One of a stack of maps of one size. Each shows where those before it are clear. */
typedef struct
{
  SmSource *map;
  SmSource *shading;
} SmPlanSurface;

SmPlan *sm_plan_compile (const SmLookup      *lookup,
                         const SmPlanSurface *surfaces,
                         gint                 n_surfaces,
                         SmTally             *tally,
                         const SmProgress    *progress,
                         GError             **error);
void    sm_plan_free (SmPlan *plan);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SmPlan, sm_plan_free)

/* Dresses the map. Every pixel of @result, which has the plan's size and the skin's depth, is
 * overwritten, and it takes the skin's curve. Threads may share a plan. */
gboolean sm_plan_run_into (const SmPlan *plan, SmTexels *texels, SmRaster *result, GError **error);

/* The same on the calling thread alone, with a few rows handed to @write at a time. */
gboolean sm_plan_run_in_strips (const SmPlan *plan,
                                SmTexels     *texels,
                                SmWriteFunc   write,
                                gpointer      data,
                                GError      **error);

/* @x and @y are in the map's pixels, before any downscale. @texels is one texel, or the square
 * that a mip level's texel stands for. A pixel's weights add up to its coverage. */
typedef void (*SmTapFunc) (gint x, gint y, const SmRect *texels, gfloat weight, gpointer data);

/* Calls @func, on this thread, for everything that each pixel of a @surface takes from the skin. */
void sm_plan_visit (const SmPlan *plan, gint surface, SmTapFunc func, gpointer data);

/* Compiles and runs strip by strip, and keeps no plan. The pixels are the same, but memory does not
 * grow with the map. */
gboolean sm_plan_stream (const SmLookup      *lookup,
                         const SmPlanSurface *surfaces,
                         gint                 n_surfaces,
                         SmTexels            *texels,
                         SmWriteFunc          write,
                         gpointer             data,
                         SmTally             *tally,
                         const SmProgress    *progress,
                         GError             **error);
