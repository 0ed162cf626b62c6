/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Times one plan on one thread, for bench_lookup.py.
 *
 * Usage: time-plan nearest|bilinear|auto MAP.png SKIN.png RESULT.png
 * Prints the best milliseconds to compile (inspection included), to run, and to memcpy a result. */

#include "core/lookup/plan/advice.h"
#include "core/lookup/plan/plan.h"
#include "tests/plans.h"
#include "tests/png-files.h"

#define COMPILES 3
#define RUNS     30

static SmRaster *
load (const gchar *path)
{
  g_autoptr (GFile) file = g_file_new_for_commandline_arg (path);

  return load_png (file);
}

static SmPlan *
compile (SmRaster *map, const SmRaster *skin, const SmLookupOptions *options)
{
  g_autoptr (SmSurvey) survey = survey_raster (map);
  g_autoptr (SmSource) source = sm_source_new_for_raster (map);
  SmInspection         inspection;
  SmLookup             lookup;

  sm_inspect (survey, NULL, options, &inspection);
  sm_lookup_resolve (&lookup, &inspection, options, skin, NULL, NULL);

  return sm_plan_compile (&lookup, &(SmPlanSurface) { source }, 1, NULL, NULL, NULL);
}

static void
keep_best (gdouble *best, GTimer *timer)
{
  gdouble elapsed = 1000 * g_timer_elapsed (timer, NULL);

  *best = MIN (*best, elapsed);
}

static void
run (const SmPlan *plan, const SmRaster *skin, SmRaster *result)
{
  g_auto (SmTexels) texels = { skin };

  sm_plan_run_into (plan, &texels, result, NULL);
}

static void
measure (const SmLookupOptions *options, SmRaster *map, const SmRaster *skin, GFile *output)
{
  g_autoptr (SmRaster) result = sm_raster_new (map->width, map->height, skin->depth, NULL);
  g_autoptr (SmRaster) copy = sm_raster_new (map->width, map->height, skin->depth, NULL);
  g_autoptr (GTimer)   timer = g_timer_new ();
  g_autoptr (SmPlan)   plan = NULL;
  gdouble              compiling = G_MAXDOUBLE, running = G_MAXDOUBLE, copying = G_MAXDOUBLE;

  for (gint i = 0; i < COMPILES; i++)
    {
      g_clear_pointer (&plan, sm_plan_free);
      g_timer_start (timer);
      plan = compile (map, skin, options);
      keep_best (&compiling, timer);
    }

  for (gint i = 0; i < RUNS; i++)
    {
      g_timer_start (timer);
      run (plan, skin, result);
      keep_best (&running, timer);
    }

  for (gint i = 0; i < RUNS; i++)
    {
      g_timer_start (timer);
      memcpy (copy->data, result->data, sm_raster_size (result));
      keep_best (&copying, timer);
    }

  save_png (output, copy);
  g_print ("%f %f %f\n", compiling, running, copying);
}

int
main (int argc, char **argv)
{
  g_autoptr (SmRaster) map = NULL;
  g_autoptr (SmRaster) skin = NULL;
  g_autoptr (GFile)    output = NULL;
  SmLookupOptions      options;

  g_return_val_if_fail (argc == 5, 2);
  g_setenv ("SKINMAP_THREADS", "1", TRUE);

  sm_lookup_options_init (&options);
  if (! g_str_equal (argv[1], "auto"))
    {
      options.sampling =
          g_str_equal (argv[1], "nearest") ? SM_SAMPLING_NEAREST : SM_SAMPLING_BILINEAR;
      options.repair = SM_REPAIR_OFF;
    }

  map = load (argv[2]);
  skin = load (argv[3]);
  output = g_file_new_for_commandline_arg (argv[4]);
  measure (&options, map, skin, output);

  return 0;
}
