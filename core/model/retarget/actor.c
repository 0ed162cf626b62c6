/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/retarget/actor.h"

#include "core/base/numbers.h"

/* The clips that show the pose in which a skeleton was built. */
#define NEUTRAL_CLIP "(^|[^a-z])(t|a|bind|rest)[ _-]?pose"

/* As shares of a leg's length. An actor has no mesh, so its sole is a guess from its bones. */
#define USUAL_ANKLE 0.1f  /* the height of the ankle, where the saved pose does not show it */
#define MAX_ANKLE   0.5f  /* a skeleton whose ankles are higher does not stand on the origin */
#define USUAL_BALL  0.17f /* from the ankle forward to the toes, where they have no bone */

/* How far the heel reaches behind the ankle, and the toes beyond their joint. They are shares of
 * the ankle's height, which grows with the boot. Toes were found to reach 0.9 and 1.3. */
#define HEEL 0.8f
#define TOES 1.3f

/* A foot that is less than this share of the hips' height off the floor stands. It covers the
 * error of the guessed sole, as found in the walks of two makers. */
#define STANDING 0.05f

/* How far the flesh reaches from the bones of the trunk, as a share of the width of the shoulders.
 * It errs on the large side, which only lets a falling body touch down a little early. */
#define TRUNK_RADIUS 0.75f

/* Where the floor is not known, the feet are below it in this share of these many moments. */
#define FLOOR_SHARE   0.15
#define FLOOR_SAMPLES 200

static SmVector
get_place (const SmActor *actor, gint node)
{
  return sm_turn_apply (actor->to_body, sm_matrix_column (&actor->worlds[node], 3));
}

SmMatrix
sm_actor_get_turn (const SmActor *actor, gint node)
{
  SmMatrix in_t =
      sm_turn_after (actor->stance->to_t[node], sm_turn_of (&actor->stance->worlds[node]));

  return sm_turn_after (sm_turn_after (actor->to_body, sm_turn_of (&actor->worlds[node])),
                        sm_turn_invert (in_t));
}

/* Where a @point of the saved pose is now, if it moves with @node. */
static SmVector
follow (const SmActor *actor, gint node, SmVector point)
{
  SmVector offset = sm_turn_apply (
      actor->stance->to_t[node], sm_vector_subtract (point, sm_stance_place (actor->stance, node)));

  return sm_vector_add_scaled (get_place (actor, node),
                               sm_turn_apply (sm_actor_get_turn (actor, node), offset), 1);
}

SmVector
sm_actor_get_limb (const SmActor *actor, SmBoneRole upper, SmBodySide side)
{
  const SmStance *stance = actor->stance;
  SmBoneRole      role = sm_bone_on_side (upper, side);
  SmVector        end = upper == SM_BONE_UPPER_ARM ? stance->wrists[side] : stance->ankles[side];

  return sm_vector_subtract (follow (actor, sm_skeleton_last_bone (stance->skeleton, role), end),
                             get_place (actor, stance->skeleton->bones[role]));
}

SmVector
sm_actor_get_torso (const SmActor *actor)
{
  SmMatrix axes = sm_skeleton_find_axes (actor->stance->skeleton, actor->worlds);

  return sm_turn_apply (actor->to_body, sm_matrix_column (&axes, 1));
}

/* The height of the lowest of the heel, the ball and the tip of the toes. */
static gfloat
measure_sole (const SmActor *actor, gint side)
{
  const SmStance *stance = actor->stance;
  gint foot = sm_skeleton_last_bone (stance->skeleton, sm_bone_on_side (SM_BONE_UPPER_LEG, side));
  gint toes = sm_skeleton_bone (stance->skeleton, SM_BONE_TOES, side);
  SmMatrix turn = sm_actor_get_turn (actor, foot);
  gfloat   ankle = follow (actor, foot, stance->ankles[side]).y,
         length = USUAL_BALL * stance->leg_length;
  gfloat heel, ball, tip;

  if (toes != SM_NO_NODE)
    length = sm_turn_apply (stance->to_t[foot], sm_vector_subtract (sm_stance_place (stance, toes),
                                                                    stance->ankles[side]))
                 .z;

  heel = ankle +
         sm_turn_apply (turn, (SmVector) { 0, -actor->ankle_rise, -HEEL * actor->ankle_rise }).y;
  ball = ankle + sm_turn_apply (turn, (SmVector) { 0, -actor->ankle_rise, length }).y;
  tip = ball + sm_turn_apply (toes == SM_NO_NODE ? turn : sm_actor_get_turn (actor, toes),
                              (SmVector) { 0, 0, TOES * actor->ankle_rise })
                   .y;

  return MIN (heel, MIN (ball, tip));
}

