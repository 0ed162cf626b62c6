/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Finds the bones from hips to head, by where the limbs meet and by their names. */

#include "core/model/retarget/search.h"

/* A bone lies in the pelvis if it is within this share of the torso's length of the middle of the
 * hip joints. Hips were found up to 0.25 away, and roots on the ground from 0.9. */
#define PELVIS_REACH 0.5f

/* A bone above the chest leads to the head if it is off the middle by less than this share of the
 * width of the shoulders. */
#define NECK_LEEWAY 0.2f

static gint
find_fork (const SmSkeleton *skeleton, gint a, gint b)
{
  while (a != b && a != SM_NO_NODE && b != SM_NO_NODE)
    if (a > b)
      a = sm_skeleton_parent (skeleton, a);
    else
      b = sm_skeleton_parent (skeleton, b);

  return a == b ? a : SM_NO_NODE;
}

static gint
find_fork_of (const SmSkeleton *skeleton, SmBoneRole left)
{
  return find_fork (skeleton, skeleton->bones[left],
                    sm_skeleton_bone (skeleton, left, SM_BODY_RIGHT));
}

static SmVector
find_middle_of (const SmSkeleton *skeleton, SmBoneRole left)
{
  return sm_vector_mix (
      sm_skeleton_place (skeleton, skeleton->bones[left]),
      sm_skeleton_place (skeleton, sm_skeleton_bone (skeleton, left, SM_BODY_RIGHT)), 0.5f);
}

static gboolean
lies_in_pelvis (const SmSkeleton *skeleton, gint node)
{
  SmVector legs = find_middle_of (skeleton, SM_BONE_UPPER_LEG),
           arms = find_middle_of (skeleton, SM_BONE_UPPER_ARM);

  return node != SM_NO_NODE && sm_vector_distance (sm_skeleton_place (skeleton, node), legs) <
                                   PELVIS_REACH * sm_vector_distance (legs, arms);
}

/* In a rig that was exported with its controls, the limbs meet on one of those, and the spine that
 * bears the flesh hangs elsewhere. */
static gboolean
is_control (const SmSkeleton *skeleton, gint fork, gint spine)
{
  return spine != SM_NO_NODE && skeleton->facts[spine].weighted &&
         ! skeleton->facts[fork].weighted && ! sm_skeleton_is_below (skeleton, spine, fork);
}

static gint
find_hips (const SmBoneSearch *search)
{
  const SmSkeleton *skeleton = search->skeleton;
  gint              legs = find_fork_of (skeleton, SM_BONE_UPPER_LEG);
  gint              fork = find_fork (skeleton, legs, find_fork_of (skeleton, SM_BONE_UPPER_ARM));
  gint              named = sm_bone_search_word (search, SM_WORD_HIPS, SM_NO_SIDE, SM_NO_NODE);
  gint              spine = sm_bone_search_word (search, SM_WORD_SPINE, SM_NO_SIDE, SM_NO_NODE);

  if (sm_skeleton_is_below (skeleton, fork, named))
    return named;
  if (lies_in_pelvis (skeleton, fork) && ! is_control (skeleton, fork, spine) &&
      (! sm_skeleton_is_below (skeleton, legs, named) || named == SM_NO_NODE))
    return fork;
  if (named != SM_NO_NODE)
    return named;

  /* Some makers count the hips as the first bone of the spine. */
  if (lies_in_pelvis (skeleton, spine) &&
      sm_bone_search_word (search, SM_WORD_SPINE, SM_NO_SIDE, spine) != SM_NO_NODE)
    return spine;

  return fork;
}

/* Where the arms hang on something else, it is the last bone of the spine below the shoulders. */
static gint
find_chest (const SmBoneSearch *search)
{
  const SmSkeleton *skeleton = search->skeleton;
  gint fork = find_fork_of (skeleton, SM_BONE_UPPER_ARM), hips = skeleton->bones[SM_BONE_HIPS];
  gint first = sm_bone_search_word (search, SM_WORD_SPINE, SM_NO_SIDE, SM_NO_NODE),
       chest = SM_NO_NODE;
  SmVector arms = find_middle_of (skeleton, SM_BONE_UPPER_ARM);
  SmVector up = sm_vector_subtract (arms, find_middle_of (skeleton, SM_BONE_UPPER_LEG));

  while (fork != SM_NO_NODE && search->names[fork].word == SM_WORD_NECK)
    fork = sm_skeleton_parent (skeleton, fork);
  if (sm_skeleton_is_below (skeleton, fork, first) ||
      (fork != hips && sm_skeleton_is_below (skeleton, fork, hips)))
    return fork;

  for (gint node = first; node != SM_NO_NODE;
       node = sm_bone_search_word (search, SM_WORD_SPINE, SM_NO_SIDE, node))
    if (sm_vector_dot (sm_vector_subtract (sm_skeleton_place (skeleton, node), arms), up) < 0)
      chest = node;

  return chest != SM_NO_NODE || sm_skeleton_is_below (skeleton, hips, fork) ? chest : fork;
}

