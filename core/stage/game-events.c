/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Suggests a clip's events, from its motion. */

#include <stdlib.h>

#include "core/base/numbers.h"
#include "core/document/game-recipe.h"
#include "core/model/retarget/words.h"
#include "core/stage/anchor.h"
#include "core/stage/game.h"

/* A clip is studied at this many moments. */
#define MOMENTS 96

/* In sizes of the body. It is under a pixel at the usual height, so a lesser lift does not show. */
#define LEAST_LIFT 0.015

/* In shares of a foot's lift, or of its stride. It has set out above the first, and is back below
 * the second. */
#define FAR  0.6
#define NEAR 0.25

/* In sizes of the body. A foot that goes less far to and fro treads on the spot. */
#define LEAST_STRIDE 0.05

/* The ground is the height that a foot is under for this share of a clip, since toes dip into it. A
 * sprinter's foot is down for about that long. */
#define GROUNDED 0.2

/* A limb's blow has arrived when it has slowed to this share of its top speed. */
#define SPENT 0.25

/* A foot is judged by about this many of its vertices. */
#define SOLE_POINTS 200

#define BLOWS                                                                                      \
  " attack slash chop stab slice swing strike punch kick melee thrust combo smash jab cross "
#define KICKS  " kick "
#define SHOTS  " ranged shoot shooting bow "
#define GAITS  " walk walking run running jog sprint sneak march strafe "
#define OTHERS " idle block react recieve receive death die jump swim fall sit "

typedef struct
{
  gint     node;
  SmVector local;
} SolePoint;

/* Through a clip. */
typedef struct
{
  SmVector places[MOMENTS];
  gfloat   lifts[MOMENTS];
} Foot;

static GArray *
gather_sole (const SmStage *stage, gint foot)
{
  const SmSkeleton *skeleton = sm_reel_get_skeleton (stage->reel);
  const SmModel    *model = stage->assembly->model;
  GArray           *points = g_array_new (FALSE, FALSE, sizeof (SolePoint));

  for (gint i = 0; i < model->n_parts; i++)
    for (gint v = 0; stage->outfit->pieces[i] == SM_PIECE_BODY && v < model->parts[i].n_vertices;
         v++)
      {
        SolePoint point;

        point.node =
            sm_model_find_holder (model, i, model->parts[i].first_vertex + v, &point.local);
        if (sm_skeleton_is_below (skeleton, point.node, foot))
          g_array_append_val (points, point);
      }

  return points;
}

/* Gives the middle of a @sole along the ground, from the @hips, and the height of its lowest point.
 */
static SmVector
place_sole (const GArray *sole, gint hips, const SmMatrix *worlds)
{
  SmBox    box = SM_BOX_EMPTY;
  SmVector place;

  for (guint i = 0; i < sole->len; i += 1 + sole->len / SOLE_POINTS)
    {
      const SolePoint *point = &g_array_index (sole, SolePoint, i);

      sm_box_include (&box, sm_matrix_apply (&worlds[point->node], point->local));
    }

  place = sm_vector_mix (box.low, box.high, 0.5);
  if (hips != SM_NO_NODE)
    place = sm_vector_subtract (place, sm_matrix_column (&worlds[hips], 3));
  place.y = box.low.y;

  return place;
}

/* Makes 0 of the value that a @share of the @values are under, and 1 of the greatest. Returns how
 * far apart those were. */
static gfloat
normalize (gfloat values[MOMENTS], gdouble share)
{
  gfloat sorted[MOMENTS], low, range;

  memcpy (sorted, values, sizeof sorted);
  qsort (sorted, MOMENTS, sizeof *sorted, sm_compare_floats);
  low = sorted[(gint) (share * MOMENTS)];
  range = sorted[MOMENTS - 1] - low;
  for (gint i = 0; range > 0 && i < MOMENTS; i++)
    values[i] = (values[i] - low) / range;

  return range;
}

