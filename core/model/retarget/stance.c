/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/retarget/stance.h"

#include "core/model/retarget/words.h"

/* A pose is neutral if each joint is within this share of the leg's length of the mirror image of
 * its twin. Rest poses were found within 0.02, and frames of a walk or an idle beyond 0.15. */
#define MAX_ASYMMETRY 0.08f

/* Cosines of angles. */
#define UPRIGHT      0.8f  /* 37°: the most that a standing torso, or a leg, is off the vertical */
#define CLEARLY_BENT 0.9f  /* 26°: from here on, a limb's bend shows how it is twisted */
#define FLAT_FOOTED  0.96f /* 16°: a leg that is spread further takes its foot along */
#define SAME_WAY     0.7f  /* 46°: between the axis of a last bone and the middle of its vertices */

/* A bone that looks less than this far toward +z is taken to face another axis on purpose. A
 * fighter's hips are turned by up to 60°. */
#define FACES_FRONT 0.35f

SmVector
sm_skeleton_between (const SmSkeleton *skeleton, const SmMatrix *worlds, SmBoneRole left)
{
  return sm_vector_mix (
      sm_matrix_column (&worlds[skeleton->bones[left]], 3),
      sm_matrix_column (&worlds[sm_skeleton_bone (skeleton, left, SM_BODY_RIGHT)], 3), 0.5f);
}

static SmVector
find_left (const SmSkeleton *skeleton, const SmMatrix *worlds, SmBoneRole left)
{
  return sm_vector_subtract (sm_matrix_column (&worlds[skeleton->bones[left]], 3),
                             sm_skeleton_between (skeleton, worlds, left));
}

SmMatrix
sm_skeleton_find_axes (const SmSkeleton *skeleton, const SmMatrix *worlds)
{
  return sm_turn_to_axes (
      find_left (skeleton, worlds, SM_BONE_UPPER_LEG),
      sm_vector_subtract (sm_skeleton_between (skeleton, worlds, SM_BONE_UPPER_ARM),
                          sm_skeleton_between (skeleton, worlds, SM_BONE_UPPER_LEG)));
}

SmMatrix
sm_turn_snap_heading (const SmMatrix *axes)
{
  SmVector left = sm_vector_normalize ((SmVector) { axes->m[0][0], 0, axes->m[2][0] });

  return sm_turn_to_axes (left.x > FACES_FRONT ? SM_AXIS_X : sm_vector_snap_to_axis (left),
                          SM_AXIS_Y);
}

gint
sm_skeleton_last_bone (const SmSkeleton *skeleton, SmBoneRole upper)
{
  const gint *bones = skeleton->bones + upper;

  return bones[2] != SM_NO_NODE ? bones[2] : bones[1] != SM_NO_NODE ? bones[1] : bones[0];
}

static SmVector
find_step (const SmStance *stance, gint from, gint to)
{
  return sm_vector_subtract (sm_stance_place (stance, to), sm_stance_place (stance, from));
}

/* A direction in the axes of one node, as it is in the axes of another. */
static SmVector
carry_over (const SmStance *stance, SmVector direction, gint from, gint to)
{
  SmMatrix inverse = sm_turn_invert (sm_turn_of (&stance->worlds[from]));

  return sm_turn_apply (sm_turn_after (sm_turn_of (&stance->worlds[to]), inverse), direction);
}

/* From the start of the bone @node to its end, or zero if nothing shows that. The bone @before it
 * may be SM_NO_NODE. Bones mostly run along the same one of their own axes, which is exact, where
 * the middle of the vertices is drawn aside by a sleeve or a shield. */
