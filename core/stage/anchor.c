/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/stage/anchor.h"

#include <glib/gi18n-lib.h>

#include "core/base/error.h"
#include "core/document/game-recipe.h"

/* Vertices within this share of the farthest one's distance are all of the tip, so that a blunt one
 * has its socket in the middle. */
#define BLUNT 0.005

/* What "on" names: a mesh, the body, or else a bone. */
typedef struct
{
  const SmStage *stage;
  const gchar   *mesh;
  gboolean       is_body;
  gint           bone;
} Place;

/* A vertex of such a place. */
typedef struct
{
  gint part;
  gint vertex;
  gint holder;
} Speck;

static gint
find_holder (const SmModel *model, gint part, gint vertex, SmVector *local, gfloat *weight)
{
  const SmBinding *binding = &g_array_index (model->rig->bindings, SmBinding, part);
  gint             own = vertex - model->parts[part].first_vertex;
  const SmBone    *bone = NULL;

  *weight = 0;
  for (gsize i = binding->starts ? binding->starts[own] : 0;
       binding->starts && i < binding->starts[own + 1]; i++)
    if (binding->influences[i].weight > *weight)
      {
        *weight = binding->influences[i].weight;
        bone = &binding->bones[binding->influences[i].bone];
      }

  *weight = bone ? *weight : 1;
  *local =
      bone ? sm_matrix_apply (&bone->offset, model->positions[vertex]) : model->positions[vertex];

  return bone ? bone->node : binding->node;
}

gint
sm_model_find_holder (const SmModel *model, gint part, gint vertex, SmVector *local)
{
  gfloat weight;

  return find_holder (model, part, vertex, local, &weight);
}

/* What a socket or a box can be on: the body, the meshes and the bones. The names are borrowed. */
static GPtrArray *
list_places (const SmStage *stage)
{
  const SmModel        *model = stage->assembly->model;
  g_autoptr (GPtrArray) bones = sm_skeleton_list_bones (sm_reel_get_skeleton (stage->reel));
  g_autoptr (GPtrArray) meshes = sm_model_list_mesh_nodes (model);
  GPtrArray            *names = g_ptr_array_new ();

  g_ptr_array_add (names, (gpointer) SM_BODY_PIECE);
  for (gint i = 0; i < model->n_parts; i++)
    if (stage->outfit->pieces[i] != SM_PIECE_OFF &&
        ! g_str_equal (model->parts[i].name, SM_BODY_PIECE) &&
        (i == 0 || model->parts[i].node != model->parts[i - 1].node))
      g_ptr_array_add (names, model->parts[i].name);
  for (guint i = 0; i < bones->len; i++)
    if (! g_ptr_array_find_with_equal_func (meshes, bones->pdata[i], g_str_equal, NULL))
      g_ptr_array_add (names, bones->pdata[i]);

  return names;
}

static gboolean
find_place (Place         *place,
            const SmStage *stage,
            JsonObject    *wanted,
            const gchar   *key,
            GError       **error)
{
  const SmModel        *model = stage->assembly->model;
  const gchar          *on = sm_json_string (wanted, "on");
  g_autoptr (GPtrArray) known = NULL;
  g_autofree gchar     *path = NULL;
  gboolean              is_drawn = TRUE;

  *place = (Place) { stage, .is_body = g_str_equal (on, SM_BODY_PIECE), .bone = SM_NO_NODE };
  for (gint i = 0; i < model->n_parts && ! place->is_body; i++)
    if (g_str_equal (model->parts[i].name, on))
      {
        is_drawn = stage->outfit->pieces[i] != SM_PIECE_OFF;
        place->mesh = is_drawn ? on : NULL;
      }
  if (! place->is_body && ! place->mesh && is_drawn)
    place->bone = sm_skeleton_find_bone (sm_reel_get_skeleton (stage->reel), on);
  if (place->is_body || place->mesh || place->bone != SM_NO_NODE)
    return TRUE;

  known = list_places (stage);
  path = g_strconcat (key, "/on", NULL);
  sm_recipe_fail_name (path, on, known, error);

  return FALSE;
}