/* The way that the @feet go while they are up, which may be backward or to a side. */
static SmVector
find_travel (const Foot *feet, gint n_feet)
{
  SmVector travel = { 0 };

  for (const Foot *foot = feet; foot < feet + n_feet; foot++)
    for (gint i = 1; i < MOMENTS; i++)
      travel =
          sm_vector_add_scaled (travel, sm_vector_subtract (foot->places[i], foot->places[i - 1]),
                                MAX (foot->lifts[i] + foot->lifts[i - 1], 0));
  travel.y = 0;

  return sm_vector_normalize (travel);
}

/* Many feet brush the ground as they swing, so one that strides lands only when it is ahead and
 * goes no further. */
static void
add_landings (JsonArray *list, const SmPlayed *played, const Foot *foot, SmVector travel)
{
  gfloat   reaches[MOMENTS];
  gboolean strides, was_near, is_due = FALSE;

  for (gint i = 0; i < MOMENTS; i++)
    reaches[i] = sm_vector_dot (foot->places[i], travel);
  strides = normalize (reaches, 0) > LEAST_STRIDE * played->size;
  was_near = ! played->loop && ! strides;

  /* A loop's first rounds only tell how the next begins. */
  for (gint i = played->loop ? -2 * MOMENTS : 0; i < MOMENTS; i++)
    {
      gint   now = (i + 2 * MOMENTS) % MOMENTS;
      gfloat progress = strides ? reaches[now] : foot->lifts[now];

      if (is_due && foot->lifts[now] < NEAR &&
          (! strides || reaches[(now + 1) % MOMENTS] <= progress))
        {
          if (i >= 0)
            json_array_add_double_element (list, (gdouble) i / MOMENTS);
          is_due = FALSE;
        }
      is_due |= was_near && progress > FAR;
      was_near = progress < NEAR || (was_near && progress <= FAR);
    }
}

/* @worlds has those of all nodes for each moment. */
static void
suggest_steps (JsonObject     *moments,
               const SmStage  *stage,
               const SmPlayed *played,
               const SmMatrix *worlds)
{
  const SmSkeleton *skeleton = sm_reel_get_skeleton (stage->reel);
  JsonArray        *list = sm_json_add_array (moments, "step");
  Foot              feet[SM_N_BODY_SIDES];
  gint              n_feet = 0;

  for (SmBodySide side = 0; side < SM_N_BODY_SIDES; side++)
    {
      g_autoptr (GArray) sole = gather_sole (
          stage, sm_skeleton_find_bone (skeleton,
                                        sm_bone_role_name (sm_bone_on_side (SM_BONE_FOOT, side))));
      Foot *foot = &feet[n_feet];

      if (sole->len == 0)
        continue;

      for (gsize i = 0; i < MOMENTS; i++)
        {
          foot->places[i] = place_sole (sole, skeleton->bones[SM_BONE_HIPS],
                                        worlds + i * played->model->rig->nodes->len);
          foot->lifts[i] = foot->places[i].y;
        }
      n_feet += normalize (foot->lifts, GROUNDED) > LEAST_LIFT * played->size;
    }

  for (gint i = 0; i < n_feet; i++)
    add_landings (list, played, &feet[i], find_travel (feet, n_feet));

  if (sm_json_length (list) == 0)
    json_object_remove_member (moments, "step");
}

/* How far a @tip has gone since the moment before. */
static gdouble
measure_speed (const SmAnchor *tip, const SmMatrix *worlds, gsize n_nodes, gint moment)
{
  const SmMatrix *world = &worlds[moment * n_nodes + tip->node];

  return sm_vector_length (sm_vector_subtract (sm_matrix_apply (world, tip->point),
                                               sm_matrix_apply (world - n_nodes, tip->point)));
}

/* The moment at which any of the @strikers is fastest, or -1. A limb is then still close to the
 * body, so its blow is where it has arrived. */