static SmVector
find_reach (const SmStance *stance, gint node, gint before)
{
  const SmNodeFacts *facts = stance->skeleton->facts;
  SmVector           reach = { 0 }, along;
  gint               count = 0;

  for (gint child = facts[node].first_child; child != SM_NO_NODE; child = facts[child].next_sibling)
    if (! facts[child].is_mesh)
      reach = sm_vector_mix (reach, find_step (stance, node, child), 1.0f / ++count);
  if (count == 0 && facts[node].n_vertices > 0)
    reach = sm_vector_scale (
        sm_vector_subtract (facts[node].center, sm_stance_place (stance, node)), 2);
  if (before == SM_NO_NODE)
    return reach;

  along = carry_over (stance, find_step (stance, before, node), before, node);
  if (sm_vector_length (reach) == 0)
    return along;

  return sm_vector_cosine (along, reach) > SAME_WAY
             ? sm_vector_scale (along, sm_vector_dot (along, reach) / sm_vector_dot (along, along))
             : reach;
}

/* @usual is the way that a limb of one bone is taken to point, if nothing shows it, or if its
 * vertices lie within an angle of that @cosine. */
static SmVector
find_end (const SmStance *stance, SmBoneRole upper, SmVector usual, gfloat cosine)
{
  const gint *bones = stance->skeleton->bones + upper;
  gint        last = sm_skeleton_last_bone (stance->skeleton, upper);
  SmVector    reach;

  if (last == bones[2])
    return sm_stance_place (stance, last);

  reach = find_reach (stance, last, last == bones[0] ? SM_NO_NODE : bones[0]);
  if (sm_vector_length (reach) == 0)
    reach = usual;
  else if (last == bones[0] && sm_vector_cosine (reach, usual) > cosine)
    reach = sm_vector_scale (usual, sm_vector_dot (usual, reach) / sm_vector_dot (usual, usual));

  return sm_vector_add_scaled (sm_stance_place (stance, last), reach, 1);
}

static void
measure_limbs (SmStance *stance, const SmMatrix *axes)
{
  const SmSkeleton *skeleton = stance->skeleton;
  SmVector          up = sm_vector_snap_to_axis (sm_matrix_column (axes, 1));
  SmVector          chest = sm_skeleton_between (skeleton, stance->worlds, SM_BONE_UPPER_ARM);
  gfloat            torso = sm_vector_distance (stance->pelvis, chest);
  gfloat            rise = sm_vector_dot (stance->pelvis, up);

  stance->torso_length = torso;
  stance->shoulder_width =
      2 * sm_vector_length (find_left (skeleton, stance->worlds, SM_BONE_UPPER_ARM));
  for (gint side = 0; side < SM_N_BODY_SIDES; side++)
    {
      SmBoneRole leg = sm_bone_on_side (SM_BONE_UPPER_LEG, side);
      SmVector   hip = sm_stance_place (stance, skeleton->bones[leg]);
      SmVector   knee = skeleton->bones[leg + 1] == SM_NO_NODE
                            ? hip
                            : sm_stance_place (stance, skeleton->bones[leg + 1]);

      stance->wrists[side] = find_end (
          stance, sm_bone_on_side (SM_BONE_UPPER_ARM, side),
          sm_vector_scale (sm_matrix_column (axes, 0), side ? -torso : torso), FLAT_FOOTED);
      stance->ankles[side] =
          find_end (stance, leg, sm_vector_scale (up, -MAX (rise, torso)), SAME_WAY);
      stance->leg_length +=
          (sm_vector_distance (hip, knee) + sm_vector_distance (knee, stance->ankles[side])) / 2;
    }
}

static gboolean
is_mirrored (const SmStance *stance, SmVector left, SmVector right)
{
  SmVector a = sm_turn_apply (stance->upright, sm_vector_subtract (left, stance->pelvis));
  SmVector b = sm_turn_apply (stance->upright, sm_vector_subtract (right, stance->pelvis));

  return sm_vector_distance (a, (SmVector) { -b.x, b.y, b.z }) < MAX_ASYMMETRY * stance->leg_length;
}

