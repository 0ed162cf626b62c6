/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/base/srgb.h"
#include "core/model/paintable/layout.h"

/* All the views of a character with gear take about 4 × 4 times its height, so this gives at least
 * two texels to a pixel. */
#define SIDE_PER_HEIGHT    8
#define MIN_SUGGESTED_SIDE 256
#define MAX_SUGGESTED_SIDE 2048

/* In units. The squares of distances between such points are still finite. */
#define MAX_POSITION 1e18f

#define MAX_COMPLETED_SIDE 16384 /* as for any skin */

#define SEARCH_SHARE 0.6 /* of the time */

gint
sm_paintable_suggest_side (gint height)
{
  gint side = MIN_SUGGESTED_SIDE;

  while (side / SIDE_PER_HEIGHT < height && side < MAX_SUGGESTED_SIDE)
    side *= 2;

  return side;
}

static gfloat
tame (gfloat value)
{
  return isnan (value) ? 0 : CLAMP (value, -MAX_POSITION, MAX_POSITION);
}

static void
list_meshes (SmPaintable *self)
{
  const SmModel *model = self->model;

  for (gint first = 0, end = 0; first < model->n_parts; first = end)
    {
      const SmPart *part = &model->parts[first];
      SmLayoutMesh  mesh = { .first = part->first_triangle, .first_part = first, .origin = -1 };

      for (; end < model->n_parts && model->parts[end].node == part->node; end++)
        mesh.count += model->parts[end].n_triangles;
      if (mesh.count == 0)
        continue;

      mesh.name = g_strdup (part->name);
      mesh.end_part = end;
      g_array_append_val (self->meshes, mesh);
    }

  self->n_triangles = model->n_triangles;
  for (gint t = 0; t < model->n_triangles; t++)
    for (gint i = 0; i < 3; i++)
      {
        SmVector p = model->positions[model->triangles[t][i]];

        self->rest[t][i] = (SmVector) { tame (p.x), tame (p.y), tame (p.z) };
      }
}

/* A layout that knows the model's meshes, and has room for those of @old too. */
static SmPaintable *
begin (const SmModel *model, const SmLayoutWish *wish, const SmPaintable *old, GError **error)
{
  g_autoptr (SmPaintable) self = sm_paintable_new (model, wish->side);
  gint                    count = model->n_triangles + (old ? old->n_triangles : 0);

  self->own_uvs = ! wish->paintable;
  self->rest = sm_try_alloc (count, sizeof (SmCorners), error);
  if (! self->rest || ! sm_paintable_reserve (self, count, error))
    return NULL;

  list_meshes (self);

  return g_steal_pointer (&self);
}

static void
copy_rooms (SmPaintable *self, const SmPaintable *old)
{
  self->width = old->width;
  self->height = old->height;
  self->density = old->density;
  self->mark = old->mark;
  g_array_append_vals (self->figures, old->figures->data, old->figures->len);
  g_array_append_vals (self->charts, old->charts->data, old->charts->len);
  g_array_append_vals (self->tiles, old->tiles->data, old->tiles->len);

  for (guint i = 0; i < self->figures->len * SM_N_SIDES; i++)
    {
      SmLayoutView *view = &sm_paintable_figure (self, i / SM_N_SIDES)->views[i % SM_N_SIDES];

      view->owners =
          g_memdup2 (view->owners, sizeof (gint32) * view->place.width * view->place.height);
    }
}

/* @source is a corner of @old, as 3 * triangle + corner. */
static void
copy_place (SmPaintable *self, gint triangle, const SmPaintable *old, gint source)
{
  self->chart_of_triangle[triangle] = old->chart_of_triangle[source / 3];
  for (gint i = 0; i < 3; i++)
    self->corners[triangle][i] = old->corners[source / 3][(source + i) % 3];
}

static void
keep_absent (SmPaintable *self, const SmPaintable *old, gint index)
{
  const SmLayoutMesh *was = sm_paintable_mesh (old, index);
  SmLayoutMesh        mesh = { .name = g_strdup (was->name),
                               .first = self->n_triangles,
                               .count = was->count,
                               .fate = SM_MESH_ABSENT,
                               .origin = index };

  memcpy (self->rest + mesh.first, old->rest + was->first, was->count * sizeof (SmCorners));
  for (gint t = 0; t < was->count; t++)
    copy_place (self, self->n_triangles++, old, 3 * (was->first + t));
  g_array_append_val (self->meshes, mesh);
}

