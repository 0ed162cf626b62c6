/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Paints the model's own textures and colors into the layout, one material at a time. */

#include "core/base/error.h"
#include "core/base/srgb.h"
#include "core/model/paintable/layout.h"

/* A texel is the mean of up to 4 × 4 samples, and of fewer where the skin is large. */
#define MAX_SAMPLES    4
#define SAMPLES_A_SKIN 2048  /* along its side */
#define GRAZING_WEIGHT 1e-3f /* of a sample that only touches the surface */

typedef struct
{
  gfloat color[4]; /* linear */
  gfloat weight;
} Sum;

typedef struct
{
  SmPaintable    *self;
  const SmRaster *look; /* of the present material */
  gfloat          linear[256];
  gint            samples;
  gfloat         *guide_depths;

  gint        part;
  const gint *triangles; /* of the present part, that are in one chart */
  gint        n_triangles;

  SmFace        face;
  const SmRect *rect; /* the chart's bounds, or the view that the guide is drawn in */
  Sum          *sums;
} Baker;

/* Returns FALSE where the material is cut out. */
static gboolean
sample (const Baker *baker, const SmTouch *touch, gfloat color[4])
{
  const SmModel *model = baker->self->model;
  const guint32 *corners = model->triangles[baker->face.triangle];
  const gfloat   weights[3] = { 1 - touch->s - touch->t, touch->s, touch->t };
  SmVector       tint = model->colors ? (SmVector) { 0 } : (SmVector) { 1, 1, 1 };
  const guint8  *texel;
  gdouble        u, v;

  if (! sm_face_find_texel (&baker->face, touch->s, touch->t, &u, &v))
    return FALSE;

  for (gint i = 0; i < 3 && model->colors; i++)
    tint = sm_vector_add_scaled (tint, model->colors[corners[i]], weights[i]);

  texel = sm_raster_at (baker->look, sm_texel_at (u, baker->look->width),
                        sm_texel_at (v, baker->look->height));
  color[0] = tint.x * baker->linear[texel[0]];
  color[1] = tint.y * baker->linear[texel[1]];
  color[2] = tint.z * baker->linear[texel[2]];
  color[3] = texel[3] / 255.0f;

  return TRUE;
}

static void
store (SmRaster *raster, gint x, gint y, const gfloat color[4], gfloat weight)
{
  guint8 *texel = sm_raster_at (raster, x, y);

  for (gint i = 0; i < 3; i++)
    texel[i] = sm_round (255 * sm_srgb_encode (sm_saturate (color[i] / weight)));
  texel[3] = sm_round (255 * sm_saturate (color[3] / weight));
}

static void
add_sample (const SmTouch *touch, gpointer data)
{
  const Baker *baker = data;
  Sum         *sum =
      &baker->sums[touch->y / baker->samples * baker->rect->width + touch->x / baker->samples];
  gfloat weight = touch->inside ? 1 : GRAZING_WEIGHT, color[4];

  if (! sample (baker, touch, color))
    return;

  for (gint i = 0; i < 4; i++)
    sum->color[i] += weight * color[i];
  sum->weight += weight;
}

static void
store_sum (const Baker *baker, gint x, gint y, const Sum *sum)
{
  SmPaintable *self = baker->self;

  store (self->skin, x, y, sum->color, sum->weight);
  self->part_of_texel[y * self->width + x] = baker->part + 1;
}

