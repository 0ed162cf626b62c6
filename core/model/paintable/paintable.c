/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/io/deflate.h"
#include "core/model/paintable/layout.h"

/* All the views of a character with gear take about 4 × 4 times its height, so this gives two
 * texels to a pixel of a sprite of 128. */
#define USUAL_SIDE     1024
#define EIGHT_BIT_SIDE 256

#define SEARCH_SHARE 0.6 /* of the time */

gint
sm_paintable_choose_side (gboolean eight_bit)
{
  return eight_bit ? EIGHT_BIT_SIDE : USUAL_SIDE;
}

static void
clear_figure (gpointer figure)
{
  for (SmSide side = 0; side < SM_N_SIDES; side++)
    g_free (((SmLayoutFigure *) figure)->views[side].owners);
}

static void
clear_mesh (gpointer mesh)
{
  g_free (((SmLayoutMesh *) mesh)->name);
}

SmPaintable *
sm_paintable_new (const SmModel *model, gint side)
{
  SmPaintable *self = g_new (SmPaintable, 1);

  *self = (SmPaintable) {
    .model = model,
    .side = CLAMP (side, SM_PAINTABLE_MIN_SIDE, SM_PAINTABLE_MAX_SIDE),
    .density = G_MAXFLOAT,
    .figures = g_array_new (FALSE, FALSE, sizeof (SmLayoutFigure)),
    .charts = g_array_new (FALSE, FALSE, sizeof (SmChart)),
    .tiles = g_array_new (FALSE, FALSE, sizeof (SmTile)),
    .meshes = g_array_new (FALSE, FALSE, sizeof (SmLayoutMesh)),
  };
  self->padding = MAX (self->side / SM_SIDE_PER_PADDING, 1);
  g_array_set_clear_func (self->figures, clear_figure);
  g_array_set_clear_func (self->meshes, clear_mesh);
  g_mutex_init (&self->lock);

  return self;
}

void
sm_paintable_free (SmPaintable *self)
{
  g_array_unref (self->figures);
  g_array_unref (self->charts);
  g_array_unref (self->tiles);
  g_array_unref (self->meshes);
  g_free (self->chart_of_triangle);
  g_free (self->corners);
  g_free (self->rest);
  g_free (self->points);
  g_free (self->figure_of_part);
  g_free (self->mirrored);
  g_free (self->chart_triangles);
  g_free (self->description);
  g_clear_pointer (&self->stored, g_bytes_unref);
  g_clear_pointer (&self->before, sm_paintable_free);
  g_mutex_clear (&self->lock);
  g_clear_pointer (&self->skin, sm_raster_unref);
  g_clear_pointer (&self->guide, sm_raster_unref);
  g_free (self->part_of_texel);
  g_free (self->sources);
  g_free (self);
}

gboolean
sm_paintable_reserve (SmPaintable *self, gint count, GError **error)
{
  self->corners = sm_try_alloc (count, sizeof (SmCorners), error);
  self->chart_of_triangle = self->corners ? sm_try_alloc (count, sizeof (gint), error) : NULL;
  if (self->chart_of_triangle)
    memset (self->chart_of_triangle, -1, count * sizeof (gint));

  return self->chart_of_triangle != NULL;
}

gboolean
sm_paintable_resize (SmPaintable *self, gint width, gint height)
{
  SmSkinLayoutMark *mark = &self->mark;

  if (width == self->width && height == self->height)
    return TRUE;
  if (MAX (width, height) > SM_PAINTABLE_MAX_GROWN_SIDE || mark->n_sizes == SM_LAYOUT_MAX_SIZES)
    return FALSE;

  self->width = mark->sizes[mark->n_sizes][0] = width;
  self->height = mark->sizes[mark->n_sizes++][1] = height;

  return TRUE;
}

/* A point of the skin in texels, and the texel that it counts for, which may be one beside it. */
typedef struct
{
  gdouble within[2]; /* from the origin */
  gint    texel[2];  /* likewise */
  gint    origin[2];
} Spot;

