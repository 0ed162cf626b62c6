/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Finds arms and legs where names say nothing. A limb is a branch that keeps to one side of the
 * body. Legs are those that come down furthest, and arms the longest that start well above them. */

#include "core/model/retarget/search.h"

#include "core/base/numbers.h"

/* All as shares of the skeleton's height. They were set on the humanoids of five makers. */
#define MIDDLE_WIDTH   0.015f /* a place nearer to the middle is on neither side */
#define MAX_FOOT_RISE  0.3f   /* the end of a leg, over the lowest place */
#define MIN_LIMB       0.08f  /* the length of an arm or leg */
#define MIN_TORSO      0.1f   /* from the top of a leg up to that of an arm */
#define MAX_ASYMMETRY  0.05f  /* between the heights at which a pair of limbs starts */
#define MAX_LOOSE_FOOT 0.12f  /* from the end of a leg to a foot that hangs on the root */

/* A branch that starts lower is the arm, if it has this share of the length of the longest. Those
 * above it are ears, hair or wings. */
#define ARM_RIVALRY 0.6f

/* A branch that starts below the longest is the leg, and no loose foot, from this share on. */
#define LEG_RIVALRY 0.35f

/* One node with all that is below it. */
typedef struct
{
  gboolean sides[SM_N_BODY_SIDES]; /* on which it has anything */
  gint     next;                   /* the child on the longest way out, or SM_NO_NODE */
  gfloat   length;                 /* of that way */
  SmVector tip;                    /* where it ends */
} Branch;

typedef struct
{
  SmBoneSearch     *search;
  const SmSkeleton *skeleton;
  Branch           *branches;
  SmVector          left; /* one of the level axes */
  SmBox             box;
  gfloat            height;
} Shape;

static gboolean
is_bone (const Shape *shape, gint node)
{
  const SmNodeFacts *facts = &shape->skeleton->facts[node];

  return facts->matters && shape->search->names[node].word != SM_WORD_GRIP;
}

static SmVector
get_place (const Shape *shape, gint node)
{
  return sm_skeleton_place (shape->skeleton, node);
}

/* A last bone ends about as far beyond the middle of its vertices as it starts before it. */
static SmVector
find_tip (const Shape *shape, gint node)
{
  const SmNodeFacts *facts = shape->skeleton->facts, *largest = &facts[node];

  for (gint child = facts[node].first_child; child != SM_NO_NODE; child = facts[child].next_sibling)
    if (facts[child].is_mesh && facts[child].n_vertices > largest->n_vertices)
      largest = &facts[child];

  return largest->n_vertices > 0 ? sm_vector_mix (get_place (shape, node), largest->center, 2)
                                 : get_place (shape, node);
}

/* Returns where its middle is. Most bones come in pairs or lie there, so that is the median. */
static gfloat
measure_body (Shape *shape)
{
  g_autoptr (GArray) offsets = g_array_new (FALSE, FALSE, sizeof (gfloat));

  shape->box = SM_BOX_EMPTY;
  for (gint node = 0; node < shape->skeleton->n_nodes; node++)
    if (is_bone (shape, node))
      {
        gfloat offset = sm_vector_dot (get_place (shape, node), shape->left);

        sm_box_include (&shape->box, get_place (shape, node));
        if (shape->skeleton->facts[node].n_vertices > 0)
          sm_box_include (&shape->box, shape->skeleton->facts[node].center);
        if (isfinite (offset))
          g_array_append_val (offsets, offset);
      }

  shape->height = sm_box_size (shape->box).y;
  g_array_sort (offsets, sm_compare_floats);

  return offsets->len > 0 ? g_array_index (offsets, gfloat, offsets->len / 2) : 0;
}