static gfloat
get_radius (const SmActor *actor)
{
  return TRUNK_RADIUS * MIN (actor->stance->shoulder_width, actor->hip_height);
}

static gfloat
measure_trunk (const SmActor *actor)
{
  const SmSkeleton *skeleton = actor->stance->skeleton;
  gfloat            radius = get_radius (actor);
  gfloat            lowest = INFINITY;

  for (gint side = 0; side < SM_N_BODY_SIDES; side++)
    {
      lowest =
          MIN (lowest,
               get_place (actor, sm_skeleton_bone (skeleton, SM_BONE_UPPER_LEG, side)).y - radius);
      lowest =
          MIN (lowest,
               get_place (actor, sm_skeleton_bone (skeleton, SM_BONE_UPPER_ARM, side)).y - radius);
    }

  return skeleton->bones[SM_BONE_HEAD] == SM_NO_NODE
             ? lowest
             : MIN (lowest, get_place (actor, skeleton->bones[SM_BONE_HEAD]).y - radius);
}

void
sm_actor_pose (SmActor *actor, const SmMotion *motion, gdouble time)
{
  const SmSkeleton *skeleton = actor->stance->skeleton;
  SmVector          pelvis;

  sm_pose_place_nodes (skeleton->model, motion, time, actor->worlds);
  pelvis = sm_turn_apply (actor->to_body,
                          sm_skeleton_between (skeleton, actor->worlds, SM_BONE_UPPER_LEG));
  actor->travel =
      sm_vector_scale (sm_vector_subtract (pelvis, actor->origin), 1 / actor->hip_height);
  actor->hip_rise =
      fmaxf (0, (pelvis.y - get_radius (actor) - actor->origin.y) / actor->hip_height);
  actor->trunk_rise = fmaxf (0, (measure_trunk (actor) - actor->origin.y) / actor->hip_height);
  for (gint side = 0; side < SM_N_BODY_SIDES; side++)
    actor->foot_rises[side] =
        fmaxf (0, (measure_sole (actor, side) - actor->origin.y) / actor->hip_height - STANDING);
}

/* Takes the pose at the start of @motion if that is neutral, or if @any will do. */
static void
try_pose (SmActor *actor, const SmMotion *motion, gboolean any)
{
  const SmSkeleton    *skeleton = actor->stance->skeleton;
  g_autoptr (SmStance) stance = NULL;

  sm_pose_place_nodes (skeleton->model, motion, 0, actor->worlds);
  stance = sm_stance_new (skeleton, actor->worlds);
  if (stance->neutral || any)
    {
      sm_stance_free (actor->stance);
      actor->stance = g_steal_pointer (&stance);
    }
}

/* Returns whether the pose is one of the file's own. */
static gboolean
choose_stance (SmActor *actor, const SmSkeleton *skeleton, const SmMatrix *stand_in)
{
  const SmModel *model = skeleton->model;

  actor->stance = sm_stance_new (skeleton, NULL);
  for (gint i = 0; i < model->n_motions && ! actor->stance->neutral; i++)
    if (g_regex_match_simple (NEUTRAL_CLIP, model->motions[i].name, G_REGEX_CASELESS, 0))
      try_pose (actor, &model->motions[i], FALSE);
  if (actor->stance->neutral)
    return TRUE;

  if (! stand_in)
    {
      try_pose (actor, &model->motions[0], TRUE);
      return TRUE;
    }

  sm_stance_free (actor->stance);
  actor->stance = sm_stance_new (skeleton, stand_in);

  return FALSE;
}