static void
copy_places (SmPaintable *self, const SmPaintable *old, const gint *sources)
{
  g_autofree guint8 *present = g_malloc0 (old->meshes->len + 1);

  for (guint i = 0; i < self->meshes->len; i++)
    {
      const SmLayoutMesh *mesh = sm_paintable_mesh (self, i);

      if (mesh->origin >= 0)
        present[mesh->origin] = TRUE;
      for (gint t = mesh->first; mesh->fate == SM_MESH_SAME && t < mesh->first + mesh->count; t++)
        copy_place (self, t, old, sources[t]);
    }

  for (guint i = 0; i < old->meshes->len; i++)
    if (! present[i])
      keep_absent (self, old, i);
}

static GPtrArray *
list_names (const SmPaintable *self, SmMeshFate fate)
{
  GPtrArray *names = g_ptr_array_new ();

  for (guint i = 0; i < self->meshes->len; i++)
    if (sm_paintable_mesh (self, i)->fate == fate)
      g_ptr_array_add (names, sm_paintable_mesh (self, i)->name);

  return names;
}

static gboolean
has_any (const SmPaintable *self, SmMeshFate fate)
{
  g_autoptr (GPtrArray) names = list_names (self, fate);

  return names->len > 0;
}

/* Whether @old says all there is to say, so that its stored form still serves. */
static gboolean
is_unchanged (const SmPaintable *self, const SmPaintable *old)
{
  for (guint i = 0; i < self->meshes->len; i++)
    {
      const SmLayoutMesh *mesh = sm_paintable_mesh (self, i);

      if (mesh->fate == SM_MESH_NEW || mesh->fate == SM_MESH_CHANGED ||
          ! g_str_equal (mesh->name, sm_paintable_mesh (old, mesh->origin)->name))
        return FALSE;
    }

  return TRUE;
}

/* Fails with SM_ERROR_LIMIT where the layout has to be made anew. */
static SmPaintable *
restore (const SmModel      *model,
         const SmLayoutWish *wish,
         const SmPaintable  *old,
         GBytes             *stored,
         const SmProgress   *progress,
         GError            **error)
{
  g_autoptr (SmPaintable) self = begin (model, wish, old, error);
  g_autofree gint        *sources = self ? sm_paintable_match (self, old, error) : NULL;
  gboolean                needs_places;

  if (! sources)
    return NULL;

  copy_rooms (self, old);
  copy_places (self, old, sources);
  needs_places = has_any (self, SM_MESH_NEW) || has_any (self, SM_MESH_CHANGED);
  if (self->own_uvs ? ! sm_paintable_place_tiles (self, old, error)
                    : needs_places && ! sm_paintable_grow (self, old, progress, error))
    return NULL;

  if (! needs_places && is_unchanged (self, old))
    self->stored = g_bytes_ref (stored);

  return g_steal_pointer (&self);
}

static SmPaintable *
make_anew (const SmModel      *model,
           const SmLayoutWish *wish,
           const SmPaintable  *old,
           const SmProgress   *progress,
           GError            **error)
{
  g_autoptr (SmPaintable) self = begin (model, wish, NULL, error);
  g_autofree gint        *sources = self && old ? sm_paintable_match (self, old, error) : NULL;

  if (! self || (old && ! sources))
    return NULL;

  self->is_fresh = TRUE;
  if (self->own_uvs)
    return sm_paintable_place_tiles (self, NULL, error) ? g_steal_pointer (&self) : NULL;

  sm_paintable_resize (self, self->side, self->side);

  return sm_paintable_find_figures (self, error) && sm_paintable_fit (self, 0, progress, error)
             ? g_steal_pointer (&self)
             : NULL;
}

static gboolean
grants (const SmPaintable *old, const SmLayoutWish *wish)
{
  return wish->paintable ? ! old->own_uvs && old->side == CLAMP (wish->side, SM_PAINTABLE_MIN_SIDE,
                                                                 SM_PAINTABLE_MAX_SIDE)
                         : old->own_uvs;
}

static SmPaintable *
lay_out (const SmModel      *model,
         const SmLayoutWish *wish,
         const SmPaintable  *old,
         GBytes             *stored,
         const SmProgress   *progress,
         GError            **error)
{
  if (old && grants (old, wish))
    {
      g_autoptr (GError) failure = NULL;
      SmPaintable       *self = restore (model, wish, old, stored, progress, &failure);

      if (! g_error_matches (failure, SM_ERROR, SM_ERROR_LIMIT))
        {
          if (failure)
            g_propagate_error (error, g_steal_pointer (&failure));
          return self;
        }
    }

  return make_anew (model, wish, old, progress, error);
}

