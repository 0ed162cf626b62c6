/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Decides which of the character's nodes follow which of the actor's. */

#include "core/model/retarget/mimic.h"

/* A joint's hull keeps the outermost vertex in each direction of a lattice that reaches this far
 * along each axis. On a ball, the lowest of them is within 3% of the radius of the true bottom. */
#define HULL_REACH 2
#define HULL_SIDE  (2 * HULL_REACH + 1)
#define HULL_SIZE  (HULL_SIDE * HULL_SIDE * HULL_SIDE)

/* Of a mesh with more vertices, only as many are looked at. */
#define MAX_HULL_VERTICES 100000

static void
free_joint (gpointer data)
{
  g_array_unref (((SmJoint *) data)->hull);
  g_free (data);
}

/* Returns the joint of @node, or @carrier for SM_NO_NODE. */
static SmJoint *
add_joint (SmMimic *mimic, gint node, SmJoint *carrier, gint lead)
{
  if (node == SM_NO_NODE)
    return carrier;

  if (! mimic->of_node[node])
    {
      mimic->of_node[node] = g_new (SmJoint, 1);
      *mimic->of_node[node] = (SmJoint) { .node = node,
                                          .carrier = carrier,
                                          .leads = { lead, lead },
                                          .foot = -1,
                                          .hull = g_array_new (FALSE, FALSE, sizeof (SmVector)) };
      g_ptr_array_add (mimic->joints, mimic->of_node[node]);
    }

  return mimic->of_node[node];
}

/* The nodes from the one in the role @first to that in the role two further on. */
static GArray *
list_chain (const SmSkeleton *skeleton, SmBoneRole first)
{
  GArray *chain = g_array_new (FALSE, FALSE, sizeof (gint));
  gint    top = sm_skeleton_find_bone (skeleton, sm_bone_role_name (first));

  g_array_append_val (chain, top);
  for (SmBoneRole role = first + 1; role <= first + 2; role++)
    {
      gint     end = skeleton->bones[role];
      gboolean joined = sm_skeleton_is_below (skeleton, end, top);
      guint    count = chain->len;

      for (gint node = end; node != SM_NO_NODE && node != top;
           node = joined ? sm_skeleton_parent (skeleton, node) : top)
        g_array_insert_val (chain, count, node);
      top = end == SM_NO_NODE ? top : end;
    }

  return chain;
}

/* Spreads the bend of a spine or a neck over as many bones as the character has there. */
static SmJoint *
add_chain (SmMimic *mimic, const SmSkeleton *actor, SmBoneRole first, SmJoint *carrier)
{
  g_autoptr (GArray) own = list_chain (mimic->stance->skeleton, first);
  g_autoptr (GArray) leads = list_chain (actor, first);

  for (guint i = 1; i < own->len; i++)
    {
      gfloat along = (gfloat) i * (leads->len - 1) / (own->len - 1);
      guint  before = along;

      carrier = add_joint (mimic, g_array_index (own, gint, i), carrier,
                           g_array_index (leads, gint, before));
      carrier->leads[1] = g_array_index (leads, gint, MIN (before + 1, leads->len - 1));
      carrier->mix = along - before;
    }

  return carrier;
}

/* A bone that the actor lacks follows the one before it, which keeps the limb straight. */
static SmJoint *
add_roles (SmMimic *mimic, const SmSkeleton *actor, SmBoneRole first, gint count, SmJoint *carrier)
{
  for (SmBoneRole role = first; role < first + count; role++)
    carrier = add_joint (mimic, mimic->stance->skeleton->bones[role], carrier,
                         sm_skeleton_find_bone (actor, sm_bone_role_name (role)));

  return carrier;
}