static gfloat
find_floor (SmActor *actor)
{
  const SmModel *model = actor->stance->skeleton->model;
  gfloat         soles[FLOOR_SAMPLES];

  for (gint i = 0; i < FLOOR_SAMPLES; i++)
    {
      const SmMotion *motion = &model->motions[i % model->n_motions];

      sm_pose_place_nodes (model, motion, motion->duration * i / FLOOR_SAMPLES, actor->worlds);
      soles[i] = fminf (G_MAXFLOAT, fminf (measure_sole (actor, SM_BODY_LEFT),
                                           measure_sole (actor, SM_BODY_RIGHT)));
    }
  qsort (soles, FLOOR_SAMPLES, sizeof *soles, sm_compare_floats);

  return soles[(gint) (FLOOR_SHARE * FLOOR_SAMPLES)];
}

/* Turns the actor so that, over its first clip, it looks to the front. */
static void
face_front (SmActor *actor)
{
  const SmSkeleton *skeleton = actor->stance->skeleton;
  const SmMotion   *motion = &skeleton->model->motions[0];
  SmVector          left = { 0 };

  for (gint i = FLOOR_SAMPLES - 1; i >= 0; i--)
    {
      SmMatrix axes;

      sm_pose_place_nodes (skeleton->model, motion, motion->duration * i / FLOOR_SAMPLES,
                           actor->worlds);
      axes = sm_skeleton_find_axes (skeleton, actor->worlds);
      left = sm_vector_add_scaled (left,
                                   sm_turn_apply (actor->to_body, sm_matrix_column (&axes, 0)), 1);
    }

  actor->to_body =
      sm_turn_after (sm_turn_invert (sm_turn_to_axes (left, SM_AXIS_Y)), actor->to_body);
}

/* For a skeleton that does not stand on the origin, the start of its first clip shows the way that
 * is up and the way that it looks, and its feet show the floor. */
static void
find_stage (SmActor *actor)
{
  const SmStance   *stance = actor->stance;
  const SmSkeleton *skeleton = stance->skeleton;
  SmMatrix          axes;

  sm_pose_place_nodes (skeleton->model, &skeleton->model->motions[0], 0, actor->worlds);
  axes = sm_skeleton_find_axes (skeleton, actor->worlds);
  actor->to_body = sm_turn_invert (sm_turn_snap_heading (&axes));
  if (stance->neutral &&
      sm_turn_apply (stance->upright, sm_matrix_column (&axes, 1)).y > axes.m[1][1] + G_SQRT2 / 2)
    actor->to_body = stance->upright;
  if (skeleton->model->captured)
    face_front (actor);

  actor->origin = sm_turn_apply (actor->to_body,
                                 sm_skeleton_between (skeleton, actor->worlds, SM_BONE_UPPER_LEG));
  actor->origin.y = find_floor (actor);
}

SmActor *
sm_actor_new (const SmSkeleton *skeleton, const SmMatrix *stand_in)
{
  SmActor        *actor = g_new0 (SmActor, 1);
  const SmStance *stance;
  gboolean        stands;
  gfloat          ankle;

  actor->worlds = g_new (SmMatrix, skeleton->n_nodes);
  stands = choose_stance (actor, skeleton, stand_in);
  stance = actor->stance;
  ankle = MIN (stance->ankles[0].y, stance->ankles[1].y) / stance->leg_length;
  stands = stands && stance->neutral && stance->on_y && ankle > -USUAL_ANKLE && ankle < MAX_ANKLE;

  actor->ankle_rise = (stands ? ankle : USUAL_ANKLE) * stance->leg_length;
  actor->hip_height = stance->leg_length + actor->ankle_rise;
  actor->to_body = stance->upright;
  actor->origin =
      sm_turn_apply (stance->upright, (SmVector) { stance->pelvis.x, 0, stance->pelvis.z });
  if (! stands || skeleton->model->captured)
    find_stage (actor);

  return actor;
}

void
sm_actor_free (SmActor *actor)
{
  sm_stance_free (actor->stance);
  g_free (actor->worlds);
  g_free (actor);
}
