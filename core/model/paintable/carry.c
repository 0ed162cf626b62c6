/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Carries paint from the stored layout into one in which meshes have moved. Each of their texels
 * takes the old texel of the nearest point of the mesh as it was. */

#include "core/base/error.h"
#include "core/model/paintable/nearest.h"

/* What a texel takes: one of these, or else the old texel's index + 1. */
enum
{
  UNUSED = 0,
  STAYS = -1,
  CLEAR = -2,
};

#define MAX_REPEATS 2 /* of a texture, along each axis of one triangle, that are looked at */

/* A pass over the texels of a layout's meshes. */
typedef struct
{
  const SmPaintable *layout;
  gint32            *sources;
  SmRaster          *taken; /* its alpha: 0, a texel that is only touched, or one that is covered */
  gint               triangle;
  SmUv               shift; /* of the UVs, in whole repeats */

  gint32 constant; /* the source of all texels, unless there is a mesh to search */

  const SmPaintable *old;
  gint               first, old_first; /* triangles of the mesh */
  const SmNearest   *nearest;
  SmCorners         *shape; /* for each of its triangles, in the axes of that search */
  SmVector           normal;
  SmMeshPoint        found;
} Walk;

static gint32
find_source (Walk *walk, const SmTouch *touch)
{
  gint texel[2];

  if (! walk->nearest)
    return walk->constant;

  sm_nearest_find (
      walk->nearest,
      sm_corners_find_point (walk->shape[walk->triangle - walk->first], touch->s, touch->t),
      walk->normal, &walk->found);
  sm_paintable_find_texel (walk->old, walk->old_first + walk->found.triangle, walk->found.s,
                           walk->found.t, texel);

  return texel[1] * walk->old->width + texel[0] + 1;
}

static void
take_texel (Walk *walk, const SmTouch *touch, gint x, gint y)
{
  guint8 *taken = (guint8 *) sm_raster_at (walk->taken, x, y) + 3;
  gint32 *source = &walk->sources[y * walk->layout->width + x];
  guint8  claim = touch->inside ? 2 : 1;

  if (claim > *taken && *source != STAYS)
    {
      *taken = claim;
      *source = find_source (walk, touch);
    }
}

static void
visit_in_chart (const SmTouch *touch, gpointer data)
{
  Walk               *walk = data;
  gint                index = walk->layout->chart_of_triangle[walk->triangle];
  const SmChart      *chart = sm_paintable_chart (walk->layout, index);
  const SmLayoutView *view = sm_chart_view (walk->layout, chart);

  if (sm_view_owner (view, touch->x, touch->y) == index)
    take_texel (walk, touch, view->place.x + touch->x, view->place.y + touch->y);
  if (sm_rect_holds (&chart->hidden, touch->x, touch->y))
    take_texel (walk, touch, chart->spare.x + touch->x - chart->hidden.x,
                chart->spare.y + touch->y - chart->hidden.y);
}

static void
walk_in_chart (Walk *walk)
{
  const SmChart *chart =
      sm_paintable_chart (walk->layout, walk->layout->chart_of_triangle[walk->triangle]);
  const SmLayoutFigure *figure = sm_paintable_figure (walk->layout, chart->figure);
  SmRect                size = sm_figure_measure_view (figure, chart->side);
  SmVector              corners[3];

  sm_paintable_project (walk->layout, chart->figure, chart->side, walk->triangle, figure->density,
                        corners);
  sm_scan_triangle (corners, size.width, size.height, visit_in_chart, walk);
}

static void
visit_in_tile (const SmTouch *touch, gpointer data)
{
  Walk         *walk = data;
  const SmTile *tile =
      sm_paintable_tile (walk->layout, walk->layout->chart_of_triangle[walk->triangle]);
  const SmRect *place = &tile->place;
  gdouble       u = sm_wrap (tile->wrap[0], walk->shift.u + (touch->x + 0.5) / place->width);
  gdouble       v = sm_wrap (tile->wrap[1], walk->shift.v + (touch->y + 0.5) / place->height);

  take_texel (walk, touch, place->x + sm_texel_at (u, place->width),
              place->y + sm_texel_at (v, place->height));
}

static void
walk_in_tile (Walk *walk)
{
  const SmRect *place =
      &sm_paintable_tile (walk->layout, walk->layout->chart_of_triangle[walk->triangle])->place;
  SmCorners *uvs = &walk->layout->corners[walk->triangle];
  SmBox      box = sm_triangles_measure (uvs, 1);
  SmVector   corners[3];

  walk->shift = (SmUv) { floorf (box.low.x), floorf (box.low.y) };
  for (gint i = 0; i < 3; i++)
    corners[i] = (SmVector) { ((*uvs)[i].x - walk->shift.u) * place->width,
                              ((*uvs)[i].y - walk->shift.v) * place->height };
  sm_scan_triangle (corners, (box.high.x - walk->shift.u > 1 ? MAX_REPEATS : 1) * place->width,
                    (box.high.y - walk->shift.v > 1 ? MAX_REPEATS : 1) * place->height,
                    visit_in_tile, walk);
}

static void
walk_mesh (Walk *walk, const SmLayoutMesh *mesh)
{
  for (walk->triangle = mesh->first; walk->triangle < mesh->first + mesh->count; walk->triangle++)
    {
      if (walk->nearest)
        walk->normal = sm_corners_find_normal (walk->shape[walk->triangle - walk->first]);
      (walk->layout->own_uvs ? walk_in_tile : walk_in_chart) (walk);
    }
}

