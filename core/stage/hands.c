/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/stage/hands.h"

#include "core/model/retarget/kinds.h"
#include "core/model/retarget/words.h"
#include "core/stage/anchor.h"
#include "core/stage/game.h"

/* A blow is studied at this many moments. */
#define MOMENTS 32

/* A hand takes part in a blow if its top speed is at least this share of the other's. An arm that
 * only keeps the balance is carried around by the trunk, at up to about half. */
#define TAKES_PART 0.7

/* What speaks for a weapon. Each outweighs all that follow it. */
enum
{
  MERIT_PROP = 64,
  MERIT_SWUNG = 32,
  MERIT_RIGHT_KIND = 16,
  MERIT_RIGHT_HAND = 8,
  MERIT_MOST_WORDS = 7, /* one for each word that its name shares with an attack's */
};

gboolean
sm_is_weapon (const gchar *name)
{
  SmItemKind kind = sm_item_kind_read (name);

  return kind >= SM_KIND_KNIFE && kind <= SM_KIND_GUN;
}

gboolean
sm_can_strike (const gchar *name)
{
  return sm_is_weapon (name) && sm_item_kind_read (name) < SM_KIND_BOW;
}

/* The last bone that an arm has, or SM_NO_NODE. */
static gint
find_arm (const SmSkeleton *skeleton, SmBoneRole last, SmBodySide side)
{
  while (last > SM_BONE_UPPER_ARM && sm_skeleton_bone (skeleton, last, side) == SM_NO_NODE)
    last--;

  return sm_skeleton_bone (skeleton, last, side);
}

/* The side whose forearm carries the mesh of this @name, or SM_NO_SIDE. */
static gint
find_side (const SmAssembly *assembly, const gchar *name)
{
  const SmModel *model = assembly->model;
  gint           node = SM_NO_NODE;
  SmVector       local;

  for (gint i = 0; i < model->n_parts && node == SM_NO_NODE; i++)
    if (model->parts[i].n_vertices > 0 && g_str_equal (model->parts[i].name, name))
      node = sm_model_find_holder (model, i, model->parts[i].first_vertex, &local);

  for (; node != SM_NO_NODE; node = sm_rig_node (model->rig, node)->parent)
    for (SmBodySide side = 0; side < SM_N_BODY_SIDES; side++)
      if (node == find_arm (assembly->skeleton, SM_BONE_LOWER_ARM, side))
        return side;

  return SM_NO_SIDE;
}

/* Sets how far the flesh of each hand goes at most, from one moment of @motion to the next. */
static void
measure_speeds (const SmAssembly *assembly, const SmMotion *motion, gfloat speeds[SM_N_BODY_SIDES])
{
  const SmSkeleton    *skeleton = assembly->skeleton;
  g_autofree SmMatrix *worlds = g_new (SmMatrix, assembly->model->rig->nodes->len);
  SmVector             last[SM_N_BODY_SIDES] = { 0 };

  for (gint i = 0; i <= MOMENTS; i++)
    {
      sm_pose_place_nodes (assembly->model, motion, motion->duration * i / MOMENTS, worlds);
      for (SmBodySide side = 0; side < SM_N_BODY_SIDES; side++)
        {
          gint     hand = find_arm (skeleton, SM_BONE_HAND, side);
          SmMatrix inverse;
          SmVector place;

          if (hand == SM_NO_NODE)
            continue;

          inverse = sm_matrix_invert (&skeleton->worlds[hand]);
          place = skeleton->facts[hand].n_vertices > 0 ? skeleton->facts[hand].center
                                                       : sm_skeleton_place (skeleton, hand);
          place = sm_matrix_apply (&worlds[hand], sm_matrix_apply (&inverse, place));
          if (i > 0)
            speeds[side] =
                MAX (speeds[side], sm_vector_length (sm_vector_subtract (place, last[side])));
          last[side] = place;
        }
    }
}

SmHands
sm_hands_study (const SmAssembly *assembly, JsonObject *recipe)
{
  JsonObject           *clips = sm_json_object (recipe, "clips");
  g_autoptr (GPtrArray) names = sm_recipe_list_members (clips);
  SmHands               hands = { assembly, recipe };
  gboolean              shoots = FALSE;

  for (guint i = 0; i < names->len; i++)
    {
      JsonObject    *clip = sm_json_object (clips, names->pdata[i]);
      SmAttack       attack = sm_clip_read_attack (names->pdata[i], clip);
      gfloat         speeds[SM_N_BODY_SIDES] = { 0 };
      const SmOffer *offer;

      shoots |= attack == SM_ATTACK_SHOT;
      if (attack != SM_ATTACK_BLOW ||
          ! sm_assembly_find_offer (assembly, names->pdata[i], clip, &offer, NULL) || ! offer)
        continue;

      measure_speeds (assembly, sm_assembly_get_motion (assembly, offer), speeds);
      for (SmBodySide side = 0; side < SM_N_BODY_SIDES; side++)
        hands.swings[side] |= speeds[side] >= TAKES_PART * speeds[! side];
      hands.wields_two |= sm_name_has_word (offer->name, " dual dualwield ");
    }

  if (! hands.swings[SM_BODY_LEFT] && ! hands.swings[SM_BODY_RIGHT])
    {
      hands.swings[SM_BODY_LEFT] = hands.swings[SM_BODY_RIGHT] = TRUE;
      hands.only_shoots = shoots;
    }

  return hands;
}

