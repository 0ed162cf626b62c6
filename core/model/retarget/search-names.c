/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Finds arms and legs by the names of their bones. */

#include "core/model/retarget/search.h"

/* The words for a limb's bones. */
typedef struct
{
  SmBoneRole first; /* the roles of the lower bone and of the end follow it */
  SmBoneWord upper, lower, end;
  SmBoneWord any;   /* as in "Arm1", "Arm2" and "Arm3" */
  SmBoneWord joint; /* at the top, after which some makers name the upper bone */
} Limb;

static const Limb arm = { SM_BONE_UPPER_ARM, SM_WORD_UPPER_ARM, SM_WORD_LOWER_ARM,
                          SM_WORD_HAND,      SM_WORD_ARM,       SM_WORD_SHOULDER };
static const Limb leg = { SM_BONE_UPPER_LEG, SM_WORD_UPPER_LEG, SM_WORD_LOWER_LEG,
                          SM_WORD_FOOT,      SM_WORD_LEG,       SM_WORD_HIPS };

/* Lower is better: a bone before a mesh of the same name, and a plain name before a longer one. */
static gint
rank_node (const SmBoneSearch *search, gint node)
{
  const SmNodeFacts *facts = &search->skeleton->facts[node];

  return search->names[node].n_other + (facts->weighted ? 0 : 100) + (facts->is_mesh ? 100 : 0) +
         (facts->matters ? 0 : 400);
}

gint
sm_bone_search_word (const SmBoneSearch *search, SmBoneWord word, gint side, gint top)
{
  const SmSkeleton *skeleton = search->skeleton;
  gint              best = SM_NO_NODE;

  for (gint node = top + 1; node < skeleton->n_nodes; node++)
    {
      const SmBoneName *name = &search->names[node];

      if (name->word != word)
        continue;

      /* Below a bone of one side, a name need not repeat the side. */
      if (top == SM_NO_NODE ? name->side != side || ! skeleton->facts[node].matters
                            : ! sm_skeleton_is_below (skeleton, node, top) ||
                                  (name->side != side && name->side != SM_NO_SIDE))
        continue;

      if (best == SM_NO_NODE || (rank_node (search, node) < rank_node (search, best) &&
                                 (! sm_skeleton_is_below (skeleton, node, best) ||
                                  search->names[node].n_other < search->names[best].n_other)))
        best = node;
    }

  return best;
}

/* The one child of @node that goes on with its limb, or SM_NO_NODE if it has none or several. */
static gint
find_next_in_limb (const SmBoneSearch *search, gint node)
{
  const SmNodeFacts *facts = search->skeleton->facts;
  gint               next = SM_NO_NODE;

  for (gint child = facts[node].first_child; child != SM_NO_NODE; child = facts[child].next_sibling)
    if (facts[child].matters && ! facts[child].is_mesh &&
        search->names[child].word != SM_WORD_HELPER && search->names[child].word != SM_WORD_GRIP)
      {
        if (next != SM_NO_NODE)
          return SM_NO_NODE;
        next = child;
      }

  return next;
}

/* A bone below @top that has only the limb's general name. A mesh of that name is no joint. */
static gint
find_numbered (const SmBoneSearch *search, const Limb *limb, gint side, gint top)
{
  gint node = sm_bone_search_word (search, limb->any, side, top);

  return node != SM_NO_NODE && ! search->skeleton->facts[node].is_mesh ? node : SM_NO_NODE;
}

/* The bone between @top and @end that is nearest to halfway. */
static gint
find_middle (const SmSkeleton *skeleton, gint top, gint end)
{
  gint   best = SM_NO_NODE;
  gfloat longest = 0;

  for (gint node = end; sm_skeleton_is_below (skeleton, node, top);
       node = sm_skeleton_parent (skeleton, node))
    {
      SmVector place = sm_skeleton_place (skeleton, node);
      gfloat   shorter = MIN (sm_vector_distance (place, sm_skeleton_place (skeleton, top)),
                              sm_vector_distance (place, sm_skeleton_place (skeleton, end)));

      if (shorter > longest)
        {
          longest = shorter;
          best = node;
        }
    }

  return best;
}

