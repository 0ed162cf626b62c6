/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Poses a frame with its steady parts held, and puts them on the pixels of each view. */

#include "core/stage/steady-choice.h"

/* In pixels. A rise and fall of this much becomes one whole pixel, or an idle would not breathe. */
#define LEAST_BOB 0.25

/* A head is put on the pixels this much sooner downward than upward, which keeps its neck closed.
 */
#define SINK 0.25

/* The part that holds a @node in this scene, or -1. */
static inline gint
find_holder (const SmSteadyParts *self, const SmScene *scene, gint node)
{
  gint part = self->members[self->members[node].root].part;

  return part >= 0 && scene->holds.parts[part].look ? part : -1;
}

/* What hangs from the trunk swings just as it would if the trunk were not held. */
static inline gboolean
is_of_trunk (const SmSteadyParts *self, gint node)
{
  return self->members[self->members[node].root].role == SM_STEADY_SPINE;
}

static void
translate (SmMatrix *matrix, SmVector step)
{
  matrix->m[0][3] += step.x;
  matrix->m[1][3] += step.y;
  matrix->m[2][3] += step.z;
}

/* Gives @world the part's first look that is near enough, about its joint. Returns its number. */
static gint
take_look (const SmSteadyPart *part, const SmMatrix *keyed, SmMatrix *world)
{
  SmVector joint = sm_matrix_apply (&keyed[part->lead], part->lead_joint);

  for (gint i = 0; i < part->n_looks; i++)
    {
      /* A frame may fall between the moments that were looked at, and turn a little further. */
      if (! (sm_steady_measure_turn (&part->looks[i].amid, world) <= 1.05 * part->tolerance))
        continue;

      *world = part->looks[i].drawn;
      translate (world, sm_vector_subtract (joint, sm_matrix_apply (world, part->joint)));

      return i + 1;
    }

  return 0;
}

/* What hangs from a head turns with it. A limb only stays on its joint, and keeps its own swing. */
static void
carry (const SmSteadyMember *member,
       const SmMatrix       *parent_was,
       const SmMatrix       *parent,
       SmMatrix             *world)
{
  SmMatrix undo, local, carried;

  if (sm_is_uniform ((const SmMatrix[]) { *parent_was, *parent }, 2, sizeof *parent))
    return;

  undo = sm_matrix_invert (parent_was);
  local = sm_matrix_multiply (&undo, world);
  carried = sm_matrix_multiply (parent, &local);
  for (gint row = 0; row < 3; row++)
    for (gint column = member->on_head ? 0 : 3; column < 4; column++)
      world->m[row][column] = carried.m[row][column];
}

/* A vertex that a morph target moves, as in a blink, is not steady. */
static void
tag_vertices (const SmSteadyParts *self, SmScene *scene, gint index)
{
  const SmModel   *model = self->played.model;
  const SmBinding *binding = sm_steady_get_binding (model, index);
  guint8          *tags = scene->tags + model->parts[index].first_vertex;

  for (gint v = 0; v < model->parts[index].n_vertices; v++)
    {
      gfloat weight;
      gint   part = find_holder (self, scene, sm_steady_find_root (self, binding, v, &weight));

      tags[v] = part >= 0 && weight >= SM_STEADY_WHOLE ? SM_TAG_FIRST_HOLD + part : SM_TAG_NONE;
    }

  for (guint target = 0; target < binding->targets->len; target++)
    {
      const GArray *deltas = binding->targets->pdata[target];

      if (self->morphing[sm_rig_node (model->rig, binding->node)->first_weight + target])
        for (guint i = 0; i < deltas->len; i++)
          tags[g_array_index (deltas, SmDelta, i).vertex] = SM_TAG_NONE;
    }
}

void
sm_steady_parts_pose (const SmSteadyParts *self, gdouble time, SmScene *scene)
{
  const SmModel       *model = self->played.model;
  g_autofree SmMatrix *keyed = g_new (SmMatrix, model->rig->nodes->len);
  SmMatrix            *worlds = scene->worlds;

  scene->holds = (SmHolds) { 0 };
  sm_pose_place_nodes (model, self->played.motion, time, keyed);
  for (gint i = 0; i < (gint) model->rig->nodes->len; i++)
    {
      const SmSteadyMember *member = &self->members[i];
      gint                  parent = sm_rig_node (model->rig, i)->parent;

      worlds[i] = keyed[i];
      if (member->part >= 0)
        scene->holds.parts[member->part].look =
            take_look (&g_array_index (self->parts, SmSteadyPart, member->part), keyed, &worlds[i]);

      if (find_holder (self, scene, i) >= 0)
        worlds[i] = sm_matrix_multiply (&worlds[member->root], &member->relative);
      else if (parent >= 0 && ! is_of_trunk (self, parent))
        carry (member, &keyed[parent], &worlds[parent], &worlds[i]);
    }

  sm_pose_evaluate_placed (scene->pose, model, self->played.motion, time, worlds);
  for (gint i = 0; i < model->n_parts; i++)
    tag_vertices (self, scene, i);
}