gboolean
sm_hands_keep_still (const SmHands *hands, const gchar *name)
{
  gint side = find_side (hands->assembly, name);

  return side != SM_NO_SIDE && ! hands->swings[side];
}

/* "Spear_Thrust" is made for a spear, and "2H_Chop" for a "2H_Axe". */
static gint
count_shared_words (JsonObject *clips, const gchar *weapon)
{
  g_autoptr (GPtrArray) names = sm_recipe_list_members (clips);
  g_autoptr (GPtrArray) words = sm_name_split (weapon);
  gint                  count = 0;

  for (guint w = 0; w < words->len; w++)
    {
      g_autofree gchar *word = g_strconcat (" ", words->pdata[w], " ", NULL);
      gboolean          is_shared = FALSE;

      for (guint i = 0; i < names->len; i++)
        {
          JsonObject *clip = sm_json_object (clips, names->pdata[i]);

          is_shared |= sm_clip_read_attack (names->pdata[i], clip) != SM_ATTACK_NONE &&
                       (sm_name_has_word (names->pdata[i], word) ||
                        sm_name_has_word (sm_json_string (clip, "source"), word));
        }
      count += is_shared;
    }

  return count;
}

gint
sm_hands_rate_weapon (const SmHands *hands, const gchar *name)
{
  gint shared = count_shared_words (sm_json_object (hands->recipe, "clips"), name);

  return MERIT_PROP * (sm_json_member (sm_json_object (hands->recipe, "props"), name) != NULL) +
         MERIT_SWUNG * ! sm_hands_keep_still (hands, name) +
         MERIT_RIGHT_KIND * (sm_can_strike (name) != hands->only_shoots) +
         MERIT_RIGHT_HAND * (find_side (hands->assembly, name) == SM_BODY_RIGHT) +
         MIN (shared, MERIT_MOST_WORDS);
}

/* The held weapon that suits the attacks best, or -1 if the model offers no choice of arms. */
static gint
choose_weapon (const SmHands *hands, const GPtrArray *meshes, const gint *rivals, const gint *sides)
{
  gboolean has_choice = FALSE;
  gint     best = -1, most = -1;

  for (gint i = 0; i < (gint) meshes->len; i++)
    {
      gint merit = sides[i] != SM_NO_SIDE && sm_is_weapon (meshes->pdata[i])
                       ? sm_hands_rate_weapon (hands, meshes->pdata[i])
                       : -1;

      has_choice |= rivals[i] != i && sides[i] != SM_NO_SIDE &&
                    (merit >= 0 || sm_is_weapon (meshes->pdata[rivals[i]]));
      if (merit > most)
        {
          most = merit;
          best = i;
        }
    }

  return has_choice ? best : -1;
}

/* The other hand takes a shield, or else anything that is no weapon. It is 0 for a weapon. */
static gint
rate_for_other_hand (const SmHands *hands, const gchar *name)
{
  if (sm_is_weapon (name))
    return hands->wields_two ? 3 : 0;

  return sm_item_kind_read (name) == SM_KIND_SHIELD ? 2 : 1;
}

gboolean *
sm_hands_find_spares (const SmHands *hands, const GPtrArray *meshes, const gint *rivals)
{
  g_autofree gint *sides = g_new (gint, meshes->len);
  g_autofree gint *best_of_rivals = g_new0 (gint, meshes->len);
  gboolean        *spares = g_new (gboolean, meshes->len);
  gint             weapon;

  for (gint i = 0; i < (gint) meshes->len; i++)
    {
      sides[i] = find_side (hands->assembly, meshes->pdata[i]);
      spares[i] = rivals[i] != i;
    }

  weapon = choose_weapon (hands, meshes, rivals, sides);
  for (gint i = 0; weapon >= 0 && i < (gint) meshes->len; i++)
    if (sides[i] == sides[weapon])
      {
        spares[i] = i != weapon &&
                    (spares[i] || rivals[i] == rivals[weapon] || sm_is_weapon (meshes->pdata[i]));
      }
    else if (sides[i] != SM_NO_SIDE)
      {
        gint merit = rate_for_other_hand (hands, meshes->pdata[i]);

        spares[i] = merit <= best_of_rivals[rivals[i]];
        for (gint earlier = rivals[i]; ! spares[i] && earlier < i; earlier++)
          spares[earlier] |= rivals[earlier] == rivals[i];
        best_of_rivals[rivals[i]] = MAX (best_of_rivals[rivals[i]], merit);
      }

  return spares;
}
