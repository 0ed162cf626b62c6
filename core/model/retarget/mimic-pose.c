/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Each joint turns away from the T pose as the actor's does. The body is then set on the ground by
 * its own soles or its own back, since its proportions are not the actor's. */

#include "core/model/retarget/mimic.h"

/* As shares of the height of the actor's hips. Over these rises, a foot ceases to count as standing
 * and a trunk as lying, gradually, so that nothing jumps. */
#define LIFT_OFF 0.05f
#define GET_UP   0.15f

/* Likewise: a foot whose ankle is this much above the other bears no weight. Feet that push off
 * were found up to 0.22 above, and those that brush the floor in a walk from 0.3. */
#define TRAILING 0.33f

/* The share of its tilt that a foot may lose. The rest keeps the roll of a step. */
#define MAX_FLATTENING 0.7

/* A standing foot may hover by this share of the character's height, which is half a pixel of a
 * usual sprite. To close the last gap would bend a straight knee by many degrees. */
#define HOVER 0.01f

/* In radians: how far a leg may swing to clear the ground, 17°; the head or the spine, 35°; and how
 * far the hips may tilt, 23°. */
#define MAX_TILT   0.4f
#define MAX_SWING  0.3f
#define MAX_NOD    0.6f
#define PROP_STEPS 4

