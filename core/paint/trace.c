/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/paint/trace.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/lookup/kernels/texels.h"

/* A larger block sees more of each island, but takes some 50 bytes a pixel. */
#define BLOCK_PIXELS (16 << 20)

/* Below this, more is seen through a texel than of it. */
#define CLEAR_ALPHA 0.5f

typedef struct
{
  gfloat x, y;     /* the weighted sum of the middles of a pixel's taps */
  gfloat distance; /* from their mean to the nearest texel so far, squared */
} Middle;

typedef struct
{
  SmTrace *trace;
  Middle  *middles;

  /* For each mip level, the use of each skin texel that lies under one of the level's. */
  SmMipLevel levels[SM_MAX_MIP_LEVELS];
  gint       n_levels;
  gfloat    *spread; /* the levels from 1 on, half the skin's width to a row */
} Visit;

GArray *
sm_trace_divide (const SmPipeline *pipeline)
{
  return sm_cells_divide (&pipeline->cells, BLOCK_PIXELS, FALSE);
}

static gfloat *
usage_at (const Visit *visit, gint level, gint x, gint y)
{
  const SmMipLevel *levels = visit->levels;

  return level == 0 ? &visit->trace->usage[y * levels[0].width + x]
                    : &visit->spread[(gsize) (levels[level].first_row - levels[1].first_row + y) *
                                         levels[1].width +
                                     x];
}

/* Each level hands its use down, so that a tap costs the same however many texels it spans. */
static void
hand_down (const Visit *visit)
{
  for (gint level = visit->n_levels - 2; level >= 0; level--)
    for (gint y = 0; y < visit->levels[level].height; y++)
      for (gint x = 0; x < visit->levels[level].width; x++)
        *usage_at (visit, level, x, y) += *usage_at (visit, level + 1, x / 2, y / 2);
}