/* In pixels from the pivot, along one @axis of a @view. */
static gdouble
see (const SmPlayed *played, const SmMatrix *view, gint axis, SmVector point)
{
  SmVector from = sm_vector_subtract (point, played->origin);

  return played->scale *
         (view->m[axis][0] * from.x + view->m[axis][1] * from.y + view->m[axis][2] * from.z);
}

/* The first of the places, one pixel apart, that a joint takes. They are centered on its range, so
 * that a small sway takes one place and a bob two, wherever the pixels happen to lie. */
static gdouble
find_first_place (const SmSteadyParts *self,
                  const SmSteadyPart  *part,
                  const SmSteadyLook  *look,
                  const SmMatrix      *view,
                  gint                 axis)
{
  gdouble low = INFINITY, high = -INFINITY;

  for (gint moment = 0; moment < SM_STEADY_MOMENTS; moment++)
    if (look->moments >> moment & 1)
      {
        gdouble place = see (&self->played, view, axis, part->path[moment]);

        low = fmin (low, place);
        high = fmax (high, place);
      }

  return (low + high - floor (high - low + (axis == 1 ? 1 - LEAST_BOB : 0))) / 2;
}

/* Sets the shift of a @hold, and returns the step that takes its part there. A head, with its
 * trunk, is also put on the grid itself: from the front it is then even, and it has the same pixels
 * in every clip. */
static SmVector
snap_part (const SmSteadyParts *self,
           const SmSteadyPart  *part,
           const SmMatrix      *world,
           const SmMatrix      *view,
           SmHold              *hold)
{
  SmVector step = { 0 };

  for (gint axis = 0; axis < 3; axis++)
    {
      const gdouble *toward = view->m[axis];
      gdouble first = find_first_place (self, part, &part->looks[hold->look - 1], view, axis);
      gdouble place = see (&self->played, view, axis, sm_matrix_apply (world, part->joint));
      gdouble pixels = fmin (fmax (round (place - first), -G_MAXINT16), G_MAXINT16);

      if (part->lead == self->head)
        first = round (first - (axis == 1 ? SINK : 0));
      hold->shift[axis] = axis == 1 ? -pixels : pixels;
      step = sm_vector_add_scaled (step, (SmVector) { toward[0], toward[1], toward[2] },
                                   (first + pixels - place) / self->played.scale);
    }

  return step;
}

static void
shift_vertices (const SmBinding *binding,
                gint             count,
                const SmVector  *steps,
                const SmVector  *from,
                SmVector        *to)
{
  /* A part that is hidden has shrunk to a point, and must stay one. */
  gboolean hidden = count > 0 && sm_is_uniform (from, count, sizeof *from);

  for (gint v = 0; v < count; v++)
    {
      gsize    n_influences = hidden ? 0 : sm_steady_count_influences (binding, v);
      SmVector step = n_influences > 0 ? (SmVector) { 0 } : steps[binding->node];

      for (gsize i = 0; i < n_influences; i++)
        {
          SmInfluence influence = binding->influences[binding->starts[v] + i];

          step = sm_vector_add_scaled (step, steps[binding->bones[influence.bone].node],
                                       influence.weight);
        }
      to[v] = sm_vector_add_scaled (from[v], step, 1);
    }
}

void
sm_steady_parts_snap (const SmSteadyParts *self, const SmMatrix *view, SmScene *scene)
{
  const SmModel       *model = self->played.model;
  g_autofree SmVector *steps = g_new0 (SmVector, model->rig->nodes->len);

  for (gint i = 0; i < (gint) model->rig->nodes->len; i++)
    {
      gint part = self->members[i].part, parent = sm_rig_node (model->rig, i)->parent;

      if (part >= 0 && scene->holds.parts[part].look)
        steps[i] = snap_part (self, &g_array_index (self->parts, SmSteadyPart, part),
                              &scene->worlds[i], view, &scene->holds.parts[part]);
      else if (parent >= 0 && self->members[i].role != SM_STEADY_LEG)
        steps[i] = steps[parent];
    }

  for (const SmPart *part = model->parts; part < model->parts + model->n_parts; part++)
    shift_vertices (sm_steady_get_binding (model, part - model->parts), part->n_vertices, steps,
                    scene->unshifted + part->first_vertex,
                    scene->pose->positions + part->first_vertex);
}