static gboolean
bake_chart (Baker *baker, gint index, GError **error)
{
  SmPaintable        *self = baker->self;
  const SmChart      *chart = sm_paintable_chart (self, index);
  const SmLayoutView *view = sm_chart_view (self, chart);
  const SmRect       *bounds = &chart->bounds, *hidden = &chart->hidden;
  g_autofree Sum *sums = sm_try_alloc ((gsize) bounds->width * bounds->height, sizeof (Sum), error);
  const SmPart   *part = &self->model->parts[baker->part];
  SmVector        corners[3];

  if (! sums)
    return FALSE;

  baker->rect = bounds;
  baker->sums = sums;
  for (gint i = 0; i < baker->n_triangles; i++)
    {
      baker->face = sm_face_new (self->model, part, baker->triangles[i]);
      sm_paintable_project (self, chart->figure, chart->side, baker->face.triangle,
                            sm_paintable_figure (self, chart->figure)->density, corners);
      for (gint j = 0; j < 3; j++)
        corners[j] = (SmVector) { (corners[j].x - bounds->x) * baker->samples,
                                  (corners[j].y - bounds->y) * baker->samples };
      sm_scan_triangle (corners, bounds->width * baker->samples, bounds->height * baker->samples,
                        add_sample, baker);
    }

  for (gint y = bounds->y; y < bounds->y + bounds->height; y++)
    for (gint x = bounds->x; x < bounds->x + bounds->width; x++)
      {
        const Sum *sum = &sums[(y - bounds->y) * bounds->width + x - bounds->x];

        if (sum->weight > 0 && sm_view_owner (view, x, y) == index)
          store_sum (baker, view->place.x + x, view->place.y + y, sum);
        if (sum->weight > 0 && sm_rect_holds (hidden, x, y))
          store_sum (baker, chart->spare.x + x - hidden->x, chart->spare.y + y - hidden->y, sum);
      }

  return TRUE;
}

static void
draw_guide_texel (const SmTouch *touch, gpointer data)
{
  const Baker *baker = data;
  SmRaster    *guide = baker->self->guide;
  gint         x = baker->rect->x + touch->x, y = baker->rect->y + touch->y;
  gfloat      *depth = &baker->guide_depths[y * guide->width + x], color[4];
  gboolean     is_clear = ((const guint8 *) sm_raster_at (guide, x, y))[3] == 0;

  if (touch->inside && (is_clear || touch->z > *depth) && sample (baker, touch, color))
    {
      store (guide, x, y, color, 1);
      *depth = touch->z;
    }
}

/* Draws a chart into the views that it does not belong to. */
static void
draw_guide (Baker *baker, const SmChart *chart)
{
  const SmPaintable *self = baker->self;
  const SmPart      *part = &self->model->parts[baker->part];
  SmVector           corners[3];

  for (SmSide side = 0; side < SM_N_SIDES; side++)
    {
      baker->rect = &sm_paintable_figure (self, chart->figure)->views[side].place;
      for (gint i = 0; i < baker->n_triangles && side != chart->side && baker->rect->width > 0; i++)
        {
          baker->face = sm_face_new (self->model, part, baker->triangles[i]);
          sm_paintable_project (self, chart->figure, side, baker->face.triangle,
                                sm_paintable_figure (self, chart->figure)->density, corners);
          sm_scan_triangle (corners, baker->rect->width, baker->rect->height, draw_guide_texel,
                            baker);
        }
    }
}

static gint
compare_charts (gconstpointer first, gconstpointer second, gpointer data)
{
  const gint *chart_of_triangle = data;

  return chart_of_triangle[*(const gint *) first] - chart_of_triangle[*(const gint *) second];
}

static gboolean
bake_part (Baker *baker, GError **error)
{
  const SmPart      *part = &baker->self->model->parts[baker->part];
  gint              *charts = baker->self->chart_of_triangle;
  g_autoptr (GArray) order = g_array_sized_new (FALSE, FALSE, sizeof (gint), part->n_triangles);

  for (gint t = part->first_triangle; t < part->first_triangle + part->n_triangles; t++)
    g_array_append_val (order, t);
  g_array_sort_with_data (order, compare_charts, charts);

  for (gint first = 0; first < part->n_triangles; first += baker->n_triangles)
    {
      const gint *triangles = baker->triangles = &g_array_index (order, gint, first);

      baker->n_triangles = 1;
      while (first + baker->n_triangles < part->n_triangles &&
             charts[triangles[baker->n_triangles]] == charts[triangles[0]])
        baker->n_triangles++;

      if (! bake_chart (baker, charts[triangles[0]], error))
        return FALSE;
      draw_guide (baker, sm_paintable_chart (baker->self, charts[triangles[0]]));
    }

  return TRUE;
}