static gdouble
find_blow (const SmStage      *stage,
           const gchar *const *strikers,
           gboolean            are_limbs,
           const SmMatrix     *worlds,
           gsize               n_nodes)
{
  SmAnchor tip, striker = { 0 };
  gdouble  fastest = 0;
  gint     blow = 0;

  for (; *strikers; strikers++)
    {
      g_autoptr (JsonObject) wanted = json_object_new ();

      json_object_set_string_member (wanted, "on", *strikers);
      json_object_set_string_member (wanted, "at", "tip");
      if (! sm_anchor_find (&tip, stage, wanted, *strikers, NULL))
        continue;

      for (gint i = 1; i < MOMENTS; i++)
        if (measure_speed (&tip, worlds, n_nodes, i) > fastest)
          {
            fastest = measure_speed (&tip, worlds, n_nodes, i);
            striker = tip;
            blow = i;
          }
    }
  if (blow == 0)
    return -1;

  while (are_limbs && blow + 1 < MOMENTS &&
         measure_speed (&striker, worlds, n_nodes, blow + 1) > SPENT * fastest)
    blow++;

  return (blow - 0.5) / MOMENTS;
}

SmAttack
sm_clip_read_attack (const gchar *name, JsonObject *wanted)
{
  g_autofree gchar *names = g_strjoin (" ", name, sm_json_string (wanted, "source"), NULL);

  if (sm_name_has_word (names, OTHERS) && ! sm_name_has_word (names, GAITS))
    return SM_ATTACK_NONE;
  if (sm_name_has_word (names, SHOTS))
    return SM_ATTACK_SHOT;
  if (sm_name_has_word (names, KICKS))
    return SM_ATTACK_KICK;

  return sm_name_has_word (names, BLOWS) ? SM_ATTACK_BLOW : SM_ATTACK_NONE;
}

void
sm_stage_suggest_events (const SmStage *stage, gint number, const gchar *const *weapons)
{
  static const gchar *const hands[] = { "right-hand", "left-hand", NULL };
  static const gchar *const feet[] = { "right-foot", "left-foot", NULL };

  const SmClip   *clip = &sm_reel_get_subject (stage->reel)->clips[number];
  const SmPlayed *played = sm_reel_get_played (stage->reel, number);
  JsonObject     *wanted =
      sm_json_object (sm_json_object (stage->maker.blueprint->recipe, "clips"), clip->name);
  JsonObject          *moments = sm_json_add_object (wanted, "moments");
  gsize                n_nodes = played->model->rig->nodes->len;
  g_autofree gchar    *names = g_strjoin (" ", clip->name, sm_json_string (wanted, "source"), NULL);
  g_autofree SmMatrix *worlds = NULL;
  SmAttack             attack = sm_clip_read_attack (clip->name, wanted);
  const gchar *const  *strikers = attack == SM_ATTACK_KICK ? feet : *weapons ? weapons : hands;
  gdouble              blow;

  if (! played->motion || ((attack == SM_ATTACK_SHOT || sm_name_has_word (names, OTHERS)) &&
                           ! sm_name_has_word (names, GAITS)))
    return;

  worlds = g_new (SmMatrix, MOMENTS * n_nodes);
  for (gint i = 0; i < MOMENTS; i++)
    sm_pose_place_nodes (played->model, played->motion, played->length * i / MOMENTS,
                         worlds + i * n_nodes);

  blow = attack == SM_ATTACK_BLOW || attack == SM_ATTACK_KICK
             ? find_blow (stage, strikers, strikers != weapons, worlds, n_nodes)
             : -1;
  if (blow >= 0)
    {
      const gchar *event = attack == SM_ATTACK_KICK && *weapons ? SM_KICK_EVENT : SM_HIT_EVENT;
      gint         frame = 0;

      /* A box covers its way since the frame before, so the blow belongs to the frame after it. */
      while (frame < clip->frame_count - 1 && sm_clip_get_moment (clip, wanted, frame) < blow)
        frame++;
      json_array_add_double_element (sm_json_add_array (moments, event),
                                     sm_clip_get_moment (clip, wanted, frame));
    }
  else if (clip->loop || sm_name_has_word (names, GAITS))
    {
      suggest_steps (moments, stage, played, worlds);
    }
}
