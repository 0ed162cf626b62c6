/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/paint/trace.h"

#include <glib/gi18n-lib.h>
#include "core/base/error.h"

typedef struct
{
  gfloat x, y;     /* the weighted sum of the middles of a pixel's taps */
  gfloat distance; /* from their mean to the nearest texel so far, squared */
} Middle;

typedef struct
{
  SmTrace *trace;
  Middle  *middles;
} Visit;

gboolean
sm_trace_check_size (gint width, gint height, GError **error)
{
  return (gint64) width * height <= SM_TRACE_MAX_PIXELS ||
         sm_fail (error, SM_ERROR_LIMIT,
                  _ ("%d × %d is too large: the painting tools take as many pixels as 8192 × 8192. "
                     "Crop or scale it down."),
                  width, height);
}

static void
weigh_tap (gint x, gint y, const SmRect *texels, gfloat weight, gpointer data)
{
  const Visit *visit = data;
  SmTrace     *trace = visit->trace;
  gint         pixel = y * trace->width + x;
  SmRect       inside;

  trace->coverage[pixel] += weight;
  visit->middles[pixel].x += weight * (texels->x + texels->width / 2.0f);
  visit->middles[pixel].y += weight * (texels->y + texels->height / 2.0f);

  sm_rect_intersect (texels, &(SmRect) { 0, 0, trace->skin_width, trace->skin_height }, &inside);
  for (gint row = inside.y; row < inside.y + inside.height; row++)
    for (gint column = inside.x; column < inside.x + inside.width; column++)
      trace->usage[row * trace->skin_width + column] += weight / (inside.width * inside.height);
}

/* The mean itself will not do: at a seam it lies between two islands. */
static void
choose_tap (gint x, gint y, const SmRect *texels, gfloat weight, gpointer data)
{
  const Visit *visit = data;
  SmTrace     *trace = visit->trace;
  gint         pixel = y * trace->width + x;
  Middle      *middle = &visit->middles[pixel];
  gfloat       dx, dy;
  gint         column, row;

  if (weight <= 0)
    return;

  dx = middle->x / trace->coverage[pixel];
  dy = middle->y / trace->coverage[pixel];
  column = CLAMP ((gint) dx, texels->x, MIN (texels->x + texels->width, trace->skin_width) - 1);
  row = CLAMP ((gint) dy, texels->y, MIN (texels->y + texels->height, trace->skin_height) - 1);
  dx -= column + 0.5f;
  dy -= row + 0.5f;

  if (trace->texels[pixel] == SM_NO_TEXEL || dx * dx + dy * dy < middle->distance)
    {
      trace->texels[pixel] = row * trace->skin_width + column;
      middle->distance = dx * dx + dy * dy;
    }
}

SmTrace *
sm_trace_new (const SmPlan *plan, const SmLookup *lookup, gint width, gint height, GError **error)
{
  g_autoptr (SmTrace) trace = g_new0 (SmTrace, 1);
  g_autofree Middle  *middles = NULL;
  gsize               pixels = (gsize) width * height;

  *trace = (SmTrace) { width, height, lookup->skin_size[0], lookup->skin_size[1] };
  if (! sm_trace_check_size (width, height, error) ||
      ! sm_trace_check_size (trace->skin_width, trace->skin_height, error))
    return NULL;

  middles = sm_try_alloc (pixels, sizeof (Middle), error);
  if (middles)
    trace->texels = sm_try_alloc (pixels, sizeof (gint), error);
  if (trace->texels)
    trace->coverage = sm_try_alloc (pixels, sizeof (gfloat), error);
  if (trace->coverage)
    trace->usage = sm_try_alloc (trace->skin_width * trace->skin_height, sizeof (gfloat), error);
  if (! trace->usage)
    return NULL;

  for (gsize i = 0; i < pixels; i++)
    trace->texels[i] = SM_NO_TEXEL;
  sm_plan_visit (plan, 0, weigh_tap, &(Visit) { trace, middles });
  sm_plan_visit (plan, 0, choose_tap, &(Visit) { trace, middles });

  return g_steal_pointer (&trace);
}

SmTrace *
sm_trace_pipeline (SmPipeline       *pipeline,
                   const SmLookup   *lookup,
                   SmReport         *report,
                   const SmProgress *progress,
                   GError          **error)
{
  SmRect                map = sm_passes_get_bounds (sm_pipeline_get_passes (pipeline));
  g_autoptr (SmDresser) dresser = NULL;

  if (! sm_trace_check_size (map.width, map.height, error) ||
      ! sm_trace_check_size (lookup->skin_size[0], lookup->skin_size[1], error))
    return NULL;

  dresser = sm_pipeline_compile_unstyled (pipeline, lookup, report, progress, error);

  return dresser
             ? sm_trace_new (sm_dresser_get_plan (dresser), lookup, map.width, map.height, error)
             : NULL;
}

void
sm_trace_free (SmTrace *trace)
{
  g_free (trace->texels);
  g_free (trace->coverage);
  g_free (trace->usage);
  g_free (trace);
}
