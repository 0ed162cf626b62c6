/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Decides which parts stand together in one picture, and stands the others upright. */

#include "core/base/error.h"
#include "core/model/paintable/layout.h"
#include "core/model/pose.h"
#include "core/model/rig.h"

#define MAX_OBJECTS 256 /* more are scenery or a particle system, and stay together */
#define GRID        96  /* cells a side, for comparing silhouettes */

/* Shares chosen so that a helmet leaves a head and a cape a torso, while eyes and belts stay. */
#define MAX_OVERLAP       0.3   /* of the larger silhouette */
#define MAX_WORN_OVERLAP  0.6   /* of a stiff mesh's own, with one that bends */
#define MIN_SKINNED_SHARE 0.1   /* of all area: what is rigid on such a model is carried gear... */
#define MAX_DETAIL_SHARE  0.015 /* ...unless it has less than this of the skinned area */

/* The ratios of its sides from which gear is long, as a sword is, or flat, as a hat is not. */
#define ELONGATED 1.8
#define FLATTENED 2.5

/* In units: keeps the scale of a mesh that is only a point finite. */
#define LEAST_SIZE 1e-20f

/* The parts of one node. */
typedef struct
{
  gint     first_part, end_part;
  gint     first_vertex, end_vertex;
  gint     first_triangle, end_triangle;
  gboolean skinned;
  gboolean bends; /* more than one bone moves it */
  gboolean vanished;
  gboolean in_body;
  gdouble  area;
  guint8 (*silhouettes)[GRID * GRID]; /* by SmSide: from the front and from the left */
} Object;

static SmBox
widen_box (SmBox box, const SmVector *points, const Object *object)
{
  for (gint v = object->first_vertex; v < object->end_vertex; v++)
    sm_box_include (&box, points[v]);

  return box;
}

static void
clear_object (gpointer object)
{
  g_free (((Object *) object)->silhouettes);
}

static gboolean
has_several_bones (const SmBinding *binding, gint n_vertices)
{
  for (gsize i = 1; binding->n_bones > 0 && i < binding->starts[n_vertices]; i++)
    if (binding->influences[i].bone != binding->influences[0].bone)
      return TRUE;

  return FALSE;
}

static GArray *
list_objects (const SmPaintable *self, const guint8 *shown)
{
  const SmModel *model = self->model;
  GArray        *objects = g_array_new (FALSE, FALSE, sizeof (Object));

  g_array_set_clear_func (objects, clear_object);
  for (gint i = 0; i < model->n_parts; i++)
    {
      const SmPart *part = &model->parts[i];
      Object       *object;

      if (i == 0 || part->node != part[-1].node)
        g_array_append_vals (objects,
                             &(Object) { .first_part = i,
                                         .first_vertex = part->first_vertex,
                                         .first_triangle = part->first_triangle,
                                         .vanished = TRUE },
                             1);

      object = &g_array_index (objects, Object, objects->len - 1);
      object->end_part = i + 1;
      object->end_vertex = part->first_vertex + part->n_vertices;
      object->end_triangle = part->first_triangle + part->n_triangles;
      object->skinned |= g_array_index (model->rig->bindings, SmBinding, i).n_bones > 0;
      object->bends |=
          has_several_bones (&g_array_index (model->rig->bindings, SmBinding, i), part->n_vertices);
      object->vanished &= ! memchr (shown + part->first_vertex, TRUE, part->n_vertices);
      for (gint t = part->first_triangle; t < object->end_triangle; t++)
        object->area +=
            sm_vector_length (sm_triangle_normal (self->points, model->triangles[t])) / 2;
    }

  return objects;
}

static void
mark_cell (const SmTouch *touch, gpointer silhouette)
{
  ((guint8 *) silhouette)[touch->y * GRID + touch->x] = TRUE;
}

static void
draw_silhouettes (const SmPaintable *self, Object *object, SmBox whole)
{
  SmVector size = sm_box_size (whole), corners[3];

  object->silhouettes = g_malloc0_n (SM_SIDE_LEFT + 1, sizeof *object->silhouettes);
  for (SmSide side = SM_SIDE_FRONT; side <= SM_SIDE_LEFT; side++)
    for (gint t = object->first_triangle; t < object->end_triangle; t++)
      {
        for (gint i = 0; i < 3; i++)
          corners[i] = sm_side_project (
              side, size,
              sm_vector_subtract (self->points[self->model->triangles[t][i]], whole.low),
              GRID / MAX (sm_vector_largest (size), LEAST_SIZE));
        sm_scan_triangle (corners, GRID, GRID, mark_cell, object->silhouettes[side]);
      }
}