/* Follows the middle of the body up from the chest, to the bone that has the most vertices. Where
 * there are none, it is the last bone that is not just the marker of an end. */
static gint
climb_to_head (const SmBoneSearch *search, gint chest)
{
  const SmSkeleton  *skeleton = search->skeleton;
  const SmNodeFacts *facts = skeleton->facts;
  SmVector           arms = find_middle_of (skeleton, SM_BONE_UPPER_ARM);
  SmVector           up = sm_vector_subtract (arms, find_middle_of (skeleton, SM_BONE_UPPER_LEG));
  SmVector           across =
      sm_vector_subtract (sm_skeleton_place (skeleton, skeleton->bones[SM_BONE_UPPER_ARM]), arms);
  gint head = SM_NO_NODE;

  for (gint node = chest, steps = 0; node != SM_NO_NODE; steps++)
    {
      gint   next = SM_NO_NODE;
      gfloat steepest = G_SQRT2 / 2;

      for (gint child = facts[node].first_child; child != SM_NO_NODE;
           child = facts[child].next_sibling)
        {
          SmVector step = sm_vector_subtract (sm_skeleton_place (skeleton, child),
                                              sm_skeleton_place (skeleton, node));

          if (facts[child].matters && search->names[child].word != SM_WORD_HELPER &&
              search->names[child].side == SM_NO_SIDE && sm_vector_cosine (step, up) > steepest &&
              ! sm_skeleton_is_below (skeleton, skeleton->bones[SM_BONE_UPPER_ARM],
                                      facts[child].first_child) &&
              fabsf (sm_vector_dot (step, across)) <
                  2 * NECK_LEEWAY * sm_vector_dot (across, across))
            {
              steepest = sm_vector_cosine (step, up);
              next = child;
            }
        }

      if (steps > 0 && (head == SM_NO_NODE ||
                        (skeleton->rest ? facts[node].n_vertices >= facts[head].n_vertices &&
                                              ! facts[node].is_mesh
                                        : steps == 2 || search->names[node].word != SM_WORD_NONE)))
        head = node;
      node = next;
    }

  return head;
}

/* The child of @top on the way to @end, unless that is @end itself. */
static gint
find_first_step (const SmSkeleton *skeleton, gint top, gint end)
{
  gint step = SM_NO_NODE;

  if (end != top && sm_skeleton_is_below (skeleton, end, top))
    for (gint node = sm_skeleton_parent (skeleton, end); node != top;
         node = sm_skeleton_parent (skeleton, node))
      step = node;

  return step;
}

static gboolean
has_limbs (const SmSkeleton *skeleton)
{
  for (gint side = 0; side < SM_N_BODY_SIDES; side++)
    if (sm_skeleton_bone (skeleton, SM_BONE_UPPER_ARM, side) == SM_NO_NODE ||
        sm_skeleton_bone (skeleton, SM_BONE_UPPER_LEG, side) == SM_NO_NODE)
      return FALSE;

  return TRUE;
}

void
sm_bone_search_trunk (SmBoneSearch *search)
{
  const SmSkeleton *skeleton = search->skeleton;
  const gint       *bones = skeleton->bones;

  sm_bone_search_offer (search, SM_BONE_HEAD,
                        sm_bone_search_word (search, SM_WORD_HEAD, SM_NO_SIDE, SM_NO_NODE));
  if (! has_limbs (skeleton))
    {
      sm_bone_search_offer (search, SM_BONE_HIPS,
                            sm_bone_search_word (search, SM_WORD_HIPS, SM_NO_SIDE, SM_NO_NODE));
      sm_bone_search_offer (search, SM_BONE_SPINE,
                            sm_bone_search_word (search, SM_WORD_SPINE, SM_NO_SIDE, SM_NO_NODE));
      return;
    }

  sm_bone_search_offer (search, SM_BONE_HIPS, find_hips (search));
  sm_bone_search_offer (search, SM_BONE_CHEST, find_chest (search));
  sm_bone_search_offer (search, SM_BONE_HEAD,
                        climb_to_head (search, sm_skeleton_find_bone (skeleton, "chest")));
  sm_bone_search_offer (search, SM_BONE_SPINE,
                        find_first_step (skeleton, bones[SM_BONE_HIPS], bones[SM_BONE_CHEST]));
  sm_bone_search_offer (search, SM_BONE_NECK,
                        find_first_step (skeleton, bones[SM_BONE_CHEST], bones[SM_BONE_HEAD]));

  for (gint side = 0; side < SM_N_BODY_SIDES; side++)
    {
      gint parent =
          sm_skeleton_parent (skeleton, sm_skeleton_bone (skeleton, SM_BONE_UPPER_ARM, side));

      if (sm_skeleton_is_below (skeleton, parent, bones[SM_BONE_CHEST]) &&
          ! sm_skeleton_is_below (skeleton, find_fork_of (skeleton, SM_BONE_UPPER_ARM), parent))
        sm_bone_search_offer (search, sm_bone_on_side (SM_BONE_SHOULDER, side), parent);
    }
}