static void
fill_mesh (Walk *walk, const SmLayoutMesh *mesh, gint32 source)
{
  walk->nearest = NULL;
  walk->constant = source;
  walk_mesh (walk, mesh);
}

/* A copy of the triangles about the origin, with a diagonal of 1. */
static SmCorners *
normalize (SmCorners *triangles, gint count)
{
  SmCorners *copy = g_new (SmCorners, count);
  SmBox      box = sm_triangles_measure (triangles, count);
  SmVector   middle = sm_vector_mix (box.low, box.high, 0.5f);
  gfloat     scale = 1 / MAX (sm_vector_length (sm_box_size (box)), 1e-18f);

  for (gint i = 0; i < 3 * count; i++)
    copy[i / 3][i % 3] = sm_vector_add_scaled (
        (SmVector) { 0 }, sm_vector_subtract (triangles[i / 3][i % 3], middle), scale);

  return copy;
}

static void
carry_mesh (Walk *walk, const SmLayoutMesh *mesh)
{
  const SmPaintable    *self = walk->layout, *old = walk->old;
  const SmLayoutMesh   *was = sm_paintable_mesh (old, mesh->origin);
  SmCorners            *ours = self->rest + mesh->first, *theirs = old->rest + was->first;
  g_autofree SmCorners *our_copy = NULL;
  g_autofree SmCorners *their_copy = NULL;
  g_autoptr (SmNearest) nearest = NULL;

  /* Paint moves with the vertices, so that an eye that was pushed aside takes its color along. */
  if (mesh->count == was->count && sm_triangles_are_joined_alike (ours, theirs, was->count))
    ours = theirs;

  /* The mesh's own axes have changed, as when its transform was applied. It still stands as it
   * stood in its picture. */
  if (! sm_boxes_are_alike (sm_triangles_measure (ours, mesh->count),
                            sm_triangles_measure (theirs, was->count)))
    {
      gboolean pictured = ! self->own_uvs && ! old->own_uvs;

      our_copy = normalize (pictured ? self->corners + mesh->first : ours, mesh->count);
      their_copy = normalize (pictured ? old->corners + was->first : theirs, was->count);
    }

  nearest = sm_nearest_new (their_copy ? their_copy : theirs, was->count);
  walk->nearest = nearest;
  walk->shape = our_copy ? our_copy : ours;
  walk->first = mesh->first;
  walk->old_first = was->first;
  walk->found = (SmMeshPoint) { 0 };
  walk_mesh (walk, mesh);
}

static gboolean
has_stayed (const SmPaintable *self, const SmLayoutMesh *mesh)
{
  return ! self->is_fresh && (mesh->fate == SM_MESH_SAME || mesh->fate == SM_MESH_ABSENT);
}

/* Marks the meshes that have stayed, and then the others: in the layout as it is now, or else in
 * the old one, where they are CLEAR. */
static gint32 *
walk_layout (const SmPaintable *self, const SmPaintable *layout, GError **error)
{
  g_autoptr (SmRaster) taken = sm_raster_new (self->width, self->height, SM_DEPTH_U8, error);
  g_autofree gint32   *sources =
      taken ? sm_try_alloc ((gsize) self->width * self->height, sizeof (gint32), error) : NULL;
  Walk walk = { .layout = self, .sources = sources, .taken = taken, .old = self->before };

  if (! sources)
    return NULL;

  for (guint i = 0; i < self->meshes->len; i++)
    if (has_stayed (self, sm_paintable_mesh (self, i)))
      fill_mesh (&walk, sm_paintable_mesh (self, i), STAYS);

  walk.layout = layout;
  for (guint i = 0; i < self->meshes->len; i++)
    {
      const SmLayoutMesh *mesh = sm_paintable_mesh (self, i);

      if (has_stayed (self, mesh) || mesh->origin < 0)
        continue;

      if (layout == self)
        carry_mesh (&walk, mesh);
      else
        fill_mesh (&walk, sm_paintable_mesh (layout, mesh->origin), CLEAR);
    }

  return sm_texture_pad (taken, sources, self->padding, error) ? g_steal_pointer (&sources) : NULL;
}

static gboolean
find_sources (SmPaintable *self, GError **error)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  g_autofree gint32                     *vacated = NULL;

  if (self->sources)
    return TRUE;

  /* Paint that is left behind would mislead. A texture is a whole, and keeps it. */
  if (! self->is_fresh && ! self->own_uvs)
    {
      vacated = walk_layout (self, self->before, error);
      if (! vacated)
        return FALSE;
    }

  self->sources = walk_layout (self, self, error);
  for (gsize i = 0; self->sources && i < (gsize) self->width * self->height; i++)
    if (self->sources[i] == UNUSED)
      self->sources[i] = self->is_fresh || (vacated && vacated[i] == CLEAR) ? CLEAR : STAYS;

  return self->sources != NULL;
}

SmRaster *
sm_paintable_carry (const SmPaintable *self, const SmRaster *skin, GError **error)
{
  const SmPaintable *old = self->before;
  SmRaster          *carried;

  if (old && ! find_sources ((SmPaintable *) self, error))
    return NULL;

  carried = sm_raster_crop (skin, &(SmRect) { 0, 0, self->width, self->height }, error);
  for (gsize i = 0; old && carried && i < (gsize) self->width * self->height; i++)
    {
      gint32 source = self->sources[i];
      gint   x = (source - 1) % old->width, y = (source - 1) / old->width;

      if (source > 0 && x < skin->width && y < skin->height)
        memcpy (carried->data + 4 * i, sm_raster_at (skin, x, y), 4);
      else if (source != STAYS)
        memset (carried->data + 4 * i, 0, 4);
    }

  return carried;
}
