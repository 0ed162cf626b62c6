/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The lookup on whole rasters, for tests and benchmarks. */

#pragma once

#include "core/lookup/plan/plan.h"

typedef void (*PixelFunc) (gint x, gint y, gfloat *rgba);

static inline SmRaster *
draw_raster (gint width, gint height, SmDepth depth, PixelFunc func)
{
  SmRaster *raster = sm_raster_new (width, height, depth, NULL);

  for (gint y = 0; y < height; y++)
    for (gint x = 0; x < width; x++)
      {
        gfloat rgba[4] = { 0, 0, 0, 1 };

        func (x, y, rgba);
        sm_raster_set (raster, x, y, 1, rgba);
      }

  return raster;
}

static inline SmSurvey *
survey_raster (SmRaster *map)
{
  g_autoptr (SmSource) source = sm_source_new_for_raster (map);
  SmSurvey            *survey = sm_survey_new ();

  sm_survey_add (survey, source, NULL, NULL);

  return survey;
}

/* The result has the skin's depth and curve. */
static inline SmRaster *
run_plan (const SmPlan *plan, const SmRaster *skin, GError **error)
{
  g_autoptr (SmRaster) result = sm_raster_new (plan->width, plan->height, skin->depth, error);
  g_auto (SmTexels)    texels = { skin };

  return result && sm_plan_run_into (plan, &texels, result, error) ? g_steal_pointer (&result)
                                                                   : NULL;
}
