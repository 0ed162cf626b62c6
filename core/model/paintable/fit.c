/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Finds the greatest density at which the figures that are new fit on the skin. */

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/model/paintable/layout.h"

/* The search steps down, then halves the last step. */
#define DENSITY_STEP  0.75f
#define MAX_STEPS     16
#define N_REFINEMENTS 4

/* The density at which the views alone would fill the skin, or one of them its side. */
static gfloat
find_greatest_density (const SmPaintable *self)
{
  gdouble area = 0, longest = 0;

  for (guint i = self->first_new_figure; i < self->figures->len; i++)
    {
      const SmLayoutFigure *figure = sm_paintable_figure (self, i);

      longest = fmax (longest, sm_vector_largest (figure->size));
      for (SmSide side = 0; side < SM_N_SIDES; side++)
        {
          SmUv extent = sm_side_extent (side, figure->size);

          area += figure->views[side].needed ? (gdouble) extent.u * extent.v : 0;
        }
    }

  return fmin (fmin (self->side / sqrt (area), (self->side - 2 * self->padding - 0.5) / longest),
               self->density);
}

static gboolean
try_density (SmPaintable      *self,
             gint              top,
             gfloat            density,
             gboolean         *fits,
             const SmProgress *progress,
             GError          **error)
{
  for (guint i = self->first_new_figure; i < self->figures->len; i++)
    sm_paintable_figure (self, i)->density = density;
  if (! sm_progress_step (progress, 0, error) || ! sm_paintable_draw_views (self, error))
    return FALSE;

  *fits = sm_paintable_pack (self, top);

  return TRUE;
}

static gboolean
search (SmPaintable *self, gint top, const SmProgress *progress, GError **error)
{
  gfloat   low = find_greatest_density (self), high = low;
  gboolean fits = FALSE;

  for (gint step = 0; ! fits; step++)
    {
      if (step == MAX_STEPS)
        return sm_fail (error, SM_ERROR_LIMIT,
                        _ ("“%s” has too many separate surfaces for a paintable skin of %d × %d. "
                           "Choose a larger skin."),
                        self->model->name, self->side, self->side);

      high = low;
      low *= step > 0 ? DENSITY_STEP : 1;
      if (! try_density (self, top, low, &fits, progress, error))
        return FALSE;
    }

  for (gint i = 0; i < N_REFINEMENTS && low < high; i++)
    {
      gfloat middle = low / 2 + high / 2;

      if (! try_density (self, top, middle, &fits, progress, error))
        return FALSE;
      *(fits ? &low : &high) = middle;
    }

  if (top == 0)
    self->density = low;

  return fits || try_density (self, top, low, &fits, progress, error);
}

gboolean
sm_paintable_fit (SmPaintable *self, gint top, const SmProgress *progress, GError **error)
{
  const SmModel *model = self->model;

  for (gint t = 0; t < model->n_triangles; t++)
    for (gint i = 0; i < 3 && self->chart_of_triangle[t] < 0; i++)
      self->corners[t][i] = self->points[model->triangles[t][i]];

  return sm_paintable_find_charts (self, error) && search (self, top, progress, error);
}