/* Of the parts that share a tile, the first has its texels. */
static void
bake_tile (const Baker *baker)
{
  SmPaintable    *self = baker->self;
  const SmPart   *part = &self->model->parts[baker->part];
  const SmRaster *look = baker->look;
  const SmRect   *place =
      &sm_paintable_tile (self, self->chart_of_triangle[part->first_triangle])->place;

  if (self->part_of_texel[place->y * self->width + place->x] > 0)
    return;

  for (gint y = 0; y < place->height; y++)
    for (gint x = 0; x < place->width; x++)
      {
        memcpy (sm_raster_at (self->skin, place->x + x, place->y + y),
                sm_raster_at (look, sm_texel_at ((x + 0.5) / place->width, look->width),
                              sm_texel_at ((y + 0.5) / place->height, look->height)),
                4);
        self->part_of_texel[(place->y + y) * self->width + place->x + x] = baker->part + 1;
      }
}

static gboolean
bake_material (Baker *baker, gint index, SmReport *report, GError **error)
{
  const SmModel       *model = baker->self->model;
  gboolean             own_uvs = baker->self->own_uvs;
  g_autoptr (SmRaster) look = sm_material_paint (&model->materials[index], report, error);

  if (! look ||
      (own_uvs && model->materials[index].alpha == SM_ALPHA_CUT_OUT &&
       ! sm_texture_pad (look, NULL, MAX (look->width, look->height) / SM_SIDE_PER_PADDING, error)))
    return FALSE;

  baker->look = look;
  for (baker->part = 0; baker->part < model->n_parts; baker->part++)
    {
      if (model->parts[baker->part].material != index || model->parts[baker->part].n_triangles == 0)
        continue;

      if (own_uvs)
        bake_tile (baker);
      else if (! bake_part (baker, error))
        return FALSE;
    }

  return TRUE;
}

static gboolean
bake (SmPaintable *self, SmReport *report, const SmProgress *progress, GError **error)
{
  gint               width = self->width, height = self->height;
  gsize              n_texels = (gsize) width * height;
  g_autofree gfloat *depths = sm_try_alloc (n_texels, sizeof (gfloat), error);
  Baker              baker = { .self = self,
                               .samples = CLAMP (SAMPLES_A_SKIN / self->side, 1, MAX_SAMPLES),
                               .guide_depths = depths };

  self->skin = depths ? sm_raster_new (width, height, SM_DEPTH_U8, error) : NULL;
  self->guide = self->skin ? sm_raster_new (width, height, SM_DEPTH_U8, error) : NULL;
  self->part_of_texel = self->guide ? sm_try_alloc (n_texels, sizeof (gint32), error) : NULL;
  if (! self->part_of_texel)
    return FALSE;

  for (gint level = 0; level < 256; level++)
    baker.linear[level] = sm_srgb_decode (level / 255.0f);

  for (gint i = 0; i < self->model->n_materials; i++)
    if (! bake_material (&baker, i, report, error) ||
        ! sm_progress_step (progress, (i + 1.0) / self->model->n_materials, error))
      return FALSE;

  if (self->own_uvs)
    return TRUE;
  if (! sm_texture_pad (self->skin, self->part_of_texel, self->padding, error))
    return FALSE;

  for (gsize i = 0; i < n_texels; i++)
    if (self->part_of_texel[i] > 0)
      memset (self->guide->data + 4 * i, 0, 4);

  return TRUE;
}

gboolean
sm_paintable_bake (SmPaintable *self, SmReport *report, const SmProgress *progress, GError **error)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (self->skin || bake (self, report, progress, error))
    return TRUE;

  g_clear_pointer (&self->skin, sm_raster_unref);
  g_clear_pointer (&self->guide, sm_raster_unref);
  g_clear_pointer (&self->part_of_texel, g_free);

  return FALSE;
}