/* A neutral pose is upright as it is, whatever the curve of its spine. */
static void
find_upright (SmStance *stance, const SmMatrix *axes)
{
  SmVector up = sm_vector_snap_to_axis (sm_matrix_column (axes, 1));
  SmVector legs = sm_vector_subtract (stance->pelvis,
                                      sm_vector_mix (stance->ankles[0], stance->ankles[1], 0.5f));

  stance->on_y = up.y > 0;
  stance->upright = sm_turn_invert (sm_turn_to_axes (sm_matrix_column (axes, 0), up));
  stance->neutral = sm_vector_cosine (up, sm_matrix_column (axes, 1)) > UPRIGHT &&
                    sm_vector_cosine (up, legs) > UPRIGHT &&
                    is_mirrored (stance, stance->ankles[0], stance->ankles[1]) &&
                    is_mirrored (stance, stance->wrists[0], stance->wrists[1]);
  if (! stance->neutral)
    stance->upright = sm_turn_invert (*axes);
}

static void
set_turn (SmStance *stance, gint top, SmMatrix turn)
{
  for (gint node = top; node != SM_NO_NODE && node < stance->skeleton->n_nodes; node++)
    if (sm_skeleton_is_below (stance->skeleton, node, top))
      stance->to_t[node] = turn;
}

/* Adds to @turn the least that takes @direction to @goal. */
static SmMatrix
aim (SmMatrix turn, SmVector direction, SmVector goal)
{
  return sm_turn_after (sm_turn_between (sm_turn_apply (turn, direction), goal), turn);
}

/* Adds to @turn a twist about @axis, which takes @direction toward @goal. */
static SmMatrix
twist (SmMatrix turn, SmVector axis, SmVector direction, SmVector goal)
{
  SmVector turned = sm_turn_apply (turn, direction);

  return sm_turn_after (
      sm_turn_about (axis, atan2 (sm_vector_dot (sm_vector_cross (turned, goal), axis),
                                  sm_vector_dot (turned, goal))),
      turn);
}

/* Lays a limb along @goal, so that it would bend toward @bend. Returns the turn of its end. */
static SmMatrix
straighten_limb (SmStance *stance, SmBoneRole role, SmVector end, SmVector goal, SmVector bend)
{
  const gint *bones = stance->skeleton->bones + role;
  SmVector    joint = bones[1] == SM_NO_NODE ? end : sm_stance_place (stance, bones[1]);
  SmVector    upper = sm_vector_subtract (joint, sm_stance_place (stance, bones[0]));
  SmVector    lower = sm_vector_subtract (end, joint);
  SmMatrix    turn = aim (stance->to_t[bones[0]], upper, goal);

  if (bones[1] != SM_NO_NODE && sm_vector_cosine (upper, lower) < CLEARLY_BENT)
    turn = twist (turn, goal, lower, bend);
  set_turn (stance, bones[0], turn);

  turn = aim (turn, lower, goal);
  set_turn (stance, bones[1], turn);
  set_turn (stance, bones[2], turn);

  return turn;
}

/* Of a finger with more joints than we count, the first is in the palm. */
static void
find_fingers (SmStance *stance, gint side)
{
  const SmSkeleton *skeleton = stance->skeleton;
  gint hand = sm_skeleton_last_bone (skeleton, sm_bone_on_side (SM_BONE_UPPER_ARM, side));
  gint counts[SM_N_FINGERS] = { 0 };

  for (gint finger = 0; finger < SM_N_FINGERS; finger++)
    for (gint joint = 0; joint < SM_N_FINGER_JOINTS; joint++)
      stance->fingers[side][finger][joint] = SM_NO_NODE;

  for (gint node = hand + 1; node < skeleton->n_nodes; node++)
    if (sm_skeleton_is_below (skeleton, node, hand) && skeleton->facts[node].matters &&
        ! skeleton->facts[node].is_mesh)
      {
        const SmNode *its = sm_rig_node (skeleton->model->rig, node);
        gint          finger =
            (gint) sm_bone_name_read (its->role ? its->role : its->name).word - SM_WORD_THUMB;

        if (finger >= 0 && counts[finger] < SM_N_FINGER_JOINTS &&
            (counts[finger] == 0 ||
             its->parent == stance->fingers[side][finger][counts[finger] - 1]))
          stance->fingers[side][finger][counts[finger]++] = node;
      }
}

