/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Scores Apply Skin's defaults against true pictures, for fit.py and test_held_out.py.
 *
 * Usage: score-maps [--plain | --changed] MAP.png SKIN.png TRUTH.png...
 * For each line of input, prints a line with each map's PSNR as docs/quality.md defines it. The
 * line's numbers stand in for the first fields of sm_mending. A map is inspected whole, and scored
 * as far as its truth reaches. --changed prints instead whether anything in it would be corrected.
 */

#include <math.h>
#include <stdio.h>

#include "core/lookup/plan/advice.h"
#include "core/lookup/plan/plan.h"
#include "tests/plans.h"
#include "tests/png-files.h"

typedef struct
{
  SmSource *map;
  SmRaster *skin;
  SmRaster *truth;
  SmLookup  lookup;
} Case;

static SmRaster *
load (const gchar *path)
{
  g_autoptr (GFile) file = g_file_new_for_commandline_arg (path);

  return load_png (file);
}

static void
case_init (Case *self, gchar **paths, gboolean plain)
{
  g_autoptr (SmRaster) map = load (paths[0]);
  g_autoptr (SmSurvey) survey = survey_raster (map);
  g_autoptr (SmRaster) part = NULL;
  SmInspection         inspection;
  SmLookupOptions      options;

  *self = (Case) { .skin = load (paths[1]), .truth = load (paths[2]) };
  part = sm_raster_crop (map, &(SmRect) { 0, 0, self->truth->width, self->truth->height }, NULL);
  self->map = sm_source_new_for_raster (part);
  sm_lookup_options_init (&options);
  if (plain)
    {
      options.edges = SM_EDGES_STRAIGHT;
      options.transfer = SM_TRANSFER_NONE;
      options.repair = SM_REPAIR_OFF;
      options.sampling = SM_SAMPLING_NEAREST;
    }
  sm_inspect (survey, NULL, &options, &inspection);
  sm_lookup_resolve (&self->lookup, &inspection, &options, self->skin, NULL, NULL);
}

static void
case_clear (gpointer data)
{
  Case *self = data;

  sm_source_free (self->map);
  sm_raster_unref (self->skin);
  sm_raster_unref (self->truth);
}

static gdouble
score (Case *self, const SmMending *mending)
{
  g_autoptr (SmPlan)   plan = NULL;
  g_autoptr (SmRaster) result = NULL;
  gint64               error = 0, covered = 0;

  self->lookup.mending = mending;
  plan = sm_plan_compile (&self->lookup, &(SmPlanSurface) { self->map }, 1, NULL, NULL, NULL);
  result = run_plan (plan, self->skin, NULL);

  for (gsize i = 0; i < sm_raster_size (result); i += 4)
    {
      const guint8 *ours = result->data + i, *truth = self->truth->data + i;

      covered += truth[3] > 0;
      for (gint c = 0; c < 3; c++)
        {
          gint64 difference = (ours[c] - 128) * ours[3] - (truth[c] - 128) * truth[3];

          error += difference * difference;
        }
    }

  return 10 * log10 (pow (255, 4) * 3 * covered / error);
}

static gboolean
is_changed (const Case *self)
{
  return self->lookup.repair || ! sm_reading_is_plain (&self->lookup.reading);
}

int
main (int argc, char **argv)
{
  gboolean           plain = argc > 1 && g_str_equal (argv[1], "--plain");
  g_autoptr (GArray) cases = g_array_new (FALSE, FALSE, sizeof (Case));
  gboolean           changed = argc > 1 && g_str_equal (argv[1], "--changed");
  gint               first = 1 + plain + changed;
  gchar              line[4096];

  g_setenv ("SKINMAP_THREADS", "1", FALSE);
  g_array_set_clear_func (cases, case_clear);
  g_array_set_size (cases, (argc - first) / 3);
  for (guint i = 0; i < cases->len; i++)
    case_init (&g_array_index (cases, Case, i), argv + first + 3 * i, plain);

  while (fgets (line, sizeof line, stdin))
    {
      g_auto (GStrv) numbers =
          g_strsplit (g_strstrip (line), " ", sizeof (SmMending) / sizeof (gfloat));
      SmMending mending = sm_mending;

      for (gint i = 0; numbers[i]; i++)
        G_STRUCT_MEMBER (gfloat, &mending, i * sizeof (gfloat)) = g_ascii_strtod (numbers[i], NULL);
      for (guint i = 0; i < cases->len; i++)
        g_print ("%f ", changed ? is_changed (&g_array_index (cases, Case, i))
                                : score (&g_array_index (cases, Case, i), &mending));
      g_print ("\n");
    }

  return 0;
}