/* The sine of a torso's slope, 20°, up to which it lies. At twice that it does not at all. */
#define LEVEL_TORSO 0.35f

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
raise_foot (const SmMimic *mimic, gint side, gfloat rise)
{
  SmJoint *thigh = sm_mimic_joint (mimic, sm_bone_on_side (SM_BONE_UPPER_LEG, side));
  SmJoint *shin = sm_mimic_joint (mimic, sm_bone_on_side (SM_BONE_LOWER_LEG, side));
  SmVector ankle = mimic->stance->ankles[side];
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

/* Without knees, the hips tilt under the body until the @high side is lower by @drop. */
static void
tilt_hips (const SmMimic *mimic, gint high, gfloat drop)
{
  SmVector across = sm_vector_subtract (
      sm_mimic_joint (mimic, sm_bone_on_side (SM_BONE_UPPER_LEG, high))->place,
      sm_mimic_joint (mimic, sm_bone_on_side (SM_BONE_UPPER_LEG, ! high))->place);

  add_turn (sm_mimic_joint (mimic, SM_BONE_HIPS),
            sm_turn_about (sm_vector_cross (SM_AXIS_Y, across),
                           fminf (MAX_TILT, drop / sm_vector_length (across))));
}

static gboolean
is_carried_by (const SmJoint *joint, const SmJoint *top)
{
  while (joint && joint != top)
    joint = joint->carrier;

  return joint != NULL;
}

static void
turn_branch (const SmMimic *mimic, const SmJoint *top, SmMatrix turn, SmVector pelvis)
{
  for (guint i = 0; i < mimic->joints->len; i++)
    if (is_carried_by (mimic->joints->pdata[i], top))
      add_turn (mimic->joints->pdata[i], turn);
  place_joints (mimic, pelvis);
}

/* A large foot that is tilted reaches far down. Levels it until it has come up by about @rise. */
static void
flatten_foot (const SmMimic *mimic, gint side, gfloat rise, SmVector pelvis)
{
  const SmJoint *foot = sm_mimic_joint (mimic, sm_bone_on_side (SM_BONE_FOOT, side));
  gfloat         before = measure_bottom (mimic, side), gain;
  SmMatrix       level, from_t;

  if (! foot)
    return;

  from_t = sm_turn_after (foot->turn, sm_turn_invert (mimic->stance->to_t[foot->node]));
  level = sm_turn_mix (SM_MATRIX_IDENTITY,
                       sm_turn_between (sm_matrix_column (&from_t, 1), SM_AXIS_Y), MAX_FLATTENING);
  turn_branch (mimic, foot, level, pelvis);
  gain = measure_bottom (mimic, side) - before;

  /* It keeps as much of that turn as it needs, and none where it hardly helps. */
  turn_branch (mimic, foot,
               sm_turn_mix (sm_turn_invert (level), SM_MATRIX_IDENTITY,
                            gain > rise ? rise / gain : fmaxf (0, gain / rise)),
               pelvis);
}

/* From 1 for a foot that bears weight to 0 for one in the air, or one that only trails its toes. */
static gfloat
measure_standing (const SmActor *actor, gint side)
{
  gfloat lead = (sm_actor_get_limb (actor, SM_BONE_UPPER_LEG, side).y -
                 sm_actor_get_limb (actor, SM_BONE_UPPER_LEG, ! side).y) /
                actor->hip_height;

  return fmaxf (0,
                fminf (1 - actor->foot_rises[side] / LIFT_OFF, (TRAILING - lead) / LIFT_OFF / 2));
}

/* With other proportions, a foot that should stand may be higher than the other. The legs share the
 * gap, and one that cannot stretch leaves its share to the other. */
static void
level_feet (const SmMimic *mimic, const SmActor *actor, SmVector pelvis, gfloat upright)
{
  gfloat gap = measure_bottom (mimic, SM_BODY_RIGHT) - measure_bottom (mimic, SM_BODY_LEFT);
  gint   high = gap > 0 ? SM_BODY_RIGHT : SM_BODY_LEFT;
  gfloat excess = (fabsf (gap) - HOVER * mimic->height) * upright * measure_standing (actor, high);
  gfloat goal = fabsf (gap) - excess;

  if (! (excess > 0))
    return;

  if (sm_mimic_joint (mimic, SM_BONE_LOWER_LEG) &&
      sm_mimic_joint (mimic, sm_bone_on_side (SM_BONE_LOWER_LEG, SM_BODY_RIGHT)))
    {
      flatten_foot (mimic, ! high, excess, pelvis);
      raise_foot (mimic, high,
                  fminf (0, goal - measure_bottom (mimic, high) + measure_bottom (mimic, ! high)) /
                      2);
      place_joints (mimic, pelvis);
      raise_foot (mimic, ! high,
                  fmaxf (0, measure_bottom (mimic, high) - measure_bottom (mimic, ! high) - goal));
    }
  else
    {
      tilt_hips (mimic, high, excess);
    }

  place_joints (mimic, pelvis);
}

/* The lowest point of what @top carries. With no @top, that of the trunk without head and legs. */
static SmVector
find_lowest (const SmMimic *mimic, const SmJoint *top)
{
  SmVector lowest = { 0, INFINITY, 0 };

  for (guint i = 0; i < mimic->joints->len; i++)
    {
      const SmJoint *joint = mimic->joints->pdata[i];
      gboolean       counts =
          top ? is_carried_by (joint, top) &&
                    (joint->foot >= 0 || top == sm_mimic_joint (mimic, SM_BONE_HEAD))
                    : is_carried_by (sm_mimic_joint (mimic, SM_BONE_CHEST), joint) || ! joint->carrier;

      for (guint j = 0; j < joint->hull->len && counts; j++)
        {
          SmVector point = sm_vector_add_scaled (
              joint->place, sm_turn_apply (joint->turn, g_array_index (joint->hull, SmVector, j)),
              1);

          lowest = point.y < lowest.y ? point : lowest;
        }
    }

  return lowest;
}

/* Turns all that @hinge carries, until the head or the leg at @top is no lower than the @back. Arms
 * go on pointing as they do. */
static void
prop_up (const SmMimic *mimic,
         const SmJoint *top,
         const SmJoint *hinge,
         SmVector       pelvis,
         gfloat         back,
         gfloat         most)
{
  for (gint step = 0; step < PROP_STEPS && top && hinge; step++)
    {
      SmVector lowest = find_lowest (mimic, top), lever = sm_vector_subtract (lowest, hinge->place);
      SmMatrix turn;

      if (lowest.y >= back)
        return;

      turn =
          sm_turn_about (sm_vector_cross (lever, SM_AXIS_Y),
                         fminf (most / PROP_STEPS, (back - lowest.y) / hypotf (lever.x, lever.z)));
      turn_branch (mimic, hinge, turn, pelvis);
      for (gint side = 0; side < SM_N_BODY_SIDES; side++)
        {
          const SmJoint *arm = sm_mimic_joint (mimic, sm_bone_on_side (SM_BONE_UPPER_ARM, side));

          if (is_carried_by (arm, hinge))
            turn_branch (mimic, arm, sm_turn_invert (turn), pelvis);
        }
    }
}

/* A body that lies rests on its trunk. It would otherwise hang between a large head and its heels.
 */
static void
lie_down (const SmMimic *mimic, const SmActor *actor, SmVector pelvis)
{
  gfloat lying = fmaxf (0, 1 - actor->hip_rise / GET_UP) *
                 fmaxf (0, fminf (1, 2 - fabsf (sm_actor_get_torso (actor).y) / LEVEL_TORSO));
  const SmJoint *head = sm_mimic_joint (mimic, SM_BONE_HEAD),
                *spine = sm_mimic_joint (mimic, SM_BONE_SPINE);
  gfloat back;

  if (lying == 0)
    return;

  back = find_lowest (mimic, NULL).y;
  if (! isfinite (back))
    return;

  prop_up (mimic, head, head, pelvis, back, lying * MAX_NOD);
  prop_up (mimic, head, spine ? spine : sm_mimic_joint (mimic, SM_BONE_CHEST), pelvis, back,
           lying * MAX_NOD);
  for (gint side = 0; side < SM_N_BODY_SIDES; side++)
    {
      const SmJoint *leg = sm_mimic_joint (mimic, sm_bone_on_side (SM_BONE_UPPER_LEG, side));

      prop_up (mimic, leg, leg, pelvis, back, lying * MAX_SWING);
    }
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
  lie_down (mimic, actor, pelvis);

  on_feet = foot_rise * mimic->leap -
            MIN (measure_bottom (mimic, SM_BODY_LEFT), measure_bottom (mimic, SM_BODY_RIGHT));
  on_trunk = MIN (foot_rise, actor->trunk_rise) * mimic->leap - measure_bottom (mimic, -1);
  pelvis.y += upright * on_feet + (1 - upright) * on_trunk;
  place_joints (mimic, pelvis);
}
