/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The lookup on whole rasters, for tests and benchmarks. */

#pragma once

#include "core/lookup/plan/plan.h"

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