static gboolean
has_role (const SmSkeleton *skeleton, gint node)
{
  for (SmBoneRole role = 0; role < SM_N_BONE_ROLES; role++)
    if (skeleton->bones[role] == node)
      return role != sm_bone_on_side (SM_BONE_TOES, SM_BODY_LEFT) &&
             role != sm_bone_on_side (SM_BONE_TOES, SM_BODY_RIGHT);

  return FALSE;
}

/* A bone's flesh reaches as far as the next bone with a role: a hand has its fingers, and a foot
 * its toes. */
static gboolean
is_flesh_of (const SmSkeleton *skeleton, gint holder, gint bone)
{
  while (holder != SM_NO_NODE && holder != bone && ! has_role (skeleton, holder))
    holder = sm_skeleton_parent (skeleton, holder);

  return holder == bone;
}

/* The Specks of a place. */
static GArray *
gather (const Place *place)
{
  const SmModel *model = place->stage->assembly->model;
  GArray        *specks = g_array_new (FALSE, FALSE, sizeof (Speck));

  for (gint i = 0; i < model->n_parts; i++)
    {
      const SmPart *part = &model->parts[i];

      if (place->mesh ? ! g_str_equal (part->name, place->mesh)
                      : place->stage->outfit->pieces[i] != SM_PIECE_BODY)
        continue;

      for (gint v = part->first_vertex; v < part->first_vertex + part->n_vertices; v++)
        {
          SmVector local;
          Speck    speck = { i, v, sm_model_find_holder (model, i, v, &local) };

          if (place->bone == SM_NO_NODE ||
              is_flesh_of (sm_reel_get_skeleton (place->stage->reel), speck.holder, place->bone))
            g_array_append_val (specks, speck);
        }
    }

  return specks;
}

static SmVector
rest_of (const SmSkeleton *skeleton, const GArray *specks, guint index)
{
  return skeleton->rest->positions[g_array_index (specks, Speck, index).vertex];
}

static SmBox
measure_specks (const SmSkeleton *skeleton, const GArray *specks)
{
  SmBox box = SM_BOX_EMPTY;

  for (guint i = 0; i < specks->len; i++)
    sm_box_include (&box, rest_of (skeleton, specks, i));

  return box;
}

/* The end of a mesh that is farthest from where it is held, and the node that it follows. */
static SmVector
find_far_end (const SmSkeleton *skeleton, const GArray *specks, SmVector grip, gint *node)
{
  SmBox  end = SM_BOX_EMPTY;
  gfloat farthest = 0;

  for (guint i = 0; i < specks->len; i++)
    {
      gfloat distance = sm_vector_length (sm_vector_subtract (rest_of (skeleton, specks, i), grip));

      if (distance > farthest)
        {
          farthest = distance;
          *node = g_array_index (specks, Speck, i).holder;
        }
    }

  for (guint i = 0; i < specks->len; i++)
    if (sm_vector_length (sm_vector_subtract (rest_of (skeleton, specks, i), grip)) >=
        (1 - BLUNT) * farthest)
      sm_box_include (&end, rest_of (skeleton, specks, i));

  return sm_vector_mix (end.low, end.high, 0.5f);
}

/* The joint that a bone leads to, or SM_NO_NODE. */
static gint
find_next_joint (const SmSkeleton *skeleton, gint bone)
{
  gint only = SM_NO_NODE, count = 0;

  /* The trunk's roles come first, so a chest leads to the neck and not to a shoulder. */
  for (SmBoneRole role = SM_BONE_SPINE; role < SM_N_BONE_ROLES; role++)
    if (skeleton->bones[role] != SM_NO_NODE &&
        sm_skeleton_parent (skeleton, skeleton->bones[role]) == bone)
      return skeleton->bones[role];

  for (gint child = skeleton->facts[bone].first_child; child != SM_NO_NODE;
       child = skeleton->facts[child].next_sibling)
    if (! skeleton->facts[child].is_mesh)
      {
        only = child;
        count++;
      }

  return count == 1 ? only : SM_NO_NODE;
}

/* The next joint, or else where a line from the bone through the middle of its flesh leaves that.
 */
