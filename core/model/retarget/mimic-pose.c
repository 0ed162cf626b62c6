/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Each joint turns away from the T pose as the actor's does. The body is then set on the ground by
 * its own soles or its own back, since its proportions are not the actor's. */

#include "core/model/retarget/mimic.h"

/* As shares of the height of the actor's hips. Over these rises, a foot ceases to count as standing
 * and a trunk as lying, gradually, so that nothing jumps. */
#define LIFT_OFF 0.05f
#define GET_UP   0.15f

/* A standing foot may hover by this share of the character's height, which is half a pixel of a
 * usual sprite. To close the last gap would bend a straight knee by many degrees. */
#define HOVER 0.01f

/* In radians, 15°: how far a leg without a knee may swing to meet the ground. */
#define MAX_SWING 0.26f

static SmVector
find_offset (const SmMimic *mimic, const SmJoint *joint, SmVector point)
{
  return sm_turn_apply (joint->turn,
                        sm_vector_subtract (point, sm_stance_place (mimic->stance, joint->node)));
}

static void
add_turn (SmJoint *joint, SmMatrix turn)
{
  joint->turn = sm_turn_after (turn, joint->turn);
}

static void
turn_joint (const SmMimic *mimic, SmJoint *joint, const SmActor *actor)
{
  SmMatrix turn = sm_actor_get_turn (actor, joint->leads[0]);

  if (joint->mix > 0)
    turn = sm_turn_mix (turn, sm_actor_get_turn (actor, joint->leads[1]), joint->mix);

  joint->turn = sm_turn_after (turn, mimic->stance->to_t[joint->node]);
}

/* A limb of one bone points from the actor's shoulder to its hand, or from its hip to its foot. An
 * arm without a hand twists as the actor's hand does, for the sake of what it holds. */
static void
make_up_for_joints (const SmMimic *mimic, const SmActor *actor, SmBoneRole upper, gint side)
{
  const SmStance *stance = mimic->stance;
  SmBoneRole      role = sm_bone_on_side (upper, side);
  SmJoint        *lower = sm_mimic_joint (mimic, role + 1),
          *last = lower ? lower : sm_mimic_joint (mimic, role);
  SmVector end = upper == SM_BONE_UPPER_ARM ? stance->wrists[side] : stance->ankles[side];
  SmVector goal = lower ? find_offset (mimic, lower, end) : sm_actor_get_limb (actor, upper, side);
  gint     hand = actor->stance->skeleton->bones[role + 2];

  if (upper == SM_BONE_UPPER_ARM && ! sm_mimic_joint (mimic, role + 2) && hand != SM_NO_NODE)
    last->turn = sm_turn_after (sm_actor_get_turn (actor, hand), stance->to_t[last->node]);

  add_turn (last, sm_turn_between (find_offset (mimic, last, end), goal));
}

/* A spine of one bone leans as the actor's whole spine does, and not as its top. */
static void
make_up_for_spine (const SmMimic *mimic, const SmActor *actor)
{
  const SmStance *own = mimic->stance, *other = actor->stance;
  SmJoint        *chest = sm_mimic_joint (mimic, SM_BONE_CHEST);
  SmMatrix        axes = sm_skeleton_find_axes (other->skeleton, other->worlds);
  SmVector        at_rest = sm_turn_apply (other->upright, sm_matrix_column (&axes, 1));

  if (chest && ! sm_mimic_joint (mimic, SM_BONE_SPINE))
    add_turn (chest, sm_turn_between (
                         sm_turn_apply (
                             sm_turn_after (chest->turn, sm_turn_invert (own->to_t[chest->node])),
                             at_rest),
                         sm_actor_get_torso (actor)));
}

/* Hangs each joint on its carrier, with the pelvis at @pelvis. */
static void
place_joints (const SmMimic *mimic, SmVector pelvis)
{
  for (guint i = 0; i < mimic->joints->len; i++)
    {
      SmJoint       *joint = mimic->joints->pdata[i];
      const SmJoint *carrier = joint->carrier;

      if (joint->leads[0] == SM_NO_NODE && carrier)
        joint->turn = carrier->turn;

      joint->place =
          carrier
              ? sm_vector_add_scaled (
                    carrier->place,
                    find_offset (mimic, carrier, sm_stance_place (mimic->stance, joint->node)), 1)
              : sm_vector_subtract (pelvis, find_offset (mimic, joint, mimic->stance->pelvis));
    }
}

/* The height of the lowest point of one @foot, or of the whole body for -1. */
static gfloat
measure_bottom (const SmMimic *mimic, gint foot)
{
  gfloat lowest = INFINITY;

  for (guint i = 0; i < mimic->joints->len; i++)
    {
      const SmJoint *joint = mimic->joints->pdata[i];
      SmVector       up = { joint->turn.m[1][0], joint->turn.m[1][1], joint->turn.m[1][2] };

      for (guint j = 0; j < joint->hull->len && (foot < 0 || joint->foot == foot); j++)
        lowest = MIN (lowest, joint->place.y +
                                  sm_vector_dot (up, g_array_index (joint->hull, SmVector, j)));
    }

  return lowest;
}

