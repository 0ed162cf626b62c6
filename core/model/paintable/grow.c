/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Adds to a layout. A mesh that has changed goes back into its old picture if it still fits there,
 * and any other gets a figure of its own below all that the skin had. */

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/model/paintable/layout.h"

/* How much larger than its old figure a mesh may be and still be squeezed into it. */
#define MAX_SQUEEZE 1.25f

#define SIDE_PER_STEP 16 /* the skin grows by whole steps */

typedef struct
{
  SmVector *first, *end;
} Points;

static Points
get_points (const SmPaintable *self, const SmLayoutMesh *mesh)
{
  const SmPart *parts = self->model->parts, *last = &parts[mesh->end_part - 1];

  return (Points) { self->points + parts[mesh->first_part].first_vertex,
                    self->points + last->first_vertex + last->n_vertices };
}

static SmBox
widen_box (SmBox box, Points points)
{
  for (const SmVector *p = points.first; p < points.end; p++)
    sm_box_include (&box, *p);

  return box;
}

static void
set_figure (SmPaintable *self, const SmLayoutMesh *mesh, gint figure)
{
  for (gint i = mesh->first_part; i < mesh->end_part; i++)
    self->figure_of_part[i] = figure;
}

/* Along one axis: brings a @value between @low and @high to about the @middle, and within @size. */
static gfloat
seat (gfloat value, gfloat low, gfloat high, gfloat middle, gfloat size)
{
  gfloat length = MIN (high - low, size);
  gfloat start = CLAMP (middle - length / 2, 0, size - length);
  gfloat seated = start + (high > low ? (value - low) * (length / (high - low)) : 0);

  return CLAMP (seated, 0, size);
}

/* Returns whether there is room for a mesh in the figure that it was in. */
static gboolean
reseat (SmPaintable *self, const SmLayoutMesh *mesh, const SmPaintable *old)
{
  const SmLayoutMesh *was = sm_paintable_mesh (old, mesh->origin);
  gint                figure = sm_paintable_chart (old, old->chart_of_triangle[was->first])->figure;
  SmVector            room = sm_paintable_figure (old, figure)->size;
  Points              points = get_points (self, mesh);
  SmBox               box = widen_box (SM_BOX_EMPTY, points);
  SmBox               old_box = sm_triangles_measure (old->corners + was->first, was->count);
  SmVector size = sm_box_size (box), middle = sm_vector_mix (old_box.low, old_box.high, 0.5f);

  if (size.x > MAX_SQUEEZE * room.x || size.y > MAX_SQUEEZE * room.y ||
      size.z > MAX_SQUEEZE * room.z ||
      2 * sm_vector_largest (size) < sm_vector_largest (sm_box_size (old_box)))
    return FALSE;

  for (SmVector *p = points.first; p < points.end; p++)
    *p = (SmVector) { seat (p->x, box.low.x, box.high.x, middle.x, room.x),
                      seat (p->y, box.low.y, box.high.y, middle.y, room.y),
                      seat (p->z, box.low.z, box.high.z, middle.z, room.z) };
  set_figure (self, mesh, figure);

  return TRUE;
}

/* Makes one figure of the first of the @meshes and of all that would stand with it in a first
 * layout, and takes them out of the list. */
static void
add_figure (SmPaintable *self, GPtrArray *meshes)
{
  g_autoptr (GPtrArray) members = g_ptr_array_new ();
  gint  wanted = self->figure_of_part[((SmLayoutMesh *) meshes->pdata[0])->first_part];
  SmBox box = SM_BOX_EMPTY;

  for (guint i = meshes->len; i-- > 0;)
    if (self->figure_of_part[((SmLayoutMesh *) meshes->pdata[i])->first_part] == wanted)
      {
        box = widen_box (box, get_points (self, meshes->pdata[i]));
        g_ptr_array_add (members, g_ptr_array_steal_index (meshes, i));
      }

  for (guint i = 0; i < members->len; i++)
    {
      Points points = get_points (self, members->pdata[i]);

      for (SmVector *p = points.first; p < points.end; p++)
        *p = sm_vector_subtract (*p, box.low);
      set_figure (self, members->pdata[i], self->figures->len);
    }

  g_array_append_vals (self->figures, &(SmLayoutFigure) { .size = sm_box_size (box) }, 1);
}