static SmVector
find_bone_tip (const SmSkeleton *skeleton, gint bone, const GArray *flesh)
{
  gint     next = find_next_joint (skeleton, bone);
  SmVector joint = sm_skeleton_place (skeleton, bone), along;
  SmBox    box = measure_specks (skeleton, flesh);
  gfloat   reach = 0;

  if (next != SM_NO_NODE || flesh->len == 0)
    return next != SM_NO_NODE ? sm_skeleton_place (skeleton, next) : joint;

  along = sm_vector_normalize (sm_vector_subtract (sm_vector_mix (box.low, box.high, 0.5f), joint));
  for (guint i = 0; i < flesh->len; i++)
    reach = MAX (reach,
                 sm_vector_dot (sm_vector_subtract (rest_of (skeleton, flesh, i), joint), along));

  return sm_vector_add_scaled (joint, along, reach);
}

/* Steadying shifts vertices, so a socket is shifted with one that follows its node most closely. */
static void
find_flesh (SmAnchor *anchor, const SmSkeleton *skeleton)
{
  const SmModel *model = skeleton->model;
  gfloat         most = 0, weight;
  SmVector       local;

  for (gint node = anchor->node; node != SM_NO_NODE && ! anchor->has_flesh;
       node = sm_skeleton_parent (skeleton, node))
    for (gint i = 0; i < model->n_parts; i++)
      for (gint v = model->parts[i].first_vertex;
           most < 1 && v < model->parts[i].first_vertex + model->parts[i].n_vertices; v++)
        {
          gint holder = find_holder (model, i, v, &local, &weight);

          if (weight > most && (holder == node || (skeleton->facts[holder].is_mesh &&
                                                   sm_skeleton_parent (skeleton, holder) == node)))
            {
              most = weight;
              anchor->surface = sm_surface_point_at (v);
              anchor->has_flesh = TRUE;
            }
        }
}

/* A mesh that has a node of its own is held by the bone above that. */
static SmVector
find_grip (const SmSkeleton *skeleton, gint node)
{
  gint parent = sm_skeleton_parent (skeleton, node);

  return sm_skeleton_place (skeleton,
                            skeleton->facts[node].is_mesh && parent != SM_NO_NODE ? parent : node);
}

static void
anchor_in_place (SmAnchor *anchor, const Place *place, gboolean at_tip)
{
  const SmSkeleton  *skeleton = sm_reel_get_skeleton (place->stage->reel);
  g_autoptr (GArray) specks = gather (place);
  SmVector           origin, tip, heading;
  SmMatrix           inverse;

  if (place->mesh && specks->len > 0)
    {
      const Speck *first = &g_array_index (specks, Speck, 0);
      gint         end = first->holder;

      for (guint i = 0; i < specks->len; i++)
        anchor->node = MIN (i > 0 ? anchor->node : end, g_array_index (specks, Speck, i).holder);
      anchor->piece = place->stage->outfit->pieces[first->part];
      origin = sm_skeleton_place (skeleton, anchor->node);
      tip = find_far_end (skeleton, specks, find_grip (skeleton, anchor->node), &end);
      heading = sm_vector_subtract (tip, find_grip (skeleton, anchor->node));
      anchor->node = at_tip ? end : anchor->node;
    }
  else
    {
      /* The body reaches from its hips to the top of its head. */
      anchor->node = place->bone != SM_NO_NODE
                         ? place->bone
                         : MAX (skeleton->bones[at_tip ? SM_BONE_HEAD : SM_BONE_HIPS], 0);
      origin = sm_skeleton_place (skeleton, anchor->node);
      tip = place->bone != SM_NO_NODE
                ? find_bone_tip (skeleton, anchor->node, specks)
                : (SmVector) { origin.x, measure_specks (skeleton, specks).high.y, origin.z };
      heading = sm_vector_subtract (tip, origin);
    }

  inverse = sm_matrix_invert (&skeleton->worlds[anchor->node]);
  anchor->point = sm_matrix_apply (&inverse, at_tip ? tip : origin);
  anchor->heading = sm_vector_length (heading) > 0 ? sm_matrix_apply_to_step (&inverse, heading)
                                                   : (SmVector) { 0, 1, 0 };
  find_flesh (anchor, skeleton);
}