static inline Spot
find_in_tile (const SmPaintable *self, gint triangle, gdouble u, gdouble v)
{
  const SmRect *place = &sm_paintable_tile (self, self->chart_of_triangle[triangle])->place;

  return (Spot) { { u * place->width, v * place->height },
                  { sm_texel_at (u, place->width), sm_texel_at (v, place->height) },
                  { place->x, place->y } };
}

static inline Spot
find_in_chart (const SmPaintable *self, gint triangle, gdouble s, gdouble t)
{
  gint                  index = self->chart_of_triangle[triangle];
  const SmChart        *chart = sm_paintable_chart (self, index);
  const SmLayoutFigure *figure = sm_paintable_figure (self, chart->figure);
  const SmLayoutView   *view = &figure->views[chart->side];
  const SmRect         *bounds = &chart->bounds, *hidden = &chart->hidden;
  SmVector              seen =
      sm_side_project (chart->side, figure->size,
                       sm_corners_find_point (self->corners[triangle], s, t), figure->density);
  gint     x = CLAMP ((gint) seen.x, bounds->x, bounds->x + bounds->width - 1);
  gint     y = CLAMP ((gint) seen.y, bounds->y, bounds->y + bounds->height - 1);
  gboolean in_view = sm_view_owner (view, x, y) == index ||
                     sm_view_find_own (view, index, &x, &y) || ! sm_rect_holds (hidden, x, y);

  return (Spot) { { seen.x, seen.y },
                  { x, y },
                  { in_view ? view->place.x : chart->spare.x - hidden->x,
                    in_view ? view->place.y : chart->spare.y - hidden->y } };
}

void
sm_paintable_find_texel (const SmPaintable *self,
                         gint               triangle,
                         gdouble            s,
                         gdouble            t,
                         gint               texel[2])
{
  Spot spot;

  if (self->own_uvs)
    {
      const SmTiling *wrap = sm_paintable_tile (self, self->chart_of_triangle[triangle])->wrap;
      SmVector        uv = sm_corners_find_point (self->corners[triangle], s, t);

      spot = find_in_tile (self, triangle, sm_wrap (wrap[0], uv.x), sm_wrap (wrap[1], uv.y));
    }
  else
    {
      spot = find_in_chart (self, triangle, s, t);
    }

  texel[0] = CLAMP (spot.origin[0] + spot.texel[0], 0, self->width - 1);
  texel[1] = CLAMP (spot.origin[1] + spot.texel[1], 0, self->height - 1);
}

/* As near to the spot along an @axis as a 16-bit map can store without leaving its texel. */
static inline gdouble
hold_in_texel (const Spot *spot, gint axis, gint length)
{
  gdouble inset = 1.5 * length / G_MAXUINT16;
  gint    texel = spot->texel[axis];

  return (spot->origin[axis] + CLAMP (spot->within[axis], texel + inset, texel + 1 - inset)) /
         length;
}

static void
locate (const SmPaintable *self, gint triangle, gdouble s, gdouble t, gdouble *u, gdouble *v)
{
  Spot spot =
      self->own_uvs ? find_in_tile (self, triangle, *u, *v) : find_in_chart (self, triangle, s, t);

  *u = hold_in_texel (&spot, 0, self->width);
  *v = hold_in_texel (&spot, 1, self->height);
}

static guint32
digest_place (guint32 digest, const SmRect *place)
{
  const gint32 numbers[] = { GINT32_TO_LE (place->x), GINT32_TO_LE (place->y),
                             GINT32_TO_LE (place->width), GINT32_TO_LE (place->height) };

  return place->width > 0 ? sm_crc32 (digest, numbers, sizeof numbers) : digest;
}