/* The share of @object's silhouette that @other's covers. */
static gdouble
measure_overlap (const Object *object, const Object *other, SmSide side)
{
  gint own = 0, shared = 0;

  for (gint i = 0; i < GRID * GRID; i++)
    {
      own += object->silhouettes[side][i];
      shared += object->silhouettes[side][i] & other->silhouettes[side][i];
    }

  return (gdouble) shared / MAX (own, 1);
}

/* Gear that is skinned to one bone differs from a stiff head only in that it lies over the body. */
static gboolean
gets_in_the_way (const Object *object, const Object *member, SmSide main_side)
{
  if (MIN (measure_overlap (object, member, main_side),
           measure_overlap (member, object, main_side)) > MAX_OVERLAP)
    return TRUE;

  return member->bends && ! object->bends && object->area > MAX_DETAIL_SHARE * member->area &&
         MAX (measure_overlap (object, member, SM_SIDE_FRONT),
              measure_overlap (object, member, SM_SIDE_LEFT)) > MAX_WORN_OVERLAP;
}

/* What bends, and what was modeled with the most care, is most likely the character itself. */
static gint
compare_claims (gconstpointer first, gconstpointer second)
{
  const Object *a = *(const Object *const *) first, *b = *(const Object *const *) second;

  if (a->bends != b->bends)
    return b->bends - a->bends;

  return a->skinned != b->skinned
             ? b->skinned - a->skinned
             : (b->end_triangle - b->first_triangle) - (a->end_triangle - a->first_triangle);
}

static void
choose_body (const SmPaintable *self, GArray *objects)
{
  g_autoptr (GPtrArray) claims = g_ptr_array_new ();
  SmBox                 whole = SM_BOX_EMPTY;
  gdouble               area = 0, skinned_area = 0;
  SmSide                main_side;

  for (guint i = 0; i < objects->len; i++)
    {
      Object *object = &g_array_index (objects, Object, i);

      object->in_body = objects->len > MAX_OBJECTS;
      if (object->vanished || object->in_body)
        continue;

      g_ptr_array_add (claims, object);
      whole = widen_box (whole, self->points, object);
      area += object->area;
      skinned_area += object->skinned ? object->area : 0;
    }

  /* An animal that is longer than it is tall shows best from the side. */
  main_side = sm_box_size (whole).z > MAX (sm_box_size (whole).x, sm_box_size (whole).y)
                  ? SM_SIDE_LEFT
                  : SM_SIDE_FRONT;
  g_ptr_array_sort (claims, compare_claims);
  for (guint i = 0; i < claims->len; i++)
    {
      Object *object = claims->pdata[i];

      if (! object->skinned && skinned_area > MIN_SKINNED_SHARE * area &&
          object->area > MAX_DETAIL_SHARE * skinned_area)
        continue;

      draw_silhouettes (self, object, whole);
      object->in_body = TRUE;
      for (guint j = 0; j < i && object->in_body; j++)
        object->in_body = ! ((Object *) claims->pdata[j])->in_body ||
                          ! gets_in_the_way (object, claims->pdata[j], main_side);
    }
}

/* Makes @up and @front, which are at right angles and of length 1, the object's Y and Z. */
static void
turn_object (SmPaintable *self, const Object *object, SmVector up, SmVector front)
{
  SmVector right = sm_vector_cross (up, front);

  for (SmVector *p = self->points + object->first_vertex; p < self->points + object->end_vertex;
       p++)
    *p =
        (SmVector) { sm_vector_dot (*p, right), sm_vector_dot (*p, up), sm_vector_dot (*p, front) };
}

/* The axis of @transform, either way round, that comes closest to @wish. */
static SmVector
find_closest_axis (const SmMatrix *transform, SmVector wish)
{
  SmVector best = { 0 };

  for (gint i = 0; i < 6; i++)
    {
      gdouble  sign = i < 3 ? 1 : -1;
      SmVector axis = sm_vector_normalize ((SmVector) { sign * transform->m[0][i % 3],
                                                        sign * transform->m[1][i % 3],
                                                        sign * transform->m[2][i % 3] });

      if (sm_vector_dot (axis, wish) > sm_vector_dot (best, wish))
        best = axis;
    }

  return best;
}

/* Takes out the tilt that a hand gives to gear, stands a blade on its grip, and turns the flat of a
 * shield to the viewer. */
