/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/document/skin-layout.h"
#include "core/io/deflate.h"
#include "core/model/paintable/layout.h"

/* All the views of a character with gear take about 4 × 4 times its height, so this gives two
 * texels to a pixel of a sprite of 128. */
#define USUAL_SIDE     1024
#define EIGHT_BIT_SIDE 256

#define SIDE_PER_PADDING 256

/* The search for the greatest density that fits: steps down, then halves the last step. */
#define DENSITY_STEP  0.75f
#define MAX_STEPS     16
#define N_REFINEMENTS 4
#define SEARCH_SHARE  0.6 /* of the time */

gint
sm_paintable_choose_side (gboolean eight_bit)
{
  return eight_bit ? EIGHT_BIT_SIDE : USUAL_SIDE;
}

/* The density at which the views alone would fill the skin, or one of them its side. */
static gfloat
find_greatest_density (const SmPaintable *self)
{
  gdouble area = 0, longest = 0;

  for (guint i = 0; i < self->figures->len; i++)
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
               G_MAXFLOAT);
}

static gboolean
try_density (SmPaintable      *self,
             gfloat            density,
             gboolean         *fits,
             const SmProgress *progress,
             GError          **error)
{
  self->density = density;
  if (! sm_progress_step (progress, 0, error) || ! sm_paintable_draw_views (self, error))
    return FALSE;

  *fits = sm_paintable_pack (self);

  return TRUE;
}

static gboolean
fit_to_skin (SmPaintable *self, const SmProgress *progress, GError **error)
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
      if (! try_density (self, low, &fits, progress, error))
        return FALSE;
    }

  for (gint i = 0; i < N_REFINEMENTS && low < high; i++)
    {
      if (! try_density (self, low / 2 + high / 2, &fits, progress, error))
        return FALSE;
      *(fits ? &low : &high) = self->density;
    }

  return fits || try_density (self, low, &fits, progress, error);
}

static void
clear_figure (gpointer figure)
{
  for (SmSide side = 0; side < SM_N_SIDES; side++)
    g_free (((SmLayoutFigure *) figure)->views[side].owners);
}

static void
free_paintable (gpointer data)
{
  SmPaintable *self = data;

  g_free (self->points);
  g_free (self->figure_of_part);
  g_free (self->mirrored);
  g_array_unref (self->figures);
  g_array_unref (self->charts);
  g_free (self->chart_of_triangle);
  g_free (self->chart_triangles);
  g_clear_pointer (&self->skin, sm_raster_unref);
  g_clear_pointer (&self->guide, sm_raster_unref);
  g_free (self->part_of_texel);
  g_free (self->description);
  g_free (self);
}

/* A place on the skin in @texel, as near to @wish as a 16-bit map can store without leaving it. */
static inline gdouble
hold_in_texel (const SmPaintable *self, gdouble wish, gint texel, gint offset)
{
  gdouble inset = 1.5 * self->side / G_MAXUINT16;

  return (offset + CLAMP (wish, texel + inset, texel + 1 - inset)) / self->side;
}

static void
locate (const SmPaintable *self, gint triangle, gdouble s, gdouble t, gdouble *u, gdouble *v)
{
  gint                index = self->chart_of_triangle[triangle];
  const SmChart      *chart = sm_paintable_chart (self, index);
  const SmLayoutView *view = sm_chart_view (self, chart);
  const SmRect       *bounds = &chart->bounds, *hidden = &chart->hidden;
  const guint32      *corners = self->model->triangles[triangle];
  SmVector            first = self->points[corners[0]];
  SmVector point = sm_vector_add_scaled (sm_vector_mix (first, self->points[corners[1]], s),
                                         sm_vector_subtract (self->points[corners[2]], first), t);
  SmVector seen = sm_side_project (chart->side, sm_paintable_figure (self, chart->figure)->size,
                                   point, self->density);
  gint     x = CLAMP ((gint) seen.x, bounds->x, bounds->x + bounds->width - 1);
  gint     y = CLAMP ((gint) seen.y, bounds->y, bounds->y + bounds->height - 1);
  gboolean in_view = sm_view_owner (view, x, y) == index ||
                     sm_view_find_own (view, index, &x, &y) || ! sm_rect_contains (hidden, x, y);

  *u = hold_in_texel (self, seen.x, x, in_view ? view->place.x : chart->spare.x - hidden->x);
  *v = hold_in_texel (self, seen.y, y, in_view ? view->place.y : chart->spare.y - hidden->y);
}