static gint
find_upper (const SmBoneSearch *search, const Limb *limb, gint side)
{
  gint upper = sm_bone_search_word (search, limb->upper, side, SM_NO_NODE);
  gint any = sm_bone_search_word (search, limb->any, side, SM_NO_NODE);
  gint joint = sm_bone_search_word (search, limb->joint, side, SM_NO_NODE);
  gint lower = sm_bone_search_word (search, limb->lower, side, SM_NO_NODE);

  if (upper != SM_NO_NODE)
    return upper;
  if (joint != SM_NO_NODE && sm_skeleton_is_below (search->skeleton, lower, joint) &&
      ! sm_skeleton_is_below (search->skeleton, lower, any))
    return joint;

  return any != SM_NO_NODE ? any : joint;
}

/* Where a wrist carries a hand and nothing else, clips bend the hand and may leave the wrist alone.
 */
static gint
find_named_end (const SmBoneSearch *search, const Limb *limb, gint side, gint upper)
{
  gint end = sm_bone_search_word (search, limb->end, side, upper);
  gint next = end == SM_NO_NODE ? SM_NO_NODE : find_next_in_limb (search, end);

  return next != SM_NO_NODE && search->names[next].word == SM_WORD_HAND &&
                 search->names[next].n_other <= search->names[end].n_other
             ? next
             : end;
}

/* Returns the node at the end of the limb. */
static gint
find_limb (SmBoneSearch *search, const Limb *limb, gint side)
{
  SmBoneRole role = sm_bone_on_side (limb->first, side);
  gint       upper = sm_bone_search_offer (search, role, find_upper (search, limb, side));
  gint       lower, end;

  if (upper == SM_NO_NODE)
    return SM_NO_NODE;

  sm_bone_search_offer (search, role + 1, sm_bone_search_word (search, limb->lower, side, upper));
  sm_bone_search_offer (search, role + 1, find_numbered (search, limb, side, upper));
  end = sm_bone_search_offer (search, role + 2, find_named_end (search, limb, side, upper));
  sm_bone_search_offer (search, role + 1, find_middle (search->skeleton, upper, end));
  sm_bone_search_offer (search, role + 1,
                        sm_bone_search_word (search, limb->lower, side, SM_NO_NODE));
  lower = sm_bone_search_offer (search, role + 1,
                                end == SM_NO_NODE ? find_next_in_limb (search, upper) : SM_NO_NODE);

  /* A foot or hand that was made to be placed by hand hangs on the root. */
  end = sm_bone_search_offer (search, role + 2,
                              sm_bone_search_word (search, limb->end, side, SM_NO_NODE));

  return lower == SM_NO_NODE
             ? end
             : sm_bone_search_offer (search, role + 2, find_next_in_limb (search, lower));
}

void
sm_bone_search_names (SmBoneSearch *search)
{
  for (gint side = 0; side < SM_N_BODY_SIDES; side++)
    {
      gint foot = find_limb (search, &leg, side), upper_arm;

      if (foot != SM_NO_NODE)
        sm_bone_search_offer (search, sm_bone_on_side (SM_BONE_TOES, side),
                              sm_bone_search_word (search, SM_WORD_TOES, side, foot));

      find_limb (search, &arm, side);
      upper_arm = sm_skeleton_bone (search->skeleton, SM_BONE_UPPER_ARM, side);
      if (upper_arm == SM_NO_NODE)
        continue;

      sm_bone_search_offer (search, sm_bone_on_side (SM_BONE_GRIP, side),
                            sm_bone_search_word (search, SM_WORD_GRIP, side, upper_arm));
      for (SmBoneWord word = SM_WORD_COLLAR; word <= SM_WORD_SHOULDER; word++)
        {
          gint node = sm_bone_search_word (search, word, side, SM_NO_NODE);

          if (! sm_skeleton_is_below (search->skeleton, node, upper_arm))
            sm_bone_search_offer (search, sm_bone_on_side (SM_BONE_SHOULDER, side), node);
        }
    }
}