static void
weigh_tap (gint x, gint y, const SmRect *texels, gfloat weight, gpointer data)
{
  const Visit *visit = data;
  SmTrace     *trace = visit->trace;
  gint         pixel = y * trace->width + x;
  gint         side = MAX (texels->width, texels->height);
  gint         level = side > 1 ? (gint) g_bit_storage (side - 1) : 0;

  trace->coverage[pixel] += weight;
  visit->middles[pixel].x += weight * (texels->x + texels->width / 2.0f);
  visit->middles[pixel].y += weight * (texels->y + texels->height / 2.0f);

  if (texels->width > 0 && texels->height > 0)
    *usage_at (visit, level, texels->x >> level, texels->y >> level) +=
        weight / (texels->width * texels->height);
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

static SmTrace *
trace_surface (const SmPlan *plan, gint surface, const SmSource *map, GError **error)
{
  g_autoptr (SmTrace) trace = g_new0 (SmTrace, 1);
  g_autofree Middle  *middles = NULL;
  gsize               pixels = (gsize) map->width * map->height;
  g_autofree gfloat  *spread = NULL;
  Visit               visit = { .trace = trace };
  const SmMipLevel   *last;

  *trace =
      (SmTrace) { map->width, map->height, plan->lookup.skin_size[0], plan->lookup.skin_size[1] };
  middles = sm_try_alloc (pixels, sizeof (Middle), error);
  trace->texels = middles ? sm_try_alloc (pixels, sizeof (gint), error) : NULL;
  trace->coverage = trace->texels ? sm_try_alloc (pixels, sizeof (gfloat), error) : NULL;
  if (trace->coverage)
    trace->usage = sm_try_alloc (trace->skin_width * trace->skin_height, sizeof (gfloat), error);
  if (! trace->usage)
    return NULL;

  visit.n_levels = sm_mip_levels (trace->skin_width, trace->skin_height, visit.levels);
  last = &visit.levels[visit.n_levels - 1];
  visit.middles = middles;
  visit.spread = spread =
      sm_try_alloc ((gsize) (last->first_row + last->height - trace->skin_height + 1) *
                        ((trace->skin_width + 1) / 2),
                    sizeof (gfloat), error);
  if (! spread)
    return NULL;

  for (gsize i = 0; i < pixels; i++)
    trace->texels[i] = SM_NO_TEXEL;
  sm_plan_visit (plan, surface, weigh_tap, &visit);
  hand_down (&visit);
  sm_plan_visit (plan, surface, choose_tap, &visit);

  return g_steal_pointer (&trace);
}

static gboolean
is_clear (const SmRaster *skin, gint texel)
{
  gfloat rgba[4];

  if (texel == SM_NO_TEXEL)
    return TRUE;

  sm_raster_get (skin, texel % skin->width, texel / skin->width, 1, rgba);

  return rgba[3] < CLEAR_ALPHA;
}

/* On a skin that is clear all the way through, a pixel stays the front's. */
static gboolean
add_behind (SmTrace        *trace,
            const SmTrace  *behind,
            gint            surface,
            const SmRaster *skin,
            GError        **error)
{
  if (! trace->hidden)
    trace->hidden = sm_try_alloc (trace->skin_width, trace->skin_height, error);
  if (trace->hidden && ! trace->surfaces)
    trace->surfaces = sm_try_alloc (trace->width, trace->height, error);
  if (! trace->hidden || ! trace->surfaces)
    return FALSE;

  for (gint texel = 0; texel < trace->skin_width * trace->skin_height; texel++)
    trace->hidden[texel] |= behind->usage[texel] > 0;

  for (gint pixel = 0; skin && pixel < trace->width * trace->height; pixel++)
    if (! is_clear (skin, behind->texels[pixel]) && is_clear (skin, trace->texels[pixel]))
      {
        trace->texels[pixel] = behind->texels[pixel];
        trace->surfaces[pixel] = surface;
      }

  return TRUE;
}

SmTrace *
sm_trace_new (const SmSurface  *surfaces,
              gint              count,
              const SmLookup   *lookup,
              const SmRaster   *skin,
              const SmProgress *progress,
              GError          **error)
{
  SmTally                   tally = { 0 };
  g_autoptr (SmPlan)        plan = NULL;
  g_autoptr (SmTrace)       trace = NULL;
  g_autofree SmPlanSurface *unlit = g_new0 (SmPlanSurface, count);
  const SmSource           *map = surfaces->map;

  if ((gint64) map->width * map->height > G_MAXINT)
    {
      sm_fail (
          error, SM_ERROR_LIMIT,
          _ ("A row of frames is %d × %d, and the painting tools take up to 2,048 megapixels at "
             "once. Set the frame size, or crop the map."),
          map->width, map->height);
      return NULL;
    }

  for (gint i = 0; i < count; i++)
    unlit[i].map = surfaces[i].map;

  plan = sm_plan_compile (lookup, unlit, count, &tally, progress, error);
  trace = plan ? trace_surface (plan, 0, map, error) : NULL;
  if (! trace)
    return NULL;

  for (gint i = 1; i < count; i++)
    {
      g_autoptr (SmTrace) behind = trace_surface (plan, i, map, error);

      if (! behind || ! add_behind (trace, behind, i, skin, error))
        return NULL;
    }

  trace->plan = g_steal_pointer (&plan);
  trace->tally = tally;

  return g_steal_pointer (&trace);
}

typedef struct
{
  const SmTrace *trace;
  gint           surface;
  SmTapFunc      func;
  gpointer       data;
} Relay;

static void
relay_tap (gint x, gint y, const SmRect *texels, gfloat weight, gpointer data)
{
  const Relay   *relay = data;
  const SmTrace *trace = relay->trace;
  gint           shown = trace->surfaces ? trace->surfaces[y * trace->width + x] : 0;
  SmRect         within;

  if (weight > 0 && shown == relay->surface &&
      sm_rect_intersect (texels, &(SmRect) { 0, 0, trace->skin_width, trace->skin_height },
                         &within))
    relay->func (x, y, &within, weight, relay->data);
}

void
sm_trace_visit (const SmTrace *trace, SmTapFunc func, gpointer data)
{
  gint count = trace->surfaces ? trace->plan->n_surfaces : 1;

  for (gint surface = 0; surface < count; surface++)
    sm_plan_visit (trace->plan, surface, relay_tap, &(Relay) { trace, surface, func, data });
}

void
sm_trace_free (SmTrace *trace)
{
  g_free (trace->texels);
  g_free (trace->coverage);
  g_free (trace->usage);
  g_free (trace->hidden);
  g_free (trace->surfaces);
  g_clear_pointer (&trace->plan, sm_plan_free);
  g_free (trace);
}