/* The angle of a triangle between the sides @a and @b. */
static gfloat
find_angle (gfloat a, gfloat b, gfloat opposite)
{
  return acosf (fmaxf (-1, fminf (1, (a * a + b * b - opposite * opposite) / (2 * a * b))));
}

/* Bends or stretches the knee so that the ankle comes up by @rise, as far as the leg reaches. */
static void
bend_leg (const SmMimic *mimic, SmJoint *thigh, SmJoint *shin, SmVector ankle, gfloat rise)
{
  SmVector upper = sm_vector_subtract (shin->place, thigh->place),
           lower = find_offset (mimic, shin, ankle);
  SmVector whole = sm_vector_add_scaled (upper, lower, 1),
           goal = sm_vector_add_scaled (whole, SM_AXIS_Y, rise);
  SmVector hinge = sm_turn_apply (
      sm_turn_after (thigh->turn, sm_turn_invert (mimic->stance->to_t[thigh->node])), SM_AXIS_X);
  gfloat   a = sm_vector_length (upper), b = sm_vector_length (lower);
  SmMatrix bend = sm_turn_about (hinge, find_angle (a, b, sm_vector_length (whole)) -
                                            find_angle (a, b, sm_vector_length (goal)));
  SmMatrix swing =
      sm_turn_between (sm_vector_add_scaled (upper, sm_turn_apply (bend, lower), 1), goal);

  add_turn (thigh, swing);
  add_turn (shin, sm_turn_after (swing, bend));
}

/* A leg of one bone can only swing toward the vertical, to bring its foot down by @drop. */
static void
swing_leg (const SmMimic *mimic, SmJoint *leg, SmVector ankle, gfloat drop)
{
  SmVector whole = find_offset (mimic, leg, ankle);
  gfloat   length = sm_vector_length (whole);
  gfloat   angle = acosf (fmaxf (-1, fminf (1, -whole.y / length))) -
                 acosf (fmaxf (-1, fminf (1, (drop - whole.y) / length)));

  add_turn (leg, sm_turn_about (sm_vector_cross (SM_AXIS_Y, whole),
                                fmaxf (-MAX_SWING, fminf (angle, MAX_SWING))));
}

static void
raise_foot (const SmMimic *mimic, gint side, gfloat rise)
{
  SmBoneRole role = sm_bone_on_side (SM_BONE_UPPER_LEG, side);
  SmJoint   *thigh = sm_mimic_joint (mimic, role), *shin = sm_mimic_joint (mimic, role + 1);

  if (shin)
    bend_leg (mimic, thigh, shin, mimic->stance->ankles[side], rise);
  else
    swing_leg (mimic, thigh, mimic->stance->ankles[side], -rise);
}

/* Where both feet stand, other proportions leave one in the air. The legs share the gap, and one
 * that cannot stretch leaves its share to the other. */
static void
level_feet (const SmMimic *mimic, const SmActor *actor, SmVector pelvis, gfloat upright)
{
  gfloat gaps[SM_N_BODY_SIDES], excess, before;
  gint   high;

  for (gint side = 0; side < SM_N_BODY_SIDES; side++)
    gaps[side] = measure_bottom (mimic, side) - actor->foot_rises[side] * mimic->hip_height;

  high = gaps[SM_BODY_RIGHT] > gaps[SM_BODY_LEFT];
  excess = (gaps[high] - gaps[! high] - HOVER * mimic->height) * upright *
           fmaxf (0, 1 - MAX (actor->foot_rises[0], actor->foot_rises[1]) / LIFT_OFF);
  if (! (excess > 0))
    return;

  before = measure_bottom (mimic, high);
  raise_foot (mimic, high, -excess / 2);
  place_joints (mimic, pelvis);
  raise_foot (mimic, ! high, excess - (before - measure_bottom (mimic, high)));
  place_joints (mimic, pelvis);
}

void
sm_mimic_pose (SmMimic *mimic, const SmActor *actor)
{
  SmVector pelvis = sm_vector_scale (actor->travel, mimic->hip_height);
  gfloat   upright = fminf (1, actor->trunk_rise / GET_UP);
  gfloat   foot_rise = MIN (actor->foot_rises[0], actor->foot_rises[1]);
  gfloat   on_feet, on_trunk;

  for (guint i = 0; i < mimic->joints->len; i++)
    if (((SmJoint *) mimic->joints->pdata[i])->leads[0] != SM_NO_NODE)
      turn_joint (mimic, mimic->joints->pdata[i], actor);

  make_up_for_spine (mimic, actor);
  for (gint side = 0; side < SM_N_BODY_SIDES; side++)
    {
      make_up_for_joints (mimic, actor, SM_BONE_UPPER_ARM, side);
      make_up_for_joints (mimic, actor, SM_BONE_UPPER_LEG, side);
    }

  place_joints (mimic, pelvis);
  level_feet (mimic, actor, pelvis, upright);

  on_feet = foot_rise * mimic->hip_height -
            MIN (measure_bottom (mimic, SM_BODY_LEFT), measure_bottom (mimic, SM_BODY_RIGHT));
  on_trunk = MIN (foot_rise, actor->trunk_rise) * mimic->hip_height - measure_bottom (mimic, -1);
  pelvis.y += upright * on_feet + (1 - upright) * on_trunk;
  place_joints (mimic, pelvis);
}