static void
stand_upright (SmPaintable *self, const Object *object)
{
  const SmMatrix *transform = &self->model->parts[object->first_part].transform;
  const SmVector  x = { 1, 0, 0 }, y = { 0, 1, 0 }, z = { 0, 0, 1 };
  SmVector        origin = sm_matrix_apply (transform, (SmVector) { 0 });
  SmVector        up = find_closest_axis (transform, y);
  SmVector        front = sm_vector_normalize (
      sm_vector_cross (find_closest_axis (transform, sm_vector_cross (up, z)), up));
  SmVector size;
  SmBox    box;

  for (gint v = object->first_vertex; v < object->end_vertex; v++)
    self->points[v] = sm_vector_subtract (self->points[v], origin);
  if (sm_vector_length (front) > 0)
    turn_object (self, object, up, front);

  box = widen_box (SM_BOX_EMPTY, self->points, object);
  size = sm_box_size (box);
  if (size.x > ELONGATED * MAX (size.y, size.z))
    turn_object (self, object, (SmVector) { copysign (1, box.low.x + box.high.x), 0, 0 }, z);
  else if (size.z > ELONGATED * MAX (size.x, size.y))
    turn_object (self, object, (SmVector) { 0, 0, copysign (1, box.low.z + box.high.z) }, y);

  size = sm_box_size (widen_box (SM_BOX_EMPTY, self->points, object));
  if (FLATTENED * size.x < MIN (size.y, size.z))
    turn_object (self, object, y, x);
  else if (FLATTENED * size.y < MIN (size.x, size.z))
    turn_object (self, object, (SmVector) { 0, 0, -1 }, y);
}

/* What is hidden at rest may appear later. It gets its modeled shape, no larger than the body. */
static void
restore_shape (SmPaintable *self, const Object *object, gfloat body_size)
{
  const SmVector *modeled = self->model->positions;
  gfloat size = sm_vector_largest (sm_box_size (widen_box (SM_BOX_EMPTY, modeled, object)));

  for (gint v = object->first_vertex; v < object->end_vertex; v++)
    self->points[v] = sm_vector_add_scaled (
        (SmVector) { 0 }, modeled[v], body_size > 0 && size > body_size ? body_size / size : 1);
  memset (self->mirrored + object->first_part, FALSE, object->end_part - object->first_part);
}

static void
add_figure (SmPaintable *self, SmBox box)
{
  g_array_append_vals (self->figures, &(SmLayoutFigure) { .size = sm_box_size (box) }, 1);
}

/* Puts the object in the figure that was added last. */
static void
join_figure (SmPaintable *self, const Object *object, SmBox box)
{
  for (gint v = object->first_vertex; v < object->end_vertex; v++)
    self->points[v] = sm_vector_subtract (self->points[v], box.low);
  for (gint i = object->first_part; i < object->end_part; i++)
    self->figure_of_part[i] = self->figures->len - 1;
}

static void
make_figures (SmPaintable *self, const Object *objects, gint count)
{
  SmBox body = SM_BOX_EMPTY;

  for (const Object *object = objects; object < objects + count; object++)
    if (object->in_body)
      body = widen_box (body, self->points, object);

  if (body.low.x <= body.high.x)
    add_figure (self, body);
  for (const Object *object = objects; object < objects + count; object++)
    if (object->in_body)
      join_figure (self, object, body);

  for (const Object *object = objects; object < objects + count; object++)
    if (! object->in_body)
      {
        SmBox box;

        if (object->vanished)
          restore_shape (self, object, sm_vector_largest (sm_box_size (body)));
        else if (! object->bends)
          stand_upright (self, object);

        box = widen_box (SM_BOX_EMPTY, self->points, object);
        add_figure (self, box);
        join_figure (self, object, box);
      }
}

gboolean
sm_paintable_find_figures (SmPaintable *self, GError **error)
{
  const SmModel     *model = self->model;
  g_autoptr (SmPose) pose = sm_pose_new (model, error);
  g_autofree guint8 *shown = pose ? sm_try_alloc (model->n_vertices, 1, error) : NULL;
  g_autoptr (GArray) objects = NULL;

  self->points = shown ? sm_try_alloc (model->n_vertices, sizeof (SmVector), error) : NULL;
  if (! self->points)
    return FALSE;

  sm_pose_evaluate (pose, model, NULL, 0);
  for (gint v = 0; v < model->n_vertices; v++)
    if (! isfinite (sm_vector_dot (pose->positions[v], pose->positions[v])))
      pose->positions[v] = (SmVector) { 0 };

  sm_pose_find_shown (pose, model, shown);
  memcpy (self->points, pose->positions, model->n_vertices * sizeof (SmVector));
  self->mirrored = g_memdup2 (pose->mirrored, model->n_parts);
  self->figure_of_part = g_new (gint, model->n_parts);

  objects = list_objects (self, shown);
  choose_body (self, objects);
  make_figures (self, (const Object *) objects->data, objects->len);

  return TRUE;
}