/* It is given in percent of the body's height, along the character's axes as it rests. */
static void
set_offset (SmAnchor *anchor, const SmStage *stage, JsonArray *given)
{
  const SmSkeleton  *skeleton = sm_reel_get_skeleton (stage->reel);
  g_autoptr (GArray) body = gather (&(Place) { stage, .is_body = TRUE, .bone = SM_NO_NODE });
  SmMatrix           inverse = sm_matrix_invert (&skeleton->worlds[anchor->node]);
  gdouble            unit = sm_box_size (measure_specks (skeleton, body)).y / 100, percent[3];

  if (sm_json_read_numbers (given, 3, percent))
    anchor->offset = sm_matrix_apply_to_step (
        &inverse, (SmVector) { unit * percent[0], unit * percent[1], unit * percent[2] });
}

static gboolean
fail_on_skin (const gchar *key, GError **error)
{
  return sm_fail (error, SM_ERROR_INPUT,
                  _ ("The recipe’s “%s” is on a part of the skin that the character does not use. "
                     "Count pixels from the skin’s top left corner."),
                  key);
}

gboolean
sm_anchor_find (SmAnchor      *anchor,
                const SmStage *stage,
                JsonObject    *wanted,
                const gchar   *key,
                GError       **error)
{
  SmRect   texel = sm_fitting_get_texels (wanted);
  Place    place;
  SmVector local;
  gint     part = 0;

  *anchor = (SmAnchor) { .on_surface = texel.width > 0 };
  if (anchor->on_surface)
    {
      if (! sm_stage_locate_texel (stage, &texel, &anchor->surface, &part))
        return fail_on_skin (key, error);

      anchor->node =
          sm_model_find_holder (stage->assembly->model, part, anchor->surface.vertices[0], &local);
      anchor->piece = stage->outfit->pieces[part];
    }
  else if (find_place (&place, stage, wanted, key, error))
    anchor_in_place (anchor, &place, g_str_equal (sm_json_string (wanted, "at"), "tip"));
  else
    return FALSE;

  if (sm_json_array (wanted, "offset"))
    set_offset (anchor, stage, sm_json_array (wanted, "offset"));

  return TRUE;
}

static gboolean
add_region (GArray *points, const SmStage *stage, const SmRect *region, gint *piece)
{
  for (gint i = 0; i < stage->assembly->model->n_parts; i++)
    {
      gint  own = stage->outfit->pieces[i];
      guint before = points->len;

      if (own != SM_PIECE_OFF)
        sm_stage_locate_region (stage, i, region, points);
      if (points->len > before)
        *piece = before == 0 || own == *piece ? own : SM_PIECE_BODY;
    }

  return points->len > 0;
}

GArray *
sm_box_find_points (const SmStage *stage,
                    JsonObject    *wanted,
                    const gchar   *key,
                    gint          *piece,
                    GError       **error)
{
  g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (SmSurfacePoint));
  g_autoptr (GArray) specks = NULL;
  SmRect             region = sm_fitting_get_texels (wanted);
  Place              place;

  if (region.width > 0)
    return add_region (points, stage, &region, piece) || fail_on_skin (key, error)
               ? g_steal_pointer (&points)
               : NULL;
  if (! find_place (&place, stage, wanted, key, error))
    return NULL;

  specks = gather (&place);
  for (guint i = 0; i < specks->len; i++)
    {
      const Speck   *speck = &g_array_index (specks, Speck, i);
      SmSurfacePoint point = sm_surface_point_at (speck->vertex);

      g_array_append_val (points, point);
      *piece = stage->outfit->pieces[speck->part];
    }
  if (points->len > 0)
    return g_steal_pointer (&points);

  sm_fail (error, SM_ERROR_INPUT,
           _ ("The recipe’s “%s” is around “%s”, which moves no part of the body. Choose another "
              "bone, or a piece."),
           key, sm_json_string (wanted, "on"));

  return NULL;
}