void
sm_paintable_take_mark (SmPaintable *self)
{
  SmSkinLayoutMark *mark = &self->mark;

  for (guint i = 0; i < self->figures->len; i++)
    for (SmSide side = 0; side < SM_N_SIDES; side++)
      mark->places = digest_place (mark->places, &sm_paintable_figure (self, i)->views[side].place);
  for (guint i = 0; i < self->charts->len; i++)
    mark->places = digest_place (mark->places, &sm_paintable_chart (self, i)->spare);
  for (guint i = 0; i < self->tiles->len; i++)
    mark->places = digest_place (mark->places, &sm_paintable_tile (self, i)->place);

  for (gint y = 0; y < SM_LAYOUT_POINTS; y++)
    for (gint x = 0; x < SM_LAYOUT_POINTS; x++)
      mark->used[y][x] =
          self->own_uvs ||
          self->part_of_texel[sm_skin_layout_texel (y, mark->sizes[0][1]) * self->width +
                              sm_skin_layout_texel (x, mark->sizes[0][0])] > 0;
}

static void
free_attached (gpointer self)
{
  sm_paintable_free (self);
}

SmModel *
sm_paintable_attach (SmPaintable *self, SmModel *model)
{
  SmModel *result = g_atomic_rc_box_dup (sizeof (SmModel), model);

  g_assert (! model->paintable);

  result->owner = sm_model_ref (model);
  result->paintable = self;
  result->locate = locate;
  result->free_paintable = free_attached;

  self->mark.side = self->mark.sizes[0][0];
  self->mark.n_parts = model->n_parts;
  self->mark.n_triangles = model->n_triangles;
  self->description = sm_skin_layout_to_string (&self->mark);

  return result;
}

SmModel *
sm_model_make_paintable (SmModel          *model,
                         gint              side,
                         SmReport         *report,
                         const SmProgress *progress,
                         GError          **error)
{
  g_autoptr (SmPaintable) self = sm_paintable_new (model, side);
  SmProgressPart          baking;

  sm_paintable_resize (self, self->side, self->side);
  if (! sm_paintable_reserve (self, model->n_triangles, error) ||
      ! sm_paintable_find_figures (self, error) || ! sm_paintable_fit (self, 0, progress, error) ||
      ! sm_paintable_bake (self, report,
                           sm_progress_part (&baking, progress, SEARCH_SHARE, 1 - SEARCH_SHARE),
                           error))
    return NULL;

  sm_paintable_take_mark (self);
  sm_report_note (report,
                  _ ("The paintable skin is %d × %d, with %.4g pixels to a unit. Skins fit every "
                     "render of this model at that size."),
                  self->side, self->side, self->density);

  return sm_paintable_attach (g_steal_pointer (&self), model);
}

const gchar *
sm_paintable_describe (const SmPaintable *self)
{
  return self->description;
}

gboolean
sm_paintable_prepare (const SmPaintable *self, SmReport *report, GError **error)
{
  return sm_paintable_bake ((SmPaintable *) self, report, NULL, error);
}

/* Only a want of memory can fail it, and that ends the program as it does in all of GLib. */
static const SmPaintable *
ensure_baked (const SmPaintable *self)
{
  g_autoptr (GError) error = NULL;

  if (! sm_paintable_prepare (self, NULL, &error))
    g_error ("%s", error->message);

  return self;
}

SmRaster *
sm_paintable_get_skin (const SmPaintable *self)
{
  return ensure_baked (self)->skin;
}

SmRaster *
sm_paintable_get_guide (const SmPaintable *self)
{
  return ensure_baked (self)->guide;
}

static gboolean
belongs (const SmPaintable *self, gint x, gint y, gint first, gint last)
{
  gint part = self->part_of_texel[y * self->width + x] - 1;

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

  if (! sm_paintable_prepare (self, NULL, error))
    return NULL;

  *bounds = (SmRect) { 0 };
  for (gint y = 0; y < self->height; y++)
    for (gint x = 0; x < self->width; x++)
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

gboolean
sm_paintable_follows_uvs (const SmPaintable *self)
{
  return self->own_uvs;
}

gint32 *
sm_paintable_find_meshes (const SmPaintable *self, GError **error)
{
  gsize   count = (gsize) self->width * self->height;
  gint32 *meshes =
      sm_paintable_get_skin (self) ? sm_try_alloc (count, sizeof *meshes, error) : NULL;

  for (gsize i = 0; meshes && i < count; i++)
    if (self->part_of_texel[i] > 0)
      meshes[i] = self->model->parts[self->part_of_texel[i] - 1].node + 1;

  return meshes;
}