/* Drops the charts that no triangle lies in any more, and frees their texels. */
static void
drop_unused_charts (SmPaintable *self)
{
  g_autofree gint *renumbered = g_new0 (gint, self->charts->len + 1); /* both count from 1 */
  gint             count = 0;

  for (gint t = 0; t < self->n_triangles; t++)
    renumbered[self->chart_of_triangle[t] + 1] = self->chart_of_triangle[t] >= 0;
  for (guint i = 0; i < self->charts->len; i++)
    if (renumbered[i + 1])
      {
        *sm_paintable_chart (self, count) = *sm_paintable_chart (self, i);
        renumbered[i + 1] = ++count;
      }
  g_array_set_size (self->charts, count);

  for (gint t = 0; t < self->n_triangles; t++)
    self->chart_of_triangle[t] = renumbered[self->chart_of_triangle[t] + 1] - 1;
  for (guint i = 0; i < self->figures->len * SM_N_SIDES; i++)
    {
      SmLayoutView *view = &sm_paintable_figure (self, i / SM_N_SIDES)->views[i % SM_N_SIDES];

      for (gint j = 0; j < view->place.width * view->place.height; j++)
        view->owners[j] = renumbered[view->owners[j]];
    }
}

/* Stands every mesh as a first layout would. */
static gboolean
find_points (SmPaintable *self, GError **error)
{
  g_autoptr (SmPaintable) draft = sm_paintable_new (self->model, self->side);

  if (! sm_paintable_find_figures (draft, error))
    return FALSE;

  self->points = g_steal_pointer (&draft->points);
  self->figure_of_part = g_steal_pointer (&draft->figure_of_part);
  self->mirrored = g_steal_pointer (&draft->mirrored);

  return TRUE;
}

static gint
find_height (const SmPaintable *self)
{
  gint bottom = 0, step = self->side / SIDE_PER_STEP;

  for (guint i = self->first_new_figure * SM_N_SIDES; i < self->figures->len * SM_N_SIDES; i++)
    {
      const SmRect *place =
          &sm_paintable_figure (self, i / SM_N_SIDES)->views[i % SM_N_SIDES].place;

      bottom = MAX (bottom, place->y + place->height);
    }
  for (guint i = self->first_new_chart; i < self->charts->len; i++)
    if (sm_paintable_chart (self, i)->spare.width > 0)
      bottom = MAX (bottom, sm_paintable_chart (self, i)->spare.y +
                                sm_paintable_chart (self, i)->spare.height);

  return bottom <= self->height ? self->height : ((bottom + self->padding) / step + 1) * step;
}

gboolean
sm_paintable_grow (SmPaintable       *self,
                   const SmPaintable *old,
                   const SmProgress  *progress,
                   GError           **error)
{
  g_autoptr (GPtrArray) homeless = g_ptr_array_new ();
  gboolean              any_stays = FALSE;

  if (! find_points (self, error))
    return FALSE;

  drop_unused_charts (self);
  self->first_new_chart = self->charts->len;
  self->first_new_figure = self->figures->len;

  for (guint i = 0; i < self->meshes->len; i++)
    {
      SmLayoutMesh *mesh = sm_paintable_mesh (self, i);

      if (mesh->fate == SM_MESH_NEW ||
          (mesh->fate == SM_MESH_CHANGED && ! reseat (self, mesh, old)))
        g_ptr_array_add (homeless, mesh);
      else
        any_stays |= mesh->fate != SM_MESH_ABSENT;
    }

  while (homeless->len > 0)
    add_figure (self, homeless);

  if (any_stays && ! sm_paintable_fit (self, self->height, progress, error))
    return FALSE;

  return (any_stays && sm_paintable_resize (self, self->width, find_height (self))) ||
         sm_fail (error, SM_ERROR_LIMIT, _ ("The skin cannot grow any more."));
}