SmModel *
sm_model_keep_layout (SmModel            *model,
                      GBytes             *stored,
                      const SmLayoutWish *wish,
                      SmReport           *report,
                      const SmProgress   *progress,
                      GError            **error)
{
  g_autoptr (SmPaintable) old = stored ? sm_paintable_read (stored, error) : NULL;
  g_autoptr (SmPaintable) self =
      old || ! stored ? lay_out (model, wish, old, stored, progress, error) : NULL;
  SmProgressPart baking;

  if (! self || (! self->stored &&
                 ! sm_paintable_bake (
                     self, report,
                     sm_progress_part (&baking, progress, SEARCH_SHARE, 1 - SEARCH_SHARE), error)))
    return NULL;

  /* Growth keeps the mark, by which the skins from before it are known to fit. */
  if (self->is_fresh || has_any (self, SM_MESH_CHANGED))
    {
      sm_paintable_take_mark (self);
      self->before = g_steal_pointer (&old);
    }

  if (self->own_uvs && ! self->stored)
    {
      sm_model_report_uvs (model, report);
      if (model->colors)
        sm_report_warn (
            report, _ ("The model’s vertex colors are left out. The paintable layout keeps them."));
    }

  if (! self->stored)
    self->stored = sm_paintable_write (self);

  return sm_paintable_attach (g_steal_pointer (&self), model);
}

gboolean
sm_paintable_is_lost (GBytes *stored)
{
  g_autoptr (GError) error = NULL;
  SmPaintable       *layout = stored ? sm_paintable_read (stored, &error) : NULL;

  g_clear_pointer (&layout, sm_paintable_free);

  return ! stored || g_error_matches (error, SM_ERROR, SM_ERROR_INPUT);
}

GBytes *
sm_paintable_store (const SmPaintable *self)
{
  return g_bytes_ref (self->stored);
}

void
sm_paintable_get_size (const SmPaintable *self, gint size[2])
{
  size[0] = self->width;
  size[1] = self->height;
}

gboolean
sm_paintable_has_moved (const SmPaintable *self)
{
  return self->before != NULL;
}

GPtrArray *
sm_paintable_list_changed (const SmPaintable *self)
{
  return list_names (self, SM_MESH_CHANGED);
}

SmRaster *
sm_paintable_cut_out_new (const SmPaintable *self, GError **error)
{
  g_autofree guint8 *is_new = g_malloc0 (self->model->n_parts + 1); /* counts from 1 */
  SmRaster          *piece = sm_paintable_prepare (self, NULL, error)
                                 ? sm_raster_new (self->width, self->height, SM_DEPTH_U8, error)
                                 : NULL;

  for (guint i = 0; i < self->meshes->len; i++)
    {
      const SmLayoutMesh *mesh = sm_paintable_mesh (self, i);

      memset (is_new + 1 + mesh->first_part, mesh->fate == SM_MESH_NEW,
              mesh->end_part - mesh->first_part);
    }

  for (gsize i = 0; piece && i < (gsize) self->width * self->height; i++)
    if (is_new[self->part_of_texel[i]])
      memcpy (piece->data + 4 * i, self->skin->data + 4 * i, 4);

  return piece;
}

gboolean
sm_paintable_had_size (const SmPaintable *self, gint width, gint height)
{
  return sm_skin_layout_find_size (&self->mark, width, height) >= 0;
}

/* The model's own colors in a row of @whole, whatever its size and depth. */
static void
fill_row (const SmPaintable *self, SmRaster *whole, gint y)
{
  gint from_y = sm_texel_at ((y + 0.5) / whole->height, self->height);

  for (gint x = 0; x < whole->width; x++)
    {
      gfloat texel[4];

      sm_raster_get (self->skin, sm_texel_at ((x + 0.5) / whole->width, self->width), from_y, 1,
                     texel);
      for (gint i = 0; i < 3 && whole->linear; i++)
        texel[i] = sm_srgb_decode (texel[i]);
      sm_raster_set (whole, x, y, 1, texel);
    }
}

SmRaster *
sm_paintable_complete (const SmPaintable *self, const SmRaster *skin, GError **error)
{
  gint      had = sm_skin_layout_find_size (&self->mark, skin->width, skin->height);
  gdouble   scale = had < 0 ? 1 : (gdouble) skin->width / self->mark.sizes[had][0];
  SmRaster *whole;

  if (had < 0 || had == self->mark.n_sizes - 1)
    return sm_raster_ref ((SmRaster *) skin);
  if (scale * MAX (self->width, self->height) > MAX_COMPLETED_SIDE)
    {
      sm_fail (error, SM_ERROR_LIMIT,
               _ ("This skin is from before the character’s skin grew, and would now be over %d "
                  "pixels a side. Scale it down."),
               MAX_COMPLETED_SIDE);
      return NULL;
    }

  whole = sm_paintable_prepare (self, NULL, error)
              ? sm_raster_new (lround (scale * self->width), lround (scale * self->height),
                               skin->depth, error)
              : NULL;
  if (! whole)
    return NULL;

  whole->linear = skin->linear;
  for (gint y = skin->width < whole->width ? 0 : skin->height; y < whole->height; y++)
    fill_row (self, whole, y);
  sm_raster_paste (whole, 0, 0, skin);

  return whole;
}