/* A finger that the actor lacks does as its neighbor. */
static void
add_fingers (SmMimic *mimic, const SmStance *actor, gint side, SmJoint *hand)
{
  for (gint finger = 0; finger < SM_N_FINGERS; finger++)
    {
      SmJoint *carrier = hand;
      gint     lead = finger;

      while (lead > 1 && actor->fingers[side][lead][0] == SM_NO_NODE)
        lead--;
      for (gint i = 0; i < SM_N_FINGER_JOINTS && actor->fingers[side][lead][i] != SM_NO_NODE; i++)
        carrier = add_joint (mimic, mimic->stance->fingers[side][finger][i], carrier,
                             actor->fingers[side][lead][i]);
    }
}

static SmJoint *
find_joint_above (const SmMimic *mimic, gint node)
{
  while (node != SM_NO_NODE && ! mimic->of_node[node])
    node = sm_skeleton_parent (mimic->stance->skeleton, node);

  return node == SM_NO_NODE ? NULL : mimic->of_node[node];
}

/* A bone with vertices that hangs on no joint would stay behind, and tear the body. It goes with
 * the nearest joint instead. So does a mesh on such a bone. */
static void
add_strays (SmMimic *mimic)
{
  const SmSkeleton *skeleton = mimic->stance->skeleton;
  gint              hips = skeleton->bones[SM_BONE_HIPS];
  guint             n_joints = mimic->joints->len;

  for (gint node = 0; node < skeleton->n_nodes; node++)
    {
      const SmNodeFacts *facts = &skeleton->facts[node];
      SmVector middle = facts->n_vertices > 0 ? facts->center : sm_skeleton_place (skeleton, node);
      SmJoint *nearest = mimic->of_node[hips];
      gfloat   least = INFINITY;
      gboolean on_bone =
          facts->n_vertices > 0 &&
          sm_skeleton_is_below (skeleton, node, sm_skeleton_parent (skeleton, hips)) &&
          sm_skeleton_parent (skeleton, node) != sm_skeleton_parent (skeleton, hips) &&
          ! sm_skeleton_is_below (skeleton, hips, node);

      if (! (facts->weighted || on_bone) || find_joint_above (mimic, node))
        continue;

      for (guint i = 0; i < n_joints && ! sm_skeleton_is_below (skeleton, hips, node); i++)
        {
          SmJoint           *joint = mimic->joints->pdata[i];
          const SmNodeFacts *its = &skeleton->facts[joint->node];
          gfloat             distance = sm_vector_distance (
              middle,
              its->n_vertices > 0 ? its->center : sm_skeleton_place (skeleton, joint->node));

          if (distance < least)
            {
              least = distance;
              nearest = joint;
            }
        }

      add_joint (mimic, node, nearest, SM_NO_NODE)->foot = nearest->foot;
    }
}

static gboolean
is_in_arm (const SmMimic *mimic, const SmJoint *joint)
{
  for (; joint; joint = joint->carrier)
    for (gint side = 0; side < SM_N_BODY_SIDES; side++)
      if (joint == sm_mimic_joint (mimic, sm_bone_on_side (SM_BONE_UPPER_ARM, side)))
        return TRUE;

  return FALSE;
}

static void
widen_hull (GArray *hull, SmVector point)
{
  while (hull->len < HULL_SIZE)
    g_array_append_val (hull, point);

  for (gint i = 0; i < HULL_SIZE; i++)
    {
      gint      x = i % HULL_SIDE, y = i / HULL_SIDE % HULL_SIDE, z = i / HULL_SIDE / HULL_SIDE;
      SmVector  way = { x - HULL_REACH, y - HULL_REACH, z - HULL_REACH };
      SmVector *outermost = &g_array_index (hull, SmVector, i);

      if (sm_vector_dot (sm_vector_subtract (point, *outermost), way) > 0)
        *outermost = point;
    }
}