/* The knuckles show how a hand is bent and twisted. Without them it goes with its forearm. */
static void
straighten_hand (SmStance *stance, gint side, SmMatrix turn, SmVector out)
{
  gint hand = sm_skeleton_bone (stance->skeleton, SM_BONE_HAND, side);
  gint index = stance->fingers[side][1][0], last = stance->fingers[side][SM_N_FINGERS - 1][0];

  if (hand != SM_NO_NODE && index != SM_NO_NODE && last != SM_NO_NODE)
    {
      turn = aim (
          turn,
          sm_vector_mix (find_step (stance, hand, index), find_step (stance, hand, last), 0.5f),
          out);
      set_turn (stance, hand, twist (turn, out, find_step (stance, last, index), SM_AXIS_Z));
    }

  for (gint finger = 1; finger < SM_N_FINGERS; finger++)
    {
      const gint *joints = stance->fingers[side][finger];

      for (gint i = 0; i + 1 < SM_N_FINGER_JOINTS && joints[i + 1] != SM_NO_NODE; i++)
        set_turn (stance, joints[i],
                  aim (stance->to_t[joints[i]], find_step (stance, joints[i], joints[i + 1]), out));
    }
}

static void
straighten_side (SmStance *stance, gint side)
{
  const SmSkeleton *skeleton = stance->skeleton;
  SmBoneRole        leg = sm_bone_on_side (SM_BONE_UPPER_LEG, side);
  SmVector          out = sm_vector_scale (SM_AXIS_X, side == SM_BODY_LEFT ? 1 : -1);
  SmVector          rise =
      sm_vector_subtract (sm_stance_place (stance, skeleton->bones[leg]), stance->ankles[side]);
  SmMatrix wrist = straighten_limb (stance, sm_bone_on_side (SM_BONE_UPPER_ARM, side),
                                    stance->wrists[side], out, SM_AXIS_Z);

  find_fingers (stance, side);
  straighten_hand (stance, side, wrist, out);

  straighten_limb (stance, leg, stance->ankles[side], sm_vector_scale (SM_AXIS_Y, -1),
                   sm_vector_scale (SM_AXIS_Z, -1));
  if (stance->neutral && (skeleton->rest || sm_vector_cosine (sm_turn_apply (stance->upright, rise),
                                                              SM_AXIS_Y) > FLAT_FOOTED))
    set_turn (stance, skeleton->bones[leg + 2], stance->upright);
}

gboolean
sm_skeleton_is_neutral (const SmSkeleton *skeleton, const SmMatrix *worlds)
{
  g_autoptr (SmStance) stance = sm_stance_new (skeleton, worlds);

  return stance->neutral;
}

SmStance *
sm_stance_new (const SmSkeleton *skeleton, const SmMatrix *worlds)
{
  SmStance *stance = g_new0 (SmStance, 1);
  SmMatrix  axes;

  stance->skeleton = skeleton;
  stance->worlds =
      g_memdup2 (worlds ? worlds : skeleton->worlds, skeleton->n_nodes * sizeof (SmMatrix));
  stance->to_t = g_new (SmMatrix, skeleton->n_nodes);
  stance->pelvis = sm_skeleton_between (skeleton, stance->worlds, SM_BONE_UPPER_LEG);

  axes = sm_skeleton_find_axes (skeleton, stance->worlds);
  measure_limbs (stance, &axes);
  find_upright (stance, &axes);
  for (gint node = 0; node < skeleton->n_nodes; node++)
    stance->to_t[node] = stance->upright;

  if (! stance->neutral && ! sm_skeleton_is_below (skeleton, skeleton->bones[SM_BONE_UPPER_LEG],
                                                   skeleton->bones[SM_BONE_CHEST]))
    set_turn (stance, skeleton->bones[SM_BONE_CHEST],
              twist (stance->upright, SM_AXIS_Y,
                     find_left (skeleton, stance->worlds, SM_BONE_UPPER_ARM), SM_AXIS_X));
  for (gint side = 0; side < SM_N_BODY_SIDES; side++)
    straighten_side (stance, side);

  return stance;
}

void
sm_stance_free (SmStance *stance)
{
  g_free (stance->worlds);
  g_free (stance->to_t);
  g_free (stance);
}