static void
measure_branches (Shape *shape)
{
  const SmNodeFacts *facts = shape->skeleton->facts;
  gfloat             middle = measure_body (shape);

  for (gint node = shape->skeleton->n_nodes - 1; node >= 0; node--)
    {
      Branch *branch = &shape->branches[node];
      gfloat  offset = sm_vector_dot (get_place (shape, node), shape->left) - middle;

      *branch = (Branch) { .next = SM_NO_NODE, .tip = find_tip (shape, node) };
      branch->sides[offset < 0] = fabsf (offset) > MIDDLE_WIDTH * shape->height;
      for (gint child = facts[node].first_child; child != SM_NO_NODE;
           child = facts[child].next_sibling)
        {
          const Branch *twig = &shape->branches[child];
          gfloat        length =
              twig->length + sm_vector_distance (get_place (shape, node), get_place (shape, child));

          if (! is_bone (shape, child))
            continue;

          for (gint side = 0; side < SM_N_BODY_SIDES; side++)
            branch->sides[side] |= twig->sides[side];
          if (length > branch->length && ! facts[child].is_mesh)
            {
              branch->next = child;
              branch->length = length;
              branch->tip = twig->tip;
            }
        }

      if (branch->next == SM_NO_NODE)
        branch->length = sm_vector_distance (get_place (shape, node), branch->tip);
    }
}

static gboolean
starts_limb (const Shape *shape, gint node, gint side)
{
  gint parent = sm_skeleton_parent (shape->skeleton, node);

  return is_bone (shape, node) && parent != SM_NO_NODE && shape->branches[parent].sides[! side] &&
         shape->branches[node].sides[side] && ! shape->branches[node].sides[! side];
}

static gint
find_longest_drop (const Shape *shape, gint side, gfloat ceiling)
{
  gint   best = SM_NO_NODE;
  gfloat most = MIN_LIMB * shape->height;

  for (gint node = 0; node < shape->skeleton->n_nodes; node++)
    {
      gfloat end = shape->branches[node].tip.y, drop = get_place (shape, node).y - end;

      if (starts_limb (shape, node, side) &&
          end < shape->box.low.y + MAX_FOOT_RISE * shape->height && drop > most &&
          get_place (shape, node).y < ceiling)
        {
          most = drop;
          best = node;
        }
    }

  return best;
}

/* Long arms may come down as far as the legs, but start higher. */
static gint
find_leg (const Shape *shape, gint side)
{
  gint first = find_longest_drop (shape, side, INFINITY), second = SM_NO_NODE;

  if (first != SM_NO_NODE)
    second =
        find_longest_drop (shape, side, get_place (shape, first).y - MIN_TORSO * shape->height);

  return second != SM_NO_NODE &&
                 shape->branches[second].length > LEG_RIVALRY * shape->branches[first].length
             ? second
             : first;
}

static gboolean
may_be_arm (const Shape *shape, gint node, gint side, gint leg)
{
  SmVector torso = sm_vector_subtract (get_place (shape, node), get_place (shape, leg));
  gfloat   lean = sm_vector_dot (torso, sm_vector_cross (shape->left, SM_AXIS_Y));

  return starts_limb (shape, node, side) &&
         torso.y > MAX (MIN_TORSO * shape->height, fabsf (lean)) &&
         shape->branches[node].length > MIN_LIMB * shape->height;
}

static gint
find_arm (const Shape *shape, gint side, gint leg)
{
  gint   best = SM_NO_NODE;
  gfloat longest = 0;

  for (gint node = 0; node < shape->skeleton->n_nodes; node++)
    if (may_be_arm (shape, node, side, leg))
      longest = MAX (longest, shape->branches[node].length);

  for (gint node = 0; node < shape->skeleton->n_nodes; node++)
    if (may_be_arm (shape, node, side, leg) &&
        shape->branches[node].length >= ARM_RIVALRY * longest &&
        (best == SM_NO_NODE || get_place (shape, node).y < get_place (shape, best).y))
      best = node;

  return best;
}

static gfloat
measure_bone (const Shape *shape, gint node)
{
  const Branch *branch = &shape->branches[node];

  return branch->length - (branch->next == SM_NO_NODE ? 0 : shape->branches[branch->next].length);
}

/* The two long bones of a limb are the pair in a row that has the greatest product of lengths. A
 * last bone counts only in a limb of two, since what it holds makes it seem long. */
static gint
find_upper_bone (const Shape *shape, gint top)
{
  const Branch *branches = shape->branches;
  gint          best = top;
  gfloat        most = 0;

  for (gint node = top; branches[node].next != SM_NO_NODE; node = branches[node].next)
    {
      gint   lower = branches[node].next;
      gfloat product = measure_bone (shape, node) * measure_bone (shape, lower);

      if (product > most && branches[lower].next != SM_NO_NODE)
        {
          most = product;
          best = node;
        }
    }

  return best;
}