static void
find_hulls (SmMimic *mimic)
{
  const SmSkeleton *skeleton = mimic->stance->skeleton;
  gint              n_vertices = skeleton->model->n_vertices;

  for (gint v = 0; v < n_vertices; v += 1 + n_vertices / MAX_HULL_VERTICES)
    {
      SmJoint *joint = find_joint_above (mimic, skeleton->holders[v]);

      if (joint && ! is_in_arm (mimic, joint))
        widen_hull (joint->hull, sm_vector_subtract (skeleton->rest->positions[v],
                                                     sm_skeleton_place (skeleton, joint->node)));
    }

  for (guint i = 0; i < mimic->joints->len; i++)
    {
      SmJoint *joint = mimic->joints->pdata[i];

      if (joint->hull->len == 0 && joint->foot >= 0)
        g_array_append_vals (joint->hull, &(SmVector) { 0 }, 1);
    }
}

/* The ground is where the soles are at rest, so that the character's own clips agree. */
static void
measure_body (SmMimic *mimic)
{
  const SmStance *stance = mimic->stance;
  SmMatrix        axes = sm_turn_invert (stance->upright);
  SmMatrix        level = stance->on_y ? SM_MATRIX_IDENTITY : stance->upright;
  gfloat          sole = INFINITY, crown = -INFINITY;
  gfloat          ankle =
      MIN (sm_turn_apply (level, stance->ankles[0]).y, sm_turn_apply (level, stance->ankles[1]).y);

  for (guint i = 0; i < mimic->joints->len; i++)
    {
      const SmJoint *joint = mimic->joints->pdata[i];

      for (guint j = 0; j < joint->hull->len; j++)
        {
          SmVector point = sm_vector_add_scaled (sm_stance_place (stance, joint->node),
                                                 g_array_index (joint->hull, SmVector, j), 1);
          gfloat   height = sm_turn_apply (level, point).y;

          crown = MAX (crown, height);
          sole = joint->foot >= 0 ? MIN (sole, height) : sole;
        }
    }

  mimic->height = crown - sole;
  mimic->hip_height = stance->leg_length + ankle - sole;
  mimic->to_world = ! stance->on_y    ? SM_MATRIX_IDENTITY
                    : stance->neutral ? axes
                                      : sm_turn_snap_heading (&axes);
  if (stance->on_y)
    sm_matrix_set_column (&mimic->to_world, 3,
                          (SmVector) { stance->pelvis.x, sole, stance->pelvis.z });
}

SmMimic *
sm_mimic_new (const SmSkeleton *skeleton, const SmActor *actor)
{
  const SmSkeleton *leads = actor->stance->skeleton;
  SmMimic          *mimic = g_new0 (SmMimic, 1);
  SmJoint          *hips, *chest;

  mimic->stance = sm_stance_new (skeleton, NULL);
  mimic->joints = g_ptr_array_new_with_free_func (free_joint);
  mimic->of_node = g_new0 (SmJoint *, skeleton->n_nodes);

  hips = add_roles (mimic, leads, SM_BONE_HIPS, 1, NULL);
  chest = add_chain (mimic, leads, SM_BONE_HIPS, hips);
  add_chain (mimic, leads, SM_BONE_CHEST, chest);
  for (gint side = 0; side < SM_N_BODY_SIDES; side++)
    {
      SmJoint *foot = add_roles (mimic, leads, sm_bone_on_side (SM_BONE_UPPER_LEG, side), 3, hips);

      foot->foot = side;
      add_roles (mimic, leads, sm_bone_on_side (SM_BONE_TOES, side), 1, foot)->foot = side;
      add_fingers (mimic, actor->stance, side,
                   add_roles (mimic, leads, sm_bone_on_side (SM_BONE_SHOULDER, side), 4, chest));
    }

  add_strays (mimic);
  find_hulls (mimic);
  measure_body (mimic);

  /* The hop of an actor with short legs would become a bound, if legs alone set the scale. */
  mimic->leap = MIN (mimic->hip_height, actor->hip_height *
                                            (mimic->hip_height + mimic->stance->torso_length) /
                                            (actor->hip_height + actor->stance->torso_length));

  return mimic;
}

void
sm_mimic_free (SmMimic *mimic)
{
  sm_stance_free (mimic->stance);
  g_ptr_array_unref (mimic->joints);
  g_free (mimic->of_node);
  g_free (mimic);
}
