/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Suggests a clip's events, from its motion. */

#include "core/document/game-recipe.h"
#include "core/model/retarget/words.h"
#include "core/stage/anchor.h"
#include "core/stage/game.h"

/* A clip is studied at this many moments. */
#define MOMENTS 96

/* In sizes of the body. It is under a pixel at the usual height, so a lesser lift does not show. */
#define LEAST_LIFT 0.015

/* In shares of a foot's lift. It has left the ground above the first, and is back below the second.
 */
#define LIFTED 0.6
#define LANDED 0.25

/* A foot is judged by about this many of its vertices. */
#define SOLE_POINTS 200

#define BLOWS                                                                                      \
  " attack slash chop stab slice swing strike punch kick melee thrust combo smash jab cross "
#define GAITS  " walk walking run running jog sprint sneak march strafe "
#define OTHERS " idle block react recieve receive death die ranged shoot jump swim fall sit "

typedef struct
{
  gint     node;
  SmVector local;
} SolePoint;

/* @list has a space on both sides of each word. */
static gboolean
has_word (const gchar *name, const gchar *list)
{
  g_autoptr (GPtrArray) words = sm_name_split (name);

  for (guint i = 0; i < words->len; i++)
    {
      g_autofree gchar *entry = g_strconcat (" ", words->pdata[i], " ", NULL);

      if (strstr (list, entry))
        return TRUE;
    }

  return FALSE;
}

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

static gfloat
find_lowest (const GArray *sole, const SmMatrix *worlds)
{
  gfloat lowest = INFINITY;

  for (guint i = 0; i < sole->len; i += 1 + sole->len / SOLE_POINTS)
    {
      const SolePoint *point = &g_array_index (sole, SolePoint, i);

      lowest = MIN (lowest, sm_matrix_apply (&worlds[point->node], point->local).y);
    }

  return lowest;
}

/* @worlds has those of all nodes for each moment. */
static void
add_landings (JsonArray *list, const SmPlayed *played, const GArray *sole, const SmMatrix *worlds)
{
  gfloat   heights[MOMENTS], low = INFINITY, high = -INFINITY;
  gboolean is_up = FALSE;

  for (gint i = 0; i < MOMENTS; i++)
    {
      heights[i] = find_lowest (sole, worlds + (gsize) i * played->model->rig->nodes->len);
      low = MIN (low, heights[i]);
      high = MAX (high, heights[i]);
    }
  if (! (high - low > LEAST_LIFT * played->size))
    return;

  /* A loop's first round only tells how the second begins. */
  for (gint i = played->loop ? -MOMENTS : 0; i < MOMENTS; i++)
    {
      gfloat lift = (heights[(i + MOMENTS) % MOMENTS] - low) / (high - low);

      if (is_up && lift < LANDED && i >= 0)
        json_array_add_double_element (list, (gdouble) i / MOMENTS);
      is_up = lift > LIFTED || (is_up && lift >= LANDED);
    }
}

static void
suggest_steps (JsonObject     *moments,
               const SmStage  *stage,
               const SmPlayed *played,
               const SmMatrix *worlds)
{
  JsonArray *list = sm_json_add_array (moments, "step");

  for (SmBodySide side = 0; side < SM_N_BODY_SIDES; side++)
    {
      g_autoptr (GArray) sole = gather_sole (
          stage, sm_skeleton_find_bone (sm_reel_get_skeleton (stage->reel),
                                        sm_bone_role_name (sm_bone_on_side (SM_BONE_FOOT, side))));

      add_landings (list, played, sole, worlds);
    }

  if (sm_json_length (list) == 0)
    json_object_remove_member (moments, "step");
}

/* The moment at which any of the @strikers is fastest, or -1. */
static gdouble
find_blow (const GArray *strikers, const SmMatrix *worlds, gsize n_nodes)
{
  gdouble fastest = 0, moment = -1;

  for (guint i = 0; i < strikers->len; i++)
    for (gint step = 1; step < MOMENTS; step++)
      {
        const SmAnchor *tip = &g_array_index (strikers, SmAnchor, i);
        const SmMatrix *world = &worlds[step * n_nodes + tip->node];
        gdouble         speed = sm_vector_length (sm_vector_subtract (
            sm_matrix_apply (world, tip->point), sm_matrix_apply (world - n_nodes, tip->point)));

        moment = speed > fastest ? (step - 0.5) / MOMENTS : moment;
        fastest = fmax (fastest, speed);
      }

  return moment;
}

void
sm_stage_suggest_events (const SmStage *stage, gint number, const GArray *strikers)
{
  const SmClip   *clip = &sm_reel_get_subject (stage->reel)->clips[number];
  const SmPlayed *played = sm_reel_get_played (stage->reel, number);
  JsonObject     *wanted =
      sm_json_object (sm_json_object (stage->maker.blueprint->recipe, "clips"), clip->name);
  JsonObject          *moments = sm_json_add_object (wanted, "moments");
  gsize                n_nodes = played->model->rig->nodes->len;
  g_autofree gchar    *names = g_strjoin (" ", clip->name, sm_json_string (wanted, "source"), NULL);
  g_autofree SmMatrix *worlds = NULL;
  gdouble              blow;

  if (! played->motion || (has_word (names, OTHERS) && ! has_word (names, GAITS)))
    return;

  worlds = g_new (SmMatrix, MOMENTS * n_nodes);
  for (gint i = 0; i < MOMENTS; i++)
    sm_pose_place_nodes (played->model, played->motion, played->length * i / MOMENTS,
                         worlds + i * n_nodes);

  blow = has_word (names, BLOWS) ? find_blow (strikers, worlds, n_nodes) : -1;
  if (blow >= 0)
    {
      gint frame = 0;

      /* A box covers its way since the frame before, so the blow belongs to the frame after it. */
      while (frame < clip->frame_count - 1 && sm_clip_get_moment (clip, wanted, frame) < blow)
        frame++;
      json_array_add_double_element (sm_json_add_array (moments, SM_HIT_EVENT),
                                     sm_clip_get_moment (clip, wanted, frame));
    }
  else if (clip->loop || has_word (names, GAITS))
    {
      suggest_steps (moments, stage, played, worlds);
    }
}