static guint32
digest_place (guint32 digest, const SmRect *place)
{
  const gint32 numbers[] = { GINT32_TO_LE (place->x), GINT32_TO_LE (place->y),
                             GINT32_TO_LE (place->width), GINT32_TO_LE (place->height) };

  return place->width > 0 ? sm_crc32 (digest, numbers, sizeof numbers) : digest;
}

static gchar *
describe (const SmPaintable *self)
{
  SmSkinLayoutMark mark = { self->side, self->model->n_parts, self->model->n_triangles };

  for (guint i = 0; i < self->figures->len; i++)
    for (SmSide side = 0; side < SM_N_SIDES; side++)
      mark.places = digest_place (mark.places, &sm_paintable_figure (self, i)->views[side].place);
  for (guint i = 0; i < self->charts->len; i++)
    mark.places = digest_place (mark.places, &sm_paintable_chart (self, i)->spare);

  for (gint y = 0; y < SM_LAYOUT_POINTS; y++)
    for (gint x = 0; x < SM_LAYOUT_POINTS; x++)
      mark.used[y][x] = self->part_of_texel[sm_skin_layout_texel (y, self->side) * self->side +
                                            sm_skin_layout_texel (x, self->side)] > 0;

  return sm_skin_layout_to_string (&mark);
}

SmModel *
sm_model_make_paintable (SmModel          *model,
                         gint              side,
                         SmReport         *report,
                         const SmProgress *progress,
                         GError          **error)
{
  g_autoptr (SmModel) result = g_atomic_rc_box_dup (sizeof (SmModel), model);
  SmPaintable        *self = result->paintable = g_new (SmPaintable, 1);
  SmProgressPart      baking;

  g_assert (! model->paintable);

  result->owner = sm_model_ref (model);
  result->locate = locate;
  result->free_paintable = free_paintable;
  *self = (SmPaintable) {
    .model = model,
    .side = CLAMP (side, SM_PAINTABLE_MIN_SIDE, SM_PAINTABLE_MAX_SIDE),
    .figures = g_array_new (FALSE, FALSE, sizeof (SmLayoutFigure)),
    .charts = g_array_new (FALSE, FALSE, sizeof (SmChart)),
  };
  self->padding = MAX (self->side / SIDE_PER_PADDING, 1);
  g_array_set_clear_func (self->figures, clear_figure);

  if (! sm_paintable_find_figures (self, error) || ! sm_paintable_find_charts (self, error) ||
      ! fit_to_skin (self, progress, error) ||
      ! sm_paintable_bake (self, report,
                           sm_progress_part (&baking, progress, SEARCH_SHARE, 1 - SEARCH_SHARE),
                           error))
    return NULL;

  self->description = describe (self);
  sm_report_note (report,
                  _ ("The paintable skin is %d × %d, with %.4g texels to a unit. Skins fit every "
                     "render of this model at that size."),
                  self->side, self->side, self->density);

  return g_steal_pointer (&result);
}

const gchar *
sm_paintable_describe (const SmPaintable *self)
{
  return self->description;
}

SmRaster *
sm_paintable_get_skin (const SmPaintable *self)
{
  return self->skin;
}

SmRaster *
sm_paintable_get_guide (const SmPaintable *self)
{
  return self->guide;
}

static gboolean
belongs (const SmPaintable *self, gint x, gint y, gint first, gint last)
{
  gint part = self->part_of_texel[y * self->side + x] - 1;

  return part >= first && part <= last;
}

SmRaster *
sm_paintable_cut_out (const SmPaintable *self,
                      gint               first,
                      gint               last,
                      SmRect            *bounds,
                      GError           **error)
{
  SmRaster *piece;

  *bounds = (SmRect) { 0 };
  for (gint y = 0; y < self->side; y++)
    for (gint x = 0; x < self->side; x++)
      if (belongs (self, x, y, first, last))
        sm_rect_include (bounds, x, y);
  if (bounds->width == 0)
    sm_rect_include (bounds, 0, 0);

  piece = sm_raster_crop (self->skin, bounds, error);
  for (gint y = 0; piece && y < piece->height; y++)
    for (gint x = 0; x < piece->width; x++)
      if (! belongs (self, bounds->x + x, bounds->y + y, first, last))
        memset (sm_raster_at (piece, x, y), 0, 4);

  return piece;
}