static gint
find_loose_foot (const Shape *shape, gint side, gint leg)
{
  gint   best = SM_NO_NODE;
  gfloat nearest = MAX_LOOSE_FOOT * shape->height;

  for (gint node = 0; node < shape->skeleton->n_nodes; node++)
    {
      gfloat distance = sm_vector_distance (get_place (shape, node), shape->branches[leg].tip);

      if (node != leg && starts_limb (shape, node, side) && distance < nearest)
        {
          nearest = distance;
          best = node;
        }
    }

  return best;
}

static gboolean
has_fingers (const Shape *shape, gint node)
{
  const SmNodeFacts *facts = shape->skeleton->facts;
  gint               n_chains = 0;

  for (gint child = facts[node].first_child; child != SM_NO_NODE; child = facts[child].next_sibling)
    n_chains += shape->branches[child].next != SM_NO_NODE;

  return n_chains > 2;
}

static void
offer_limb (const Shape *shape, SmBoneRole first, gint n_roles, gint top)
{
  gint node = find_upper_bone (shape, top);

  if (shape->search->settled[first])
    return;

  for (gint i = 0; i < n_roles && node != SM_NO_NODE; i++, node = shape->branches[node].next)
    {
      sm_bone_search_offer (shape->search, first + i, node);
      if (has_fingers (shape, node))
        return;
    }
}

static gboolean
is_pair (const Shape *shape, const gint *limbs)
{
  return limbs[0] != SM_NO_NODE && limbs[1] != SM_NO_NODE &&
         fabsf (get_place (shape, limbs[0]).y - get_place (shape, limbs[1]).y) <
             MAX_ASYMMETRY * shape->height;
}

/* Whether the feet clearly point away from where a body with this left side would look. */
static gboolean
faces_back (const Shape *shape, const gint *legs)
{
  gfloat ahead = 0;

  for (gint side = 0; side < SM_N_BODY_SIDES; side++)
    {
      gint foot = find_upper_bone (shape, legs[side]);

      for (gint i = 0; i < 2 && foot != SM_NO_NODE; i++)
        foot = shape->branches[foot].next;
      if (foot != SM_NO_NODE)
        ahead +=
            sm_vector_dot (sm_vector_subtract (shape->branches[foot].tip, get_place (shape, foot)),
                           sm_vector_cross (shape->left, SM_AXIS_Y));
    }

  return ahead < -2 * MIDDLE_WIDTH * shape->height;
}

static gboolean
find_limbs (Shape *shape)
{
  gint legs[SM_N_BODY_SIDES], arms[SM_N_BODY_SIDES];
  gint flip;

  measure_branches (shape);
  for (gint side = 0; side < SM_N_BODY_SIDES; side++)
    {
      legs[side] = find_leg (shape, side);
      arms[side] = legs[side] == SM_NO_NODE ? SM_NO_NODE : find_arm (shape, side, legs[side]);
    }
  if (! is_pair (shape, legs) || ! is_pair (shape, arms))
    return FALSE;

  flip = faces_back (shape, legs);
  for (gint side = 0; side < SM_N_BODY_SIDES; side++)
    {
      offer_limb (shape, sm_bone_on_side (SM_BONE_UPPER_LEG, side ^ flip), 4, legs[side]);
      offer_limb (shape, sm_bone_on_side (SM_BONE_UPPER_ARM, side ^ flip), 3, arms[side]);
      sm_bone_search_offer (shape->search, sm_bone_on_side (SM_BONE_FOOT, side ^ flip),
                            find_loose_foot (shape, side, legs[side]));
    }

  return TRUE;
}

void
sm_bone_search_shape (SmBoneSearch *search)
{
  g_autofree Branch *branches = g_new0 (Branch, search->skeleton->n_nodes);
  Shape              shape = {
                 .search = search, .skeleton = search->skeleton, .branches = branches, .left = SM_AXIS_X
  };
  gboolean complete = TRUE;

  for (gint side = 0; side < SM_N_BODY_SIDES; side++)
    complete &= search->settled[sm_bone_on_side (SM_BONE_UPPER_ARM, side)] &&
                search->settled[sm_bone_on_side (SM_BONE_UPPER_LEG, side)];

  if (! complete && ! find_limbs (&shape))
    {
      shape.left = sm_vector_scale (SM_AXIS_Z, -1);
      find_limbs (&shape);
    }
}
